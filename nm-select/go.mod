module neuralmind/nm-select

go 1.26.0

require neuralmind/schema v0.0.0

replace neuralmind/schema => ../schema
