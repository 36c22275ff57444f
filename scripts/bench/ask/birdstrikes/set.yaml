github: vega/vega-datasets
commit: cad85578e232704bb0453544742440038038c6a2
file: data/birdstrikes.csv
sha256: 45777edf69984b37599e73dbfb34dbc976055243547407214261a4fcb9466462
load: |
  CREATE TABLE t (airport TEXT, model TEXT, damage TEXT, day TEXT, operator TEXT, state TEXT, phase TEXT, size TEXT,
    species TEXT, light TEXT, other_cost INT, repair_cost INT, total_cost INT, speed INT);
  .import --csv --skip 1 birdstrikes.csv t
  UPDATE t SET speed = NULL WHERE speed = '';
