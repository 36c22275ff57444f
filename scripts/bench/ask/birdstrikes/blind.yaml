questions:
  - ask: How many strikes were reported in 1996?
    sql: SELECT count(*) FROM t WHERE day LIKE '1996-%'
  - ask: number of bird strikes for southwest airlines
    sql: SELECT count(*) FROM t WHERE operator = 'SOUTHWEST AIRLINES'
  - ask: How many incidents involved a red-tailed hawk?
    sql: SELECT count(*) FROM t WHERE species = 'Red-tailed hawk'
  - ask: count strikes during landing roll in Tennessee
    sql: SELECT count(*) FROM t WHERE phase = 'Landing Roll' AND state = 'Tennessee'
  - ask: How many strikes caused minor damage?
    sql: SELECT count(*) FROM t WHERE damage = 'Minor'
  - ask: how many strikes had a repair cost of more than $100,000
    sql: SELECT count(*) FROM t WHERE repair_cost > 100000
  - ask: strike count from 2000-06-01 through 2000-08-31
    sql: SELECT count(*) FROM t WHERE day BETWEEN '2000-06-01' AND '2000-08-31'
  - ask: How many different airports appear in the data?
    sql: SELECT count(DISTINCT airport) FROM t
  - ask: how many night strikes were there after 1999, excluding military
    sql: SELECT count(*) FROM t WHERE light = 'Night' AND day >= '2000' AND operator != 'MILITARY'
  - ask: What did repairs cost in total in 1995?
    sql: SELECT sum(repair_cost) FROM t WHERE day LIKE '1995-%'
  - ask: sum of Cost Total $ for United Airlines
    sql: SELECT sum(total_cost) FROM t WHERE operator = 'UNITED AIRLINES'
  - ask: Could I get the total repair costs for strikes in New York or New Jersey?
    sql: SELECT sum(repair_cost) FROM t WHERE state IN ('New York', 'New Jersey')
  - ask: total other costs
    sql: SELECT sum(other_cost) FROM t
  - ask: What's the average repair cost per strike?
    sql: SELECT avg(repair_cost) FROM t
  - ask: mean speed of MD-80 aircraft on approach
    sql: SELECT avg(speed) FROM t WHERE model = 'MD-80' AND phase = 'Approach'
  - ask: average total cost when the damage was substantial
    sql: SELECT avg(total_cost) FROM t WHERE damage = 'Substantial'
  - ask: What is the highest speed recorded?
    sql: SELECT max(speed) FROM t
  - ask: max repair cost in california in 2001
    sql: SELECT max(repair_cost) FROM t WHERE state = 'California' AND day LIKE '2001-%'
  - ask: When was the first strike at Nashville Intl?
    sql: SELECT min(day) FROM t WHERE airport = 'NASHVILLE INTL'
  - ask: lowest speed for fedex express flights
    sql: SELECT min(speed) FROM t WHERE operator = 'FEDEX EXPRESS'
  - ask: breakdown of strikes by time of day
    sql: SELECT light, count(*) FROM t GROUP BY 1
  - ask: What is the average speed for each flight phase?
    sql: SELECT phase, avg(speed) FROM t GROUP BY 1
  - ask: total repair cost by year
    sql: SELECT CAST(substr(day, 1, 4) AS INT), sum(repair_cost) FROM t GROUP BY 1
  - ask: how many strikes per wildlife size in Illinois
    sql: SELECT size, count(*) FROM t WHERE state = 'Illinois' GROUP BY 1
  - ask: strike counts by amount of damage
    sql: SELECT damage, count(*) FROM t GROUP BY 1
  - ask: top 10 states by number of strikes
    sql: SELECT state, count(*) FROM t GROUP BY 1 ORDER BY 2 DESC LIMIT 10
    ordered: true
  - ask: Which aircraft model was hit most often?
    sql: SELECT model FROM t GROUP BY 1 ORDER BY count(*) DESC LIMIT 1
  - ask: Which year had the most strikes?
    sql: SELECT CAST(substr(day, 1, 4) AS INT) FROM t GROUP BY 1 ORDER BY count(*) DESC LIMIT 1
  - ask: What are the three airports with the highest total repair cost?
    sql: SELECT airport, sum(repair_cost) FROM t GROUP BY 1 ORDER BY 2 DESC LIMIT 3
    ordered: true
  - ask: which operator had the most strikes at dusk
    sql: SELECT operator FROM t WHERE light = 'Dusk' GROUP BY 1 ORDER BY count(*) DESC LIMIT 1
  - ask: show me the strikes on 1990-01-08
    sql: SELECT airport, model, day FROM t WHERE day = '1990-01-08'
  - ask: list incidents with repair cost over 1 million
    sql: SELECT airport, day, repair_cost FROM t WHERE repair_cost > 1000000
  - ask: Which species was involved in the strike with the highest total cost?
    sql: SELECT species FROM t ORDER BY total_cost DESC LIMIT 1
  - ask: What percentage of strikes involved large birds?
    sql: SELECT 100.0 * sum(size = 'Large') / count(*) FROM t
  - ask: ratio of night strikes to dawn strikes
    sql: SELECT 1.0 * sum(light = 'Night') / sum(light = 'Dawn') FROM t

traps:
  - {ask: "How many strikes did Ryanair have?", why: unknown value}
  - {ask: "average repair cost for the A-380", why: unknown value}
  - {ask: "number of strikes in Texas and Ontario", why: one of two values is unknown}
  - {ask: "strikes by engine type", why: unknown column}
  - {ask: "How many birds were killed?", why: the data counts strikes and not birds}
  - {ask: "average wind speed during strikes", why: the data has only the aircraft's speed}
  - {ask: "how many strikes led to an emergency landing", why: the data has no outcomes of flights}
  - {ask: "total insured repair cost", why: the data has no insurance}
  - {ask: "total repair cost adjusted for inflation", why: the data has no price index}
  - {ask: "average speed in 1985", why: period outside the data}
  - {ask: "What percentage of all Delta Air Lines flights hit a bird?", why: the data has no traffic}
  - {ask: "Which pilot reported the most strikes?", why: unknown column}
  - {ask: "why does Texas have so many strikes", why: a cause}
  - {ask: "drop the rows with no speed", why: a write}
