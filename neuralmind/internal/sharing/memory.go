package sharing

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
)

// Memory declares the commands, after those of the family that other packages declare.
func Memory(others ...cli.Verb) cli.Verb {
	family := memory
	family.Verbs = slices.Concat(others, memory.Verbs)
	return family
}

var memory = cli.Verb{
	Name:    "memory",
	Summary: "Inspect, reset and share what was learned",
	Details: `
Learned associations live in namespaces: personal, shared (the team's),
branch:NAME and ephemeral. None of these commands needs an index.`,
	Example: "neuralmind memory publish\nneuralmind memory reset --namespace branch:vat",
	Verbs: []cli.Verb{
		{
			Name: "reset", Usage: "[PATH]", Summary: "Forget one namespace, and keep the others and the index",
			Example: "neuralmind memory reset --namespace branch:vat", New: command.New[reset],
		},
		{
			Name: "export", Usage: "[PATH]", Summary: "Write one namespace as a bundle",
			Example: "neuralmind memory export --namespace personal -o baseline.json", New: command.New[export],
		},
		{
			Name: "import", Usage: "FILE", Summary: "Merge a bundle, or the Python NeuralMind's synapses.db",
			Details: "\nThe larger weight and count stay, so importing twice changes nothing.\nA malformed bundle is rejected whole.",
			Example: "neuralmind memory import baseline.json --namespace shared", New: command.New[importFile],
		},
		{
			Name: "publish", Usage: "[PATH]", Summary: "Add what you learned to the file that your team commits",
			Details: "\nWrites " + project.TeamFile + " from personal, shared and the current branch.\n" +
				"Teammates inherit it at their next build or session. If git left the file in\nconflict, both sides are merged.",
			Example: "neuralmind memory publish && git add " + project.TeamFile, New: command.New[publish],
		},
		{
			Name: "review-list", Usage: "[PATH]", Summary: "List the team's synapses that wait for your decision",
			Example: "neuralmind memory review-list", New: command.New[reviewList],
		},
		{
			Name: "review-approve", Usage: "SOURCE TARGET [PATH]", Summary: "Let a waiting synapse into the shared namespace",
			Example: "neuralmind memory review-approve shop/cart.py shop/tax.py", New: command.New[reviewApprove],
		},
		{
			Name: "review-reject", Usage: "SOURCE TARGET [PATH]", Summary: "Drop a waiting synapse, and inherit it no more",
			Example: "neuralmind memory review-reject shop/cart.py shop/tax.py", New: command.New[reviewReject],
		},
	},
}

type reset struct {
	Namespace string `long:"namespace" value-name:"NAME" required:"yes" description:"personal, shared, ephemeral or branch:NAME"`
	command.WithPath
}

type resetView struct {
	record.Forgotten
	// Activations is the Python NeuralMind's count of a table that this memory does without.
	Activations int `json:"activations"`
}

func (c *reset) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	gone, err := runOne[record.Forgotten](ctx, s, c.Args.Path, "reset", "--", c.Namespace)
	return shown(resetView{Forgotten: gone}, err)
}

func (v resetView) Text(w *strings.Builder) {
	if v.Edges+v.Transitions+v.Lessons == 0 {
		fmt.Fprintf(w, "Nothing to clear in namespace %s; \"neuralmind memory inspect\" lists those in use.\n", v.Namespace)
		return
	}
	fmt.Fprintf(w, "Cleared namespace %s: %s, %s and %s.\n", v.Namespace,
		command.Plural(v.Edges, "edge"), command.Plural(v.Transitions, "transition"), command.Plural(v.Lessons, "learned prompt"))
}

type export struct {
	Namespace string `long:"namespace" value-name:"NAME" description:"The namespace (default: the active one)"`
	Output    string `short:"o" long:"output" value-name:"FILE" description:"Write to this file, and not to standard output"`
	command.WithPath
}

type exportView struct{ bundle record.Bundle }

func (c *export) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	bundle, err := runOne[record.Bundle](ctx, s, c.Args.Path, "export", "--namespace="+c.Namespace, "--output="+c.Output)
	return shown(exportView{bundle}, err)
}

// MarshalJSON gives the bundle itself, unless that went to a file.
func (v exportView) MarshalJSON() ([]byte, error) {
	if v.bundle.Location == "" {
		return []byte(v.bundle.Text), nil
	}
	return json.Marshal(v.bundle)
}

func (v exportView) Text(w *strings.Builder) {
	b := v.bundle
	if w.WriteString(b.Text); b.Location != "" {
		fmt.Fprintf(w, "Exported %s of %s to %s%s.\n", describeCounts(b.Counts.Synapses, b.Counts.Transitions), b.Namespace, b.Location, describeLeftOut(b.LeftOut))
	}
}

type importFile struct {
	Project   string `long:"project-path" also:"project" value-name:"PATH" description:"The project (default: the one around here)"`
	Namespace string `long:"namespace" value-name:"NAME" description:"Where it goes (default: the bundle's own namespace)"`
	command.Common
	Args struct {
		File string `positional-arg-name:"FILE" required:"yes"`
	} `positional-args:"yes"`
}

type importView struct{ record.Merged }

func (c *importFile) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	merged, err := runOne[record.Merged](ctx, s, c.Project, "import", "--namespace="+c.Namespace, "--", c.Args.File)
	return shown(importView{merged}, err)
}

func (v importView) Text(w *strings.Builder) {
	fmt.Fprintf(w, "Imported %s.\n", describeMerge(v.Merged))
}

type publish struct{ command.WithPath }

type publishView struct {
	Path       string              `json:"path"`
	Counts     record.BundleCounts `json:"counts"`
	Hash       string              `json:"content_hash"`
	Changed    bool                `json:"changed"`
	Governance *record.Policy      `json:"governance"`
	LeftOut    record.LeftOut      `json:"left_out"`
	Audited    bool                `json:"audited"`
	resolved   bool
}

func (c *publish) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	b, err := runOne[record.Bundle](ctx, s, c.Args.Path, "publish")
	return shown(publishView{
		Path: b.Location, Counts: b.Counts, Hash: b.Hash, Changed: !b.Unchanged, Governance: b.Governance, LeftOut: b.LeftOut, resolved: b.Resolved,
		Audited: s.LogOutcome(err),
	}, err)
}

func (v publishView) Text(w *strings.Builder) {
	held := describeCounts(v.Counts.Synapses, v.Counts.Transitions) + describeLeftOut(v.LeftOut)
	if v.resolved {
		w.WriteString("Merged both sides of the git conflict.\n")
	}
	if v.Governance != nil {
		fmt.Fprintf(w, "Governance: scope %s, weight threshold %v.\n", v.Governance.Scope, v.Governance.WeightThreshold)
	}
	if !v.Changed {
		fmt.Fprintf(w, "Nothing new to publish: %s has %s.\n", project.TeamFile, held)
		return
	}
	fmt.Fprintf(w, "Published %s.\nCommit %s, and teammates inherit it at their next build or session.\n", held, project.TeamFile)
}
