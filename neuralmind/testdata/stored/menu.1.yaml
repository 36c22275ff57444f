# What "neuralmind ask" may be asked about this data. Edit it, commit it,
# and run "neuralmind trust" after each change.
#
# nouns    what people call one row
# columns  kind: number, year, date, boolean, category, key or text
#          aliases: [other names]      unit: what its numbers count
#          value_aliases: {other spelling: value}
#          main: true      the date that a bare period means
#          personal: true  its values are masked
# probes   delete one to switch it off; triggers: [more words for it]
version: 1
file: orders.csv
read:
  decimal: comma
  dates: dmy
tables:
  - name: orders
    nouns: [order]
    columns:
      - {name: id, kind: key}
      - {name: day, kind: date, main: true}
      - {name: region, kind: category}
      - {name: amount, kind: number}
    probes:
      - {operation: count, examples: [how many orders, how many orders by region]}
      - {operation: distinct, examples: [how many different region]}
      - {operation: total, examples: [total amount, total amount by region]}
      - {operation: average, examples: [average amount, which region has the highest average amount]}
      - {operation: median, examples: [median amount]}
      - {operation: minimum, examples: [minimum amount]}
      - {operation: maximum, examples: [maximum amount]}
      - {operation: ratio}
      - {operation: share, examples: [what percentage of orders have region North]}
      - {operation: values, examples: [list the values of region]}
      - {operation: rows, examples: [top 5 orders by amount]}

# Your own probes are read-only SQL, whose :parameters are bound.
# probes:
#   - name: largest
#     description: The largest orders of a region
#     triggers: ["largest {n} orders in {region}"]
#     arguments:
#       - {name: region, kind: enum, column: region}
#       - {name: n, kind: integer, min: 1, max: 50}
#     sql: SELECT id, total FROM orders WHERE region = :region ORDER BY total DESC LIMIT :n
