module neuralmind/nm-embed

go 1.26.0

require neuralmind/schema v0.0.0

replace neuralmind/schema => ../schema
