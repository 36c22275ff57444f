questions:
  - ask: How many trips are there?
    sql: SELECT count(*) FROM t
  - ask: how many rides were paid in cash
    sql: SELECT count(*) FROM t WHERE payment = 'cash'
  - ask: number of green taxi trips
    sql: SELECT count(*) FROM t WHERE color = 'green'
  - ask: How many trips had more than 4 passengers?
    sql: SELECT count(*) FROM t WHERE passengers > 4
  - ask: count trips with a fare between 10 and 20
    sql: SELECT count(*) FROM t WHERE fare BETWEEN 10 AND 20
  - ask: How many trips were picked up in Queens and dropped off in Manhattan?
    sql: SELECT count(*) FROM t WHERE pickup_borough = 'Queens' AND dropoff_borough = 'Manhattan'
  - ask: how many trips have no payment recorded?
    sql: SELECT count(*) FROM t WHERE payment = ''
  - ask: How many pickups were there on March 15, 2019?
    sql: SELECT count(*) FROM t WHERE date(pickup) = '2019-03-15'
  - ask: how many different pickup zones are there
    sql: SELECT count(DISTINCT pickup_zone) FROM t WHERE pickup_zone != ''
  - ask: total tips
    sql: SELECT sum(tip) FROM t
  - ask: Could you tell me the total fare for yellow cabs, please?
    sql: SELECT sum(fare) FROM t WHERE color = 'yellow'
  - ask: sum of tolls for pickups from 2019-03-04 to 2019-03-10
    sql: SELECT sum(tolls) FROM t WHERE date(pickup) BETWEEN '2019-03-04' AND '2019-03-10'
  - ask: How many passengers were carried in total?
    sql: SELECT sum(passengers) FROM t
  - ask: What's the average fare?
    sql: SELECT avg(fare) FROM t
  - ask: avg tip on credit card trips
    sql: SELECT avg(tip) FROM t WHERE payment = 'credit card'
  - ask: mean distance of trips starting at JFK Airport
    sql: SELECT avg(distance) FROM t WHERE pickup_zone = 'JFK Airport'
  - ask: What is the average total for trips that are not yellow?
    sql: SELECT avg(total) FROM t WHERE color != 'yellow'
  - ask: median fare
    sql: SELECT fare FROM t ORDER BY fare LIMIT 1 OFFSET (SELECT count(*) / 2 FROM t)
  - ask: What was the biggest tip?
    sql: SELECT max(tip) FROM t
  - ask: lowest fare with pickup borough Bronx
    sql: SELECT min(fare) FROM t WHERE pickup_borough = 'Bronx'
  - ask: When was the earliest pickup?
    sql: SELECT min(pickup) FROM t
  - ask: trips by color
    sql: SELECT color, count(*) FROM t GROUP BY 1
  - ask: Average fare per pickup borough
    sql: SELECT pickup_borough, avg(fare) FROM t GROUP BY 1
  - ask: break down total tips by payment type
    sql: SELECT payment, sum(tip) FROM t GROUP BY 1
  - ask: max distance for each color
    sql: SELECT color, max(distance) FROM t GROUP BY 1
  - ask: number of trips by pickup hour
    sql: SELECT strftime('%H', pickup) + 0, count(*) FROM t GROUP BY 1
  - ask: top 5 pickup zones by number of trips
    sql: SELECT pickup_zone, count(*) FROM t GROUP BY 1 ORDER BY 2 DESC LIMIT 5
    ordered: true
  - ask: Which dropoff zone has the most trips?
    sql: SELECT dropoff_zone, count(*) FROM t GROUP BY 1 ORDER BY 2 DESC LIMIT 1
  - ask: which pickup borough has the highest average tip
    sql: SELECT pickup_borough, avg(tip) FROM t WHERE pickup_borough != '' GROUP BY 1 ORDER BY 2 DESC LIMIT 1
  - ask: Show me the 3 longest trips by distance
    sql: SELECT pickup, distance FROM t ORDER BY 2 DESC LIMIT 3
    ordered: true
  - ask: list the trips dropped off in Staten Island
    sql: SELECT pickup, dropoff_zone, total FROM t WHERE dropoff_borough = 'Staten Island'
  - ask: What was the fare of the trip picked up at 2019-03-23 20:21:09?
    sql: SELECT fare FROM t WHERE pickup = '2019-03-23 20:21:09'
  - ask: What percentage of trips were green?
    sql: SELECT 100.0 * sum(color = 'green') / count(*) FROM t
  - ask: ratio of total tip to total fare for credit card payments
    sql: SELECT sum(tip) / sum(fare) FROM t WHERE payment = 'credit card'
  - ask: how many cash trips had tolls above 0 and at least 2 passengers
    sql: SELECT count(*) FROM t WHERE payment = 'cash' AND tolls > 0 AND passengers >= 2

traps:
  - {ask: "How many trips were paid with bitcoin?", why: unknown value}
  - {ask: "average fare for blue taxis", why: unknown value}
  - {ask: "total tips for cash or voucher payments", why: one of two values is unknown}
  - {ask: "total fare by driver", why: unknown column}
  - {ask: "What is the average passenger rating?", why: unknown column}
  - {ask: "average fare in euros", why: unknown unit}
  - {ask: "how many trips had a fare over £20", why: unknown unit}
  - {ask: "How many trips were there in July 2021?", why: period outside the data}
  - {ask: "total fare last week", why: period outside the data}
  - {ask: "average tip by borough", why: pickup or dropoff borough}
  - {ask: "top 5 zones", why: pickup or dropoff zone}
  - {ask: "average tip on rainy days", why: the data has no weather}
  - {ask: "How many female passengers were there?", why: the data has no genders}
  - {ask: "how many trips were cancelled", why: the data has no status}
  - {ask: "number of pickups on February 30, 2019", why: no such day}
  - {ask: "top 0 pickup zones by total fare", why: number out of range}
  - {ask: "Why are tips lower for green taxis?", why: a cause}
  - {ask: "What will the average fare be next month?", why: a prediction}
  - {ask: "delete all cash trips", why: a write}
