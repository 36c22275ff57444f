module neuralmind/scripts

go 1.26.0

require neuralmind/schema v0.0.0

require (
	github.com/gofrs/flock v0.13.2 // indirect
	golang.org/x/sys v0.49.0 // indirect
)

replace neuralmind/schema => ../schema
