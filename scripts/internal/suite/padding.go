package suite

import (
	_ "embed"
	"strings"
)

//go:embed padding.txt
var padding string

// Padded puts a request inside a long prompt. The same request always gets the same one.
func Padded(request string) string {
	prompts := strings.Split(strings.TrimSpace(padding), "\n")[1:] // the first line is a comment
	return strings.Replace(prompts[len(request)%len(prompts)], "%s", request, 1)
}
