- question: total amount in April 2025
  probe: orders.total
  value: "1450"
  verified:
    by: finance
    date: "2026-12-25"
    source: ledger
    method: counted
