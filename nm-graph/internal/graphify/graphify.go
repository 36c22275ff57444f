// Package graphify reads graphify's graph.json.
package graphify

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"neuralmind/schema/record"
	"neuralmind/schema/settings"
)

// Graph is the nodes and the links between them.
type Graph struct {
	Nodes []Node `json:"nodes"`
	Links []Link `json:"links"`
}

// Node is a file, a definition, a comment or a concept.
type Node struct {
	ID       string `json:"id"`
	Label    string `json:"label"`
	FileType string `json:"file_type"`
	Path     string `json:"source_file"`
	Line     Line   `json:"source_location"`
	Class    bool   `json:"_callable_class"`
}

// Link is an edge.
type Link struct {
	Source string `json:"source"`
	Target string `json:"target"`
	// Older files keep the direction of an undirected link in these.
	TrueSource string `json:"_src"`
	TrueTarget string `json:"_tgt"`

	Kind      string   `json:"relation"`
	Line      Line     `json:"source_location"`
	Certainty string   `json:"confidence"`
	Score     *float64 `json:"confidence_score"`
}

// Line counts from 1, and is 0 for a location that is not a line.
type Line int

// UnmarshalJSON reads "L16". A model may have written anything else there.
func (l *Line) UnmarshalJSON(data []byte) error {
	if _, err := fmt.Sscanf(string(data), `"L%d`, l); err != nil || *l < 0 {
		*l = 0
	}
	return nil
}

// Decode parses a graph, with or without clustering.
func Decode(data []byte) (Graph, error) {
	var file struct {
		Graph
		Edges []Link `json:"edges"`
	}
	if err := json.Unmarshal([]byte(settings.Text(data)), &file); err != nil {
		return Graph{}, err
	}
	if len(file.Nodes) == 0 {
		return Graph{}, errors.New("it has no nodes")
	}
	if file.Links == nil {
		file.Links = file.Edges
	}
	for i, link := range file.Links {
		file.Links[i].Source, file.Links[i].Target = cmp.Or(link.TrueSource, link.Source), cmp.Or(link.TrueTarget, link.Target)
	}
	return file.Graph, nil
}

// Name is the label without the marks of a function, as in "total()", or a method, as in ".add()".
func (n Node) Name() string {
	if name, ok := strings.CutSuffix(n.Label, "()"); ok && n.FileType == "code" {
		return strings.TrimPrefix(name, ".")
	}
	return n.Label
}

// Kind is the nearest kind of symbol.
func (n Node) Kind() record.SymbolKind {
	switch called := strings.HasSuffix(n.Label, "()"); {
	case n.FileType != "code":
		return record.KindSection
	case called && strings.HasPrefix(n.Label, "."):
		return record.KindMethod
	case called:
		return record.KindFunction
	case n.Class:
		return record.KindClass
	}
	return record.KindVariable
}

// Relation is empty for a link that only says what contains what.
func (l Link) Relation() record.Relation {
	switch l.Kind {
	case "contains", "method", "defines":
		return ""
	case "calls", "instantiates":
		return record.Calls
	case "imports", "imports_from", "re_exports":
		return record.Imports
	case "inherits", "extends", "mixes_in", "embeds":
		return record.Inherits
	case "implements":
		return record.Implements
	}
	return record.References
}

// Confidence is the link's score, or the one that its certainty stands for.
func (l Link) Confidence() float64 {
	switch {
	case l.Score != nil:
		return min(max(*l.Score, 0), 1)
	case l.Certainty == "INFERRED":
		return 0.5
	case l.Certainty == "AMBIGUOUS":
		return 0.2
	}
	return 1
}
