package ir

import (
	"bufio"
	"cmp"
	"encoding/json"
	"io"
	"path"
	"strings"
	"time"

	fastjson "github.com/segmentio/encoding/json"

	"neuralmind/nm-graph/internal/graph"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

const producer = "nm-graph"

// writer writes edges as they arrive, and holds only the nodes, which are far
// fewer and must wait for their communities.
type writer struct {
	out     *bufio.Writer
	encoder *json.Encoder
	// separator goes before the next item of the list that is open.
	separator byte

	files    map[string]*record.File
	nodes    []extra
	clusters []cluster
	// clusterOf gives a file's community.
	clusterOf map[string]int
}

// write turns the input into the file. It passes on what it does not consume, and communities too.
func write(pipe *stream.Pipe, out io.Writer) error {
	w := &writer{out: bufio.NewWriterSize(out, 256<<10), files: map[string]*record.File{}, clusterOf: map[string]int{}}
	w.encoder = json.NewEncoder(w.out)
	w.encoder.SetEscapeHTML(false)
	if err := w.begin(pipe.Header.Head); err != nil {
		return err
	}
	err := pipe.Each(func(line stream.Line) error {
		switch line.Type {
		case record.TypeBase:
			return nil
		case record.TypeFile:
			return stream.Apply(line, w.file)
		case record.TypeSymbol:
			return w.symbol(line)
		case record.TypeEdge:
			e, err := stream.Decode[record.Edge](line)
			if err != nil {
				return err
			}
			return w.edge(e)
		case record.TypeCommunity:
			pipe.Pass(line)
			return stream.Apply(line, w.community)
		}
		pipe.Pass(line)
		return nil
	})
	if err != nil {
		return err
	}
	return w.finish()
}

func (w *writer) begin(commit string) error {
	header, err := json.Marshal(record.IRHeader{
		IRVersion: version, GeneratedBy: producer + " " + cli.Version, SourceBackend: producer,
		SourceSchemaVersion: new(record.Version), Coverage: "precise",
		BuiltAtCommit: commit, CreatedAt: time.Now().UTC().Format(time.RFC3339),
	})
	if err != nil {
		return err
	}
	w.out.Write(header[:len(header)-1]) // errors stick, and Flush returns them
	w.open(`,"edges":[`)
	return nil
}

func (w *writer) open(list string) {
	w.out.WriteString(list + "\n")
	w.separator = ' '
}

// item writes one line of a list.
func (w *writer) item(value any) error {
	w.out.WriteByte(w.separator)
	w.separator = ','
	return w.encoder.Encode(value)
}

func (w *writer) file(file record.File) error {
	// The file holds no text. Without these stamps, an index made from it parses each file at its next refresh.
	file.Stat, file.Extractor, file.Modified, file.New = "", "", 0, false
	file.ID = graph.FileID(file)
	kept := &fileExtra{File: file}
	w.files[file.Path], w.nodes = &kept.File, append(w.nodes, extra{File: kept})
	return nil
}

func (w *writer) symbol(line stream.Line) error {
	symbol, err := stream.Decode[record.Symbol](line)
	if err != nil {
		return err
	}
	file := w.files[symbol.Path]
	if file == nil {
		return graph.Orphan(line, symbol)
	}
	w.nodes = append(w.nodes, extra{Symbol: &symbolExtra{Symbol: symbol}})
	return w.edge(record.Edge{
		Path: file.Path, Line: symbol.Lines.First(), Relation: contains,
		Source: cmp.Or(symbol.Parent, file.ID), Target: symbol.ID, Evidence: contains, Confidence: 1,
	})
}

func (w *writer) edge(e record.Edge) error {
	confidence := "EXTRACTED"
	if e.Confidence < 1 {
		confidence = "INFERRED"
	}
	return w.edgeItem(&edge{
		Relation: string(e.Relation), Source: e.Source, Target: e.Target, SourceFile: e.Path, Line: e.Line,
		Weight: 1, Confidence: confidence, ConfidenceScore: &e.Confidence, Context: e.Evidence,
	})
}

// edgeItem is [writer.item] with a faster encoder, which suits edges and not nodes.
func (w *writer) edgeItem(e *edge) error {
	line, err := fastjson.Append(append(w.out.AvailableBuffer(), w.separator), e, 0)
	w.out.Write(append(line, '\n'))
	w.separator = ','
	return err
}

func (w *writer) community(c record.Community) error {
	w.clusters = append(w.clusters, cluster{ID: c.ID, Size: c.Size, Label: c.Name})
	for _, path := range c.Paths {
		w.clusterOf[path] = c.ID
	}
	return nil
}

func (w *writer) finish() error {
	w.open(`],"nodes":[`)
	for _, held := range w.nodes {
		if err := w.item(w.node(held)); err != nil {
			return err
		}
	}
	w.open(`],"clusters":[`)
	for _, c := range w.clusters {
		if err := w.item(c); err != nil {
			return err
		}
	}
	w.out.WriteString(`],"synapses":[],"source_meta":{"directed":true,"multigraph":true,"graph":{},"_edge_key":"links"}}` + "\n")
	return w.out.Flush()
}

func (w *writer) node(held extra) *node {
	var n node
	if held.File != nil {
		file := &held.File.File
		n = node{ID: file.ID, Kind: kindFile, Label: path.Base(file.Path), SourceFile: file.Path, Line: 1}
		if file.Kind == record.FileDocument {
			n.Kind = kindDocument
		}
	} else {
		symbol := &held.Symbol.Symbol
		n = node{ID: symbol.ID, Kind: nodeKind(symbol.Kind), Label: symbol.Name, SourceFile: symbol.Path, Line: symbol.Lines.First()}
		if symbol.Kind.IsCallable() {
			n.Label += "()"
		}
	}
	n.Language, n.NormLabel, n.Confidence, n.Extra = w.files[n.SourceFile].Language, strings.ToLower(n.Label), 1, held
	if n.RawKind = "code"; n.Kind == kindDocument {
		n.RawKind = kindDocument
	}
	n.Cluster = new(noCluster)
	if id, ok := w.clusterOf[n.SourceFile]; ok {
		*n.Cluster = id
	}
	return &n
}

func nodeKind(kind record.SymbolKind) string {
	switch {
	case kind == record.KindMethod, kind == record.KindModule:
		return string(kind)
	case kind == record.KindSection:
		return kindDocument
	case kind.IsCallable():
		return "function"
	case kind.IsType(), kind == record.KindExtension:
		return "class"
	}
	return kindSymbol
}
