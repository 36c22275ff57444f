module neuralmind/nm-hook

go 1.26.0

require neuralmind/schema v0.0.0

require (
	github.com/jessevdk/go-flags v1.6.1 // indirect
	golang.org/x/sys v0.49.0 // indirect
)

replace neuralmind/schema => ../schema
