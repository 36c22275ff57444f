package export

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"path"
	"strconv"

	"neuralmind/schema/record"
	"neuralmind/schema/sheet"
	"neuralmind/schema/stream"
)

// The tables that a CSV file can hold, besides that of the nodes with their annotations.
const (
	tableControls = "controls"
	tableNodes    = "nodes"
)

// table gathers a whole stream, since the communities come last.
type table struct {
	nodes       []node
	annotations []record.Annotation
	kinds       map[string]record.FileKind
	communities map[string]int
}

// citation is an annotation in a cell of its node's row.
type citation struct {
	Framework string `json:"framework"`
	ControlID string `json:"control_id"`
	Label     string `json:"label"`
}

// writeTable returns how many rows it wrote below the header.
func writeTable(pipe *stream.Pipe, out io.Writer, name string) (int, error) {
	t := table{kinds: map[string]record.FileKind{}, communities: map[string]int{}}
	if err := pipe.Each(func(line stream.Line) error { return t.read(line, pipe) }); err != nil {
		return 0, err
	}
	header, rows := t.controlRows()
	if name != tableControls {
		header, rows = t.nodeRows(name != tableNodes)
	}
	return len(rows), sheet.Write(out, header, rows)
}

func (t *table) read(line stream.Line, pipe *stream.Pipe) error {
	switch line.Type {
	case record.TypeFile:
		return with(line, func(f record.File) { t.nodes, t.kinds[f.Path] = append(t.nodes, fileNode(f)), f.Kind })
	case record.TypeSymbol:
		return with(line, func(s record.Symbol) { t.nodes = append(t.nodes, symbolNode(s)) })
	case record.TypeAnnotation:
		return stream.Collect(line, &t.annotations)
	case record.TypeCommunity:
		return with(line, func(c record.Community) {
			for _, file := range c.Paths {
				t.communities[file] = c.ID
			}
		})
	case record.TypeEdge:
	default:
		pipe.Pass(line)
	}
	return nil
}

func (t *table) controlRows() (header []string, rows [][]string) {
	for _, a := range t.annotations {
		rows = append(rows, []string{
			a.ControlID, a.Framework, a.Label, a.NodeID, cmp.Or(a.Symbol, path.Base(a.Path)), a.Path, string(a.FileKind), strconv.Itoa(a.Line),
		})
	}
	return []string{"control_id", "framework", "label", "code_node_id", "code_label", "source_file", "node_type", "line"}, rows
}

func (t *table) nodeRows(annotated bool) (header []string, rows [][]string) {
	header = []string{"node_id", "label", "file_type", "source_file", "source_location", "community"}
	if annotated {
		header = append(header, "compliance_matches")
	}
	cited := map[string][]citation{}
	for _, a := range t.annotations {
		cited[a.NodeID] = append(cited[a.NodeID], citation{a.Framework, a.ControlID, a.Label})
	}
	for _, n := range t.nodes {
		community, known := t.communities[n.path]
		if !known {
			community = -1
		}
		row := []string{n.id, n.label, string(t.kinds[n.path]), n.path, fmt.Sprint("L", max(1, n.line)), strconv.Itoa(community)}
		if annotated {
			list, _ := json.Marshal(append([]citation{}, cited[n.id]...)) // strings always encode
			row = append(row, string(list))
		}
		rows = append(rows, row)
	}
	return header, rows
}
