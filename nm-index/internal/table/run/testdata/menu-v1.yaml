# A menu of version 1, which every later release must read. Never edit it.
version: 1
file: orders.csv
read: {dates: dmy, missing: [unknown]}
tables:
  - name: orders
    nouns: [order]
    columns:
      - {name: id, kind: key}
      - {name: day, kind: date, main: true}
      - {name: region, kind: category, aliases: [area], value_aliases: {up: North}}
      - {name: buyer, kind: key, personal: true}
      - {name: amount, kind: number, unit: $}
      - {name: note, kind: text}
    probes:
      - {operation: count, triggers: [tally], examples: [how many orders]}
      - {operation: total}
      - {operation: rows}
probes:
  - name: largest
    description: The largest orders of a region
    triggers: ["largest {n} orders in {region}"]
    examples: [largest 2 orders in North]
    arguments:
      - {name: region, kind: enum, column: region}
      - {name: n, kind: integer, min: 1, max: 5, default: 1}
    sql: SELECT id, "amount" FROM orders WHERE region = :region ORDER BY 2 DESC LIMIT :n
  - name: order
    arguments: [{name: id, kind: pattern, pattern: 'order (A-\d+)'}]
    personal: [day]
    sql: SELECT region, buyer AS who, upper(buyer) AS loud, day FROM orders WHERE id = :id
  - name: neighbours
    arguments: [{name: id, kind: pattern, pattern: 'A-\d+'}]
    steps:
      - {name: one, probe: order, arguments: {id: "{{id}}"}}
      - {name: two, probe: largest, arguments: {region: "{{one.region}}"}}
  - name: audit
    confirm: true
    arguments: [{name: region, kind: enum, values: [North, South], column: region, optional: true}]
    sql: SELECT count(*) FROM orders WHERE :region IS NULL OR region = :region
