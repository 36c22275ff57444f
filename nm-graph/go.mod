module neuralmind/nm-graph

go 1.26.0

require neuralmind/schema v0.0.0

require (
	github.com/smacker/go-tree-sitter v0.0.0-20240827094217-dd81d9e9be82 // indirect
	github.com/yuin/goldmark v1.8.8 // indirect
	github.com/zeebo/xxh3 v1.2.1 // indirect
	golang.org/x/sys v0.49.0 // indirect
	golang.org/x/text v0.45.0 // indirect
)

replace neuralmind/schema => ../schema
