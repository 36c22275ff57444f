module neuralmind/nm-embed

go 1.26.0

require (
	github.com/tidwall/gjson v1.21.3
	golang.org/x/text v0.45.0
	neuralmind/schema v0.0.0
)

require (
	github.com/agnivade/levenshtein v1.2.2 // indirect
	github.com/segmentio/asm v1.1.3 // indirect
	github.com/segmentio/encoding v0.5.4 // indirect
)

require (
	github.com/BurntSushi/toml v1.6.0 // indirect
	github.com/blevesearch/snowballstem v0.9.0 // indirect
	github.com/gofrs/flock v0.13.2 // indirect
	github.com/jessevdk/go-flags v1.6.1 // indirect
	github.com/tidwall/match v1.2.0 // indirect
	github.com/tidwall/pretty v1.3.1 // indirect
	github.com/yalue/onnxruntime_go v1.27.0
	go.yaml.in/yaml/v3 v3.0.5 // indirect
	golang.org/x/sys v0.49.0 // indirect
)

replace neuralmind/schema => ../schema
