exclude:
  - tests/*
documents:
  chunk_size: 500
