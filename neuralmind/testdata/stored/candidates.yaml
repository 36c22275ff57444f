- question: how many orders were refunded
  verdict: bad
