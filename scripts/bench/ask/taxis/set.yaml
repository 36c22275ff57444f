github: mwaskom/seaborn-data
commit: 71e2436a092d714350de0fc409ca8a8714e7e78f
file: taxis.csv
sha256: 08d6d71784dbaa2651fee37fc03389754194c05d72d2d19cbc2c799dea6ac09d
load: |
  CREATE TABLE t (pickup TEXT, dropoff TEXT, passengers INT, distance REAL, fare REAL, tip REAL, tolls REAL, total REAL,
    color TEXT, payment TEXT, pickup_zone TEXT, dropoff_zone TEXT, pickup_borough TEXT, dropoff_borough TEXT);
  .import --csv --skip 1 taxis.csv t
