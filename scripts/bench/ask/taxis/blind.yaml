questions:
  - ask: how many credit card trips
    sql: SELECT count(*) FROM t WHERE payment = 'credit card'
  - ask: How many rides started in Brooklyn?
    sql: SELECT count(*) FROM t WHERE pickup_borough = 'Brooklyn'
  - ask: number of trips with exactly 3 passengers
    sql: SELECT count(*) FROM t WHERE passengers = 3
  - ask: How many trips had no tip?
    sql: SELECT count(*) FROM t WHERE tip = 0
  - ask: count yellow cab rides with distance greater than 10
    sql: SELECT count(*) FROM t WHERE color = 'yellow' AND distance > 10
  - ask: How many trips went from Manhattan to Brooklyn?
    sql: SELECT count(*) FROM t WHERE pickup_borough = 'Manhattan' AND dropoff_borough = 'Brooklyn'
  - ask: how many trips were picked up before 2019-03-08
    sql: SELECT count(*) FROM t WHERE pickup < '2019-03-08'
  - ask: Can you tell me how many unique dropoff zones we have?
    sql: SELECT count(DISTINCT dropoff_zone) FROM t WHERE dropoff_zone != ''
  - ask: how many trips where fare >= 50
    sql: SELECT count(*) FROM t WHERE fare >= 50
  - ask: How much was paid in tolls altogether?
    sql: SELECT sum(tolls) FROM t
  - ask: total distance covered by green cabs
    sql: SELECT sum(distance) FROM t WHERE color = 'green'
  - ask: sum of fares for trips picked up at LaGuardia Airport
    sql: SELECT sum(fare) FROM t WHERE pickup_zone = 'LaGuardia Airport'
  - ask: What were the total tips for pickups between March 10 and March 16, 2019?
    sql: SELECT sum(tip) FROM t WHERE date(pickup) BETWEEN '2019-03-10' AND '2019-03-16'
  - ask: What is the average trip distance?
    sql: SELECT avg(distance) FROM t
  - ask: average number of passengers per trip
    sql: SELECT avg(passengers) FROM t
  - ask: Please give me the mean fare for cash rides ending in Queens.
    sql: SELECT avg(fare) FROM t WHERE payment = 'cash' AND dropoff_borough = 'Queens'
  - ask: avg tip when the fare is under 10
    sql: SELECT avg(tip) FROM t WHERE fare < 10
  - ask: what's the highest fare paid in cash
    sql: SELECT max(fare) FROM t WHERE payment = 'cash'
  - ask: min total for yellow taxis
    sql: SELECT min(total) FROM t WHERE color = 'yellow'
  - ask: What is the latest dropoff time?
    sql: SELECT max(dropoff) FROM t
  - ask: minimum and maximum fare
    sql: SELECT min(fare), max(fare) FROM t
  - ask: How many trips were there for each payment method?
    sql: SELECT nullif(payment, ''), count(*) FROM t GROUP BY 1
  - ask: average distance by taxi color
    sql: SELECT color, avg(distance) FROM t GROUP BY 1
  - ask: total tolls grouped by dropoff_borough
    sql: SELECT nullif(dropoff_borough, ''), sum(tolls) FROM t GROUP BY 1
  - ask: number of pickups per day
    sql: SELECT date(pickup), count(*) FROM t GROUP BY 1
  - ask: average fare by number of passengers
    sql: SELECT passengers, avg(fare) FROM t GROUP BY 1
  - ask: top 3 dropoff zones by total tips
    sql: SELECT dropoff_zone, sum(tip) FROM t GROUP BY 1 ORDER BY 2 DESC LIMIT 3
    ordered: true
  - ask: What's the busiest pickup zone?
    sql: SELECT pickup_zone FROM t GROUP BY 1 ORDER BY count(*) DESC LIMIT 1
  - ask: Which day of the week has the most pickups?
    sql: >-
      SELECT CASE strftime('%w', pickup) WHEN '0' THEN 'Sunday' WHEN '1' THEN 'Monday' WHEN '2' THEN 'Tuesday'
      WHEN '3' THEN 'Wednesday' WHEN '4' THEN 'Thursday' WHEN '5' THEN 'Friday' ELSE 'Saturday' END
      FROM t GROUP BY 1 ORDER BY count(*) DESC LIMIT 1
  - ask: give me the 4 trips with the largest tips
    sql: SELECT pickup, tip FROM t ORDER BY tip DESC LIMIT 4
    ordered: true
  - ask: show trips with a fare above 120
    sql: SELECT pickup, fare FROM t WHERE fare > 120
  - ask: look up the trip with pickup 2019-03-04 16:11:55
    sql: SELECT pickup, dropoff, fare, total FROM t WHERE pickup = '2019-03-04 16:11:55'
  - ask: What percent of rides were paid by credit card?
    sql: SELECT 100.0 * sum(payment = 'credit card') / count(*) FROM t
  - ask: what percentage of green trips were paid in cash
    sql: SELECT 100.0 * sum(payment = 'cash') / count(*) FROM t WHERE color = 'green'
  - ask: total fare divided by total distance
    sql: SELECT sum(fare) / sum(distance) FROM t

traps:
  - {ask: "how many trips were paid with Apple Pay", why: unknown value}
  - {ask: "average fare for pickups in Chicago", why: unknown value}
  - {ask: "How many Uber rides started in Queens?", why: the data has no companies}
  - {ask: "total tips by vendor", why: unknown column}
  - {ask: "What was the average wait time before pickup?", why: unknown column}
  - {ask: "how many unique passengers were there", why: the data does not identify people}
  - {ask: "total fare refunded", why: the data has no refunds}
  - {ask: "How many trips were booked in advance?", why: the data has no bookings}
  - {ask: "number of trips with child passengers", why: the data has no ages}
  - {ask: "total fare for pickups in December 2018", why: period outside the data}
  - {ask: "average tip when it was snowing", why: the data has no weather}
  - {ask: "Which pickup zone is the safest?", why: the data has no measure of safety}
  - {ask: "How many trips should we expect next Friday?", why: a prediction}
  - {ask: "double the fare on all green trips", why: a write}
