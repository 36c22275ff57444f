package sharing

import (
	"context"
	"fmt"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/schema/record"
)

type reviewList struct{ command.WithPath }

type pendingEdge struct {
	record.SharedEdge
	Score float64 `json:"score"`
}

type pendingView struct {
	Pending []pendingEdge `json:"pending"`
	Count   int           `json:"count"`
}

func (c *reviewList) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	edges, err := run[record.SharedEdge](ctx, s, c.Args.Path, "list", "--pending")
	view := pendingView{make([]pendingEdge, len(edges)), len(edges)}
	for i, edge := range edges {
		view.Pending[i] = pendingEdge{edge, edge.Weight}
	}
	return shown(view, err)
}

func (v pendingView) Text(w *strings.Builder) {
	if v.Count == 0 {
		w.WriteString("No edges pending review.\n")
		return
	}
	for _, edge := range v.Pending {
		fmt.Fprintf(w, "%.3f  %s  (%s)\n", edge.Score, describeEdge(edge.SharedEdge), edge.Reason)
	}
	w.WriteString("\nDecide with \"neuralmind memory review-approve SOURCE TARGET\", or review-reject.\n")
}

// decision is the flags of approving and of rejecting.
type decision struct {
	command.Common
	Args struct {
		Source string `positional-arg-name:"SOURCE" required:"yes"`
		Target string `positional-arg-name:"TARGET" required:"yes"`
		Path   string
	} `positional-args:"yes"`
}

type (
	reviewApprove decision
	reviewReject  decision
)

type decisionView struct {
	Approved bool `json:"approved,omitempty"`
	Promoted int  `json:"promoted,omitempty"`
	Rejected bool `json:"rejected,omitempty"`
	edge     record.SharedEdge
}

func (c *reviewApprove) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	edge, err := runOne[record.SharedEdge](ctx, s, c.Args.Path, "approve", "--", c.Args.Source, c.Args.Target)
	return shown(decisionView{Approved: true, Promoted: 1, edge: edge}, err)
}

func (c *reviewReject) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	edge, err := runOne[record.SharedEdge](ctx, s, c.Args.Path, "reject", "--", c.Args.Source, c.Args.Target)
	return shown(decisionView{Rejected: true, edge: edge}, err)
}

func (v decisionView) Text(w *strings.Builder) {
	if v.Approved {
		fmt.Fprintf(w, "Approved %s; it is in the shared namespace.\n", describeEdge(v.edge))
		return
	}
	fmt.Fprintf(w, "Rejected %s; it will not be inherited again.\n", describeEdge(v.edge))
}
