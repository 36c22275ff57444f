questions:
  - ask: How many bird strikes are in the data?
    sql: SELECT count(*) FROM t
  - ask: how many strikes in texas
    sql: SELECT count(*) FROM t WHERE state = 'Texas'
  - ask: How many strikes happened at night?
    sql: SELECT count(*) FROM t WHERE light = 'Night'
  - ask: number of incidents with substantial damage
    sql: SELECT count(*) FROM t WHERE damage = 'Substantial'
  - ask: How many strikes did Delta Air Lines report in 1999?
    sql: SELECT count(*) FROM t WHERE operator = 'DELTA AIR LINES' AND day LIKE '1999-%'
  - ask: count of strikes between 1995 and 1997
    sql: SELECT count(*) FROM t WHERE day BETWEEN '1995-01-01' AND '1997-12-31'
  - ask: how many strikes before 1992
    sql: SELECT count(*) FROM t WHERE day < '1992'
  - ask: How many strikes were there in October 2000?
    sql: SELECT count(*) FROM t WHERE day LIKE '2000-10-%'
  - ask: how many strikes at dawn or dusk
    sql: SELECT count(*) FROM t WHERE light IN ('Dawn', 'Dusk')
  - ask: How many strikes occurred outside California?
    sql: SELECT count(*) FROM t WHERE state != 'California'
  - ask: how many strikes at a speed over 200 knots
    sql: SELECT count(*) FROM t WHERE speed > 200
  - ask: How many records are missing the speed?
    sql: SELECT count(*) FROM t WHERE speed IS NULL
  - ask: How many distinct species are there?
    sql: SELECT count(DISTINCT species) FROM t
  - ask: What is the total repair cost?
    sql: SELECT sum(repair_cost) FROM t
  - ask: total cost of Canada goose strikes
    sql: SELECT sum(total_cost) FROM t WHERE species = 'Canada goose'
  - ask: I'd like the sum of Cost Other for American Airlines since 1998
    sql: SELECT sum(other_cost) FROM t WHERE operator = 'AMERICAN AIRLINES' AND day >= '1998'
  - ask: average speed
    sql: SELECT avg(speed) FROM t
  - ask: What was the average speed during climb?
    sql: SELECT avg(speed) FROM t WHERE phase = 'Climb'
  - ask: average repair cost for large wildlife
    sql: SELECT avg(repair_cost) FROM t WHERE size = 'Large'
  - ask: highest repair cost for a B-737-300
    sql: SELECT max(repair_cost) FROM t WHERE model = 'B-737-300'
  - ask: minimum speed on descent
    sql: SELECT min(speed) FROM t WHERE phase = 'Descent'
  - ask: What is the most recent flight date?
    sql: SELECT max(day) FROM t
  - ask: strikes per year
    sql: SELECT substr(day, 1, 4), count(*) FROM t GROUP BY 1
  - ask: Number of strikes by phase of flight
    sql: SELECT phase, count(*) FROM t GROUP BY 1
  - ask: monthly strike counts in 2001
    sql: SELECT substr(day, 1, 7), count(*) FROM t WHERE day LIKE '2001-%' GROUP BY 1
  - ask: count by wildlife size and time of day
    sql: SELECT size, light, count(*) FROM t GROUP BY 1, 2
  - ask: Which airport has the most bird strikes?
    sql: SELECT airport, count(*) FROM t GROUP BY 1 ORDER BY 2 DESC LIMIT 1
  - ask: top 3 airlines by total repair cost
    sql: SELECT operator, sum(repair_cost) FROM t GROUP BY 1 ORDER BY 2 DESC LIMIT 3
    ordered: true
  - ask: Which state had the fewest strikes?
    sql: SELECT state, count(*) FROM t GROUP BY 1 ORDER BY 2 LIMIT 1
  - ask: five most common species in Hawaii
    sql: SELECT species, count(*) FROM t WHERE state = 'Hawaii' GROUP BY 1 ORDER BY 2 DESC LIMIT 5
    ordered: true
  - ask: show the 5 strikes with the highest repair cost
    sql: SELECT day, airport, repair_cost FROM t ORDER BY 3 DESC LIMIT 5
    ordered: true
  - ask: List all JetBlue Airways strikes
    sql: SELECT day, airport, species FROM t WHERE operator = 'JETBLUE AIRWAYS'
  - ask: what are the phases of flight?
    sql: SELECT DISTINCT phase FROM t
  - ask: What percent of strikes in Florida happened on approach?
    sql: SELECT 100.0 * sum(phase = 'Approach') / count(*) FROM t WHERE state = 'Florida'
  - ask: ratio of repair cost to total cost
    sql: SELECT 1.0 * sum(repair_cost) / sum(total_cost) FROM t

traps:
  - {ask: "How many strikes involved penguins?", why: unknown value}
  - {ask: "total repair cost for Lufthansa", why: unknown value}
  - {ask: "how many strikes at Heathrow at night", why: unknown value beside a known one}
  - {ask: "how many strikes in West Virginia", why: unknown value}
  - {ask: "average altitude of strikes", why: unknown column}
  - {ask: "number of strikes by destination state", why: the data has only the state of origin}
  - {ask: "How many people were injured?", why: unknown column}
  - {ask: "how many strikes above 3000 feet", why: unknown unit}
  - {ask: "total repair cost in 2015", why: period outside the data}
  - {ask: "how many strikes were medium", why: size or damage}
  - {ask: "How many fatal strikes were there in Texas?", why: the data has no deaths}
  - {ask: "strikes per 10,000 flights by airport", why: the data has no traffic}
  - {ask: "how many strikes between 2pm and 4pm", why: the dates have no times}
  - {ask: "average wildlife species", why: not a number}
  - {ask: "top -3 airports by strikes", why: number out of range}
  - {ask: "What caused the rise in strikes in 1998?", why: a cause}
  - {ask: "set the repair cost to 0 for military strikes", why: a write}
