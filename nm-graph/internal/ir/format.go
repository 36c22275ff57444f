// Package ir is the "ir" verb: it turns a graph into index_ir.json, the file that
// the Python NeuralMind defined, reads such a file back, and validates it.
//
// The file is one JSON object: a header, then lists of edges, nodes, clusters and
// synapses. What its nodes have no key for is kept in their "extra" object, under
// "nm_file" or "nm_symbol". An edge's evidence is its "context".
package ir

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"neuralmind/schema/record"
	"neuralmind/schema/settings"
)

// version is the only ir_version there is.
const version = 1

// The kinds of node and the relations that the file has and records do not.
const (
	kindFile     = "file"
	kindDocument = "document"
	kindSymbol   = "symbol"

	contains     = "contains"
	rationaleFor = "rationale_for"
)

// noCluster is the cluster of a node that is in none.
const noCluster = -1

type document struct {
	record.IRHeader
	Nodes    []node    `json:"nodes"`
	Edges    []edge    `json:"edges"`
	Clusters []cluster `json:"clusters"`
	Synapses []synapse `json:"synapses"`
}

type node struct {
	ID         string  `json:"id"`
	Kind       string  `json:"kind"`
	Label      string  `json:"label"`
	SourceFile string  `json:"source_file"`
	Line       int     `json:"line"`
	Language   string  `json:"language"`
	Cluster    *int    `json:"cluster"`
	NormLabel  string  `json:"norm_label"`
	Confidence float64 `json:"confidence"`
	RawKind    string  `json:"raw_kind"`
	Extra      extra   `json:"extra"`
}

type extra struct {
	File   *fileExtra   `json:"nm_file,omitempty"`
	Symbol *symbolExtra `json:"nm_symbol,omitempty"`
}

// fileExtra and symbolExtra are whole records. Their own empty fields hide those that the node has.
type fileExtra struct {
	record.File
	Path struct{} `json:"path,omitzero"`
	ID   struct{} `json:"id,omitzero"`
}

type symbolExtra struct {
	record.Symbol
	Path struct{} `json:"path,omitzero"`
	ID   struct{} `json:"id,omitzero"`
}

type edge struct {
	Relation        string   `json:"relation"`
	Source          string   `json:"source"`
	Target          string   `json:"target"`
	SourceFile      string   `json:"source_file"`
	Line            int      `json:"line"`
	Weight          float64  `json:"weight"`
	Confidence      string   `json:"confidence"`
	ConfidenceScore *float64 `json:"confidence_score"`
	Context         string   `json:"context"`
	Extra           struct{} `json:"extra"`
}

type cluster struct {
	ID    int    `json:"id"`
	Size  int    `json:"size"`
	Label string `json:"label"`
}

type synapse struct {
	Source string `json:"source"`
	Target string `json:"target"`
}

// errCutShort is the cause of the error for a file that ends too soon.
var errCutShort = errors.New("it stops short")

const rewrite = `"neuralmind validate --write" writes it afresh`

// parse reads a file of the one known version.
func parse(name string, data []byte) (*document, error) {
	if !bytes.HasPrefix(data, []byte("{")) || !utf8.Valid(data) {
		data = []byte(settings.Text(data))
	}
	doc := new(document)
	err := json.Unmarshal(data, doc)
	syntax, malformed := errors.AsType[*json.SyntaxError](err)
	switch {
	case malformed && strings.HasPrefix(syntax.Error(), "unexpected end"):
		return nil, fmt.Errorf("%s is not JSON: %w; %s", name, errCutShort, rewrite)
	case malformed:
		return nil, fmt.Errorf("%s is not JSON: line %d: %w; %s", name, 1+bytes.Count(data[:syntax.Offset], []byte("\n")), err, rewrite)
	case doc.IRVersion > version:
		return nil, fmt.Errorf("%s has ir_version %d and this release reads version %d; upgrade NeuralMind, or %s", name, doc.IRVersion, version, rewrite)
	case err != nil:
		return nil, fmt.Errorf("%s is not an IR file: %s; %s", name, mismatch(err), rewrite)
	case doc.IRVersion != version:
		return nil, fmt.Errorf("%s is not an IR file: it lacks \"ir_version\": %d; %s", name, version, rewrite)
	}
	return doc, nil
}

func mismatch(err error) string {
	wrong, ok := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case !ok:
		return err.Error()
	case wrong.Field == "":
		return "it holds a JSON " + wrong.Value + ", not an object"
	}
	return fmt.Sprintf("%q cannot be a JSON %s", wrong.Field, wrong.Value)
}
