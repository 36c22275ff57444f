package finding

import (
	"slices"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/schema/record"
)

// Relevance tells a later tool, such as a compressor, which spans of an answer matter.
type Relevance struct {
	Version int                      `json:"version"`
	Files   map[string]*relevantFile `json:"files"`
}

type relevantFile struct {
	MaxScore float64        `json:"max_score"`
	Nodes    []relevantNode `json:"nodes"`
}

type relevantNode struct {
	NodeID       string      `json:"node_id"`
	Label        string      `json:"label"`
	Score        float64     `json:"score"`
	SynapseBoost float64     `json:"synapse_boost"`
	Recalled     bool        `json:"recalled"`
	Lines        record.Span `json:"lines"`
}

// workSignals are what "nm-learn boost" makes of past sessions and feedback.
var workSignals = []string{"worked_on", "recalled", "works_with", "rejected"}

// newRelevance takes hits that have their points, best first.
func newRelevance(hits []record.Hit) *Relevance {
	r := &Relevance{Version: 1, Files: map[string]*relevantFile{}}
	for _, h := range hits {
		if r.Files[h.Path] == nil {
			r.Files[h.Path] = &relevantFile{MaxScore: h.Score}
		}
		file := r.Files[h.Path]
		file.Nodes = append(file.Nodes, relevantNode{
			NodeID: h.ID, Label: h.Label, Score: h.Score, SynapseBoost: memoryBoost(h), Recalled: recalled(h), Lines: h.Lines,
		})
	}
	return r
}

func fromMemory(signal string) bool {
	return slices.Contains(workSignals, signal) || strings.HasPrefix(signal, "history_") || strings.HasPrefix(signal, "task_")
}

// memoryBoost is the part of a hit's score that memory's points make up. A bad verdict makes it negative.
func memoryBoost(h record.Hit) float64 {
	var memory, total float64
	for _, signal := range strongestFirst(h.Points) {
		if fromMemory(signal) {
			memory += h.Points[signal]
		}
		if !strings.HasPrefix(signal, "span_") { // those only choose within a file
			total += h.Points[signal]
		}
	}
	if memory == 0 || total <= 0 {
		return 0
	}
	return command.Round(h.Score*memory/total, 3)
}

// recalled reports whether past work, and not only git's history, speaks for a hit.
func recalled(h record.Hit) bool {
	return slices.ContainsFunc(workSignals, func(signal string) bool { return h.Points[signal] > 0 })
}
