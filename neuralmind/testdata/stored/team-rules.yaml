tier: free
governance:
  enabled: true
  publishing_scope: both
  weight_threshold: 0.2
  auto_decay_half_life: 30
  admin_emails:
    - self
