package merge

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"neuralmind/schema/cli"
)

const end = `{"type":"end"}` + "\n"

func unended(root string, evidence, score float64, exact int) string {
	return fmt.Sprintf(`{"type":"stream","version":1,"root":%q}
{"type":"searched","evidence":{"in_chunk":%v,"known":%[2]v}}
{"type":"hit","path":"a.go","id":"a","score":%v,"signals":{"exact":%d}}
`, root, evidence, score, exact)
}

func TestMerge(t *testing.T) {
	for name, c := range map[string]struct{ input, want string }{
		"evidence outweighs a project's own score": {
			unended("/off", 0.2, 0.9, 0) + end + unended("/on", 1, 0.7, 0) + end, `(?s)"/on/a.go","project":"on".*"/off/a.go"`,
		},
		"an exact name leads": {
			unended("/on", 1, 0.9, 0) + end + unended("/named", 0.2, 0.8, 1) + end, `(?s)"/named/a.go".*"/on/a.go"`,
		},
		"a stream that stops short is named": {
			unended("/cut", 1, 0.9, 0) + unended("/on", 1, 0.7, 0) + end, `(?s)not searched: cut.*"ranked"[^\n]*\n[^\n]*"/on/a.go"[^\n]*\n[^\n]*"end"`,
		},
	} {
		var out bytes.Buffer
		err := (&command{Top: 10}).Run(t.Context(), cli.IO{In: strings.NewReader(c.input), Out: &out})
		if err != nil || !regexp.MustCompile(c.want).Match(out.Bytes()) {
			t.Errorf("%s: %v\n%s", name, err, &out)
		}
	}
}
