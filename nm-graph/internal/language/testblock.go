package language

import (
	"strings"

	"neuralmind/nm-graph/internal/outline"
	"neuralmind/nm-graph/internal/syntax"
	"neuralmind/schema/record"
)

const longestTitle = 120

// defineTest records a block such as `it("adds", ...)`, whose signature is the verb and the title.
func (r *reader) defineTest(n syntax.Node, verb string, title syntax.Node) {
	name := title.Text()
	if len(name) >= 2 && strings.ContainsAny(name[:1], "\"'`") {
		name = name[1 : len(name)-1]
	}
	d := r.declareIn(r.scope().owner, n, record.KindTest, outline.OneLine(name, longestTitle))
	if !d.dropped {
		d.Test, d.Signature = true, outline.OneLine(verb+" "+title.Text(), longestSignature)
		r.scopes = append(r.scopes, scope{node: n, owner: d})
	}
}

func (d *definition) isTestBlock() bool { return d != nil && d.Kind == record.KindTest }
