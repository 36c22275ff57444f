package export

import (
	"bufio"
	"encoding/xml"
	"fmt"
	"strconv"

	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

const graphMLHead = xml.Header + `<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
<key id="label" for="node" attr.name="label" attr.type="string"/>
<key id="node_id" for="node" attr.name="node_id" attr.type="string"/>
<key id="kind" for="node" attr.name="kind" attr.type="string"/>
<key id="path" for="node" attr.name="path" attr.type="string"/>
<key id="role" for="node" attr.name="role" attr.type="string"/>
<key id="line" for="node" attr.name="line" attr.type="int"/>
<key id="members" for="node" attr.name="members" attr.type="int"/>
<key id="edge_kind" for="edge" attr.name="kind" attr.type="string"/>
<key id="relation" for="edge" attr.name="relation" attr.type="string"/>
<key id="learned_from" for="edge" attr.name="learned_from" attr.type="string"/>
<key id="weight" for="edge" attr.name="weight" attr.type="int"/>
<graph edgedefault="directed">
`

// graphML writes learned edges as directed too, since common readers refuse a mixed graph.
type graphML struct{ out *bufio.Writer }

func newGraphML(out *bufio.Writer) graphML {
	out.WriteString(graphMLHead)
	return graphML{out}
}

func (f graphML) node(number int, n node) {
	fmt.Fprintf(f.out, `<node id="n%d">`, number)
	f.text("label", n.label)
	f.text("node_id", n.id)
	f.text("kind", n.kind)
	f.text("path", n.path)
	f.text("role", n.role)
	f.number("line", n.line)
	f.number("members", n.size)
	f.out.WriteString("</node>\n")
}

func (f graphML) edge(e edge) {
	kind := record.EdgeStructural
	if e.from != "" {
		kind = record.EdgeLearned
	}
	fmt.Fprintf(f.out, `<edge source="n%d" target="n%d">`, e.tail, e.head)
	f.text("edge_kind", kind)
	f.text("relation", string(e.relation))
	f.text("learned_from", e.from)
	f.number("weight", e.count)
	f.out.WriteString("</edge>\n")
}

func (f graphML) end() error {
	_, err := f.out.WriteString("</graph>\n</graphml>\n")
	return err
}

func (f graphML) text(key, value string) {
	if value != "" {
		f.out.WriteString(`<data key="` + key + `">`)
		_ = xml.EscapeText(f.out, []byte(cli.Printable(value)))
		f.out.WriteString("</data>")
	}
}

func (f graphML) number(key string, value int) {
	if value != 0 {
		f.text(key, strconv.Itoa(value))
	}
}
