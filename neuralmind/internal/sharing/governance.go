package sharing

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"neuralmind/neuralmind/internal/auditing"
	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/licensing"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
)

// Team declares the commands.
var Team = cli.Verb{
	Name:    "team",
	Summary: "Govern what your team's agents share",
	Example: "neuralmind team governance status",
	Verbs:   []cli.Verb{governance, auditing.Team, licensing.TeamLicense, licensing.TeamSeats},
}

var governance = cli.Verb{
	Name:    "governance",
	Summary: "Set the rules for publishing, and withdraw what was shared",
	Details: `
The rules are your own, in tier2.yaml in your configuration folder, and apply once
that file exists. Changes need one of its admin_emails, or "self" while it lists none.`,
	Example: "neuralmind team governance set-scope shared --admin self",
	Verbs: []cli.Verb{
		{Name: "status", Summary: "Print the rules as JSON", Example: "neuralmind team governance status", New: command.New[status]},
		{
			Name: "set-scope", Usage: "personal|shared|both", Summary: "Publish nothing, only the team's memory, or your own too",
			Example: "neuralmind team governance set-scope shared --admin self", New: command.New[setScope],
		},
		{
			Name: "set-weight-threshold", Usage: "WEIGHT", Summary: "Publish no synapse that is weaker than this, from 0 to 1",
			Example: "neuralmind team governance set-weight-threshold 0.3 --admin self", New: command.New[setThreshold],
		},
		{
			Name: "set-governance-enabled", Usage: "true|false", Summary: "Turn the scope and the threshold on or off",
			Example: "neuralmind team governance set-governance-enabled false --admin self", New: command.New[setEnabled],
		},
		{
			Name: "list-shared", Summary: "List the shared synapses, strongest first",
			Example: "neuralmind team governance list-shared --limit 20", New: command.New[listShared],
		},
		{
			Name: "remove-edge", Usage: "SOURCE TARGET", Summary: "Withdraw an association from the whole team",
			Details: "\nTakes two files or node ids, and lists them as retracted in " + project.TeamFile + ".",
			Example: "neuralmind team governance remove-edge shop/cart.py shop/tax.py --admin self", New: command.New[removeEdge],
		},
	},
}

// AdminFlag is the flag of the commands that only an administrator may use.
type AdminFlag struct {
	Admin string `long:"admin" value-name:"EMAIL" description:"Who is acting (default: $NEURALMIND_ACTOR_EMAIL)"`
}

// ActsAs names the actor for the audit log.
func (f AdminFlag) ActsAs() string { return f.Admin }

type rulesView struct {
	record.Governance
	// confirmation is what people are told of a change.
	confirmation string
}

func govern(ctx context.Context, s *command.Session, confirmation string, args ...string) (command.View, error) {
	rules, err := command.RunFor[record.Governance](ctx, s, pipeline.Of(pipeline.Learn.With("governance").And(args...)))
	return shown(rulesView{rules, confirmation}, command.Plainly(err))
}

func (v rulesView) Text(w *strings.Builder) { fmt.Fprintln(w, v.confirmation) }

type status struct{ command.Common }

func (c *status) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	c.JSON = true // scripts written for the Python NeuralMind expect it without the flag
	return govern(ctx, s, "")
}

// setting is the flags of a command that changes one rule.
type setting struct {
	AdminFlag
	command.Common
	Args struct {
		Value string `positional-arg-name:"VALUE" required:"yes"`
	} `positional-args:"yes"`
}

type (
	setScope     setting
	setThreshold setting
	setEnabled   setting
)

func (c *setScope) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	scope := c.Args.Value
	if scope != record.ScopePersonal && scope != record.ScopeShared && scope != record.ScopeBoth {
		return nil, cli.Usagef("the scope must be personal, shared or both, not %q", scope)
	}
	return govern(ctx, s, "Publishing scope set to: "+scope, "--scope="+scope, "--admin="+c.Admin)
}

func (c *setThreshold) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	if _, err := strconv.ParseFloat(c.Args.Value, 64); err != nil {
		return nil, cli.Usagef("the weight threshold must be a number such as 0.3, not %q", c.Args.Value)
	}
	return govern(ctx, s, "Weight threshold set to: "+c.Args.Value, "--threshold="+c.Args.Value, "--admin="+c.Admin)
}

func (c *setEnabled) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	switch strings.ToLower(c.Args.Value) {
	case "true", "1", "yes", "on":
		return govern(ctx, s, "Governance enabled", "--enabled=true", "--admin="+c.Admin)
	case "false", "0", "no", "off":
		return govern(ctx, s, "Governance disabled", "--enabled=false", "--admin="+c.Admin)
	}
	return nil, cli.Usagef("say true or false, not %q", c.Args.Value)
}

// ProjectFlag names the project for the commands that take no PATH.
type ProjectFlag struct {
	Project string `long:"project" value-name:"PATH" description:"The project (default: the one around here)"`
}

type listShared struct {
	ProjectFlag
	Limit uint `short:"n" long:"limit" value-name:"N" default:"200" description:"List no more than this; 0 for all"`
	command.Common
}

type sharedView []record.SharedEdge

func (c *listShared) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	edges, err := run[record.SharedEdge](ctx, s, c.Project, "list", fmt.Sprint("--limit=", c.Limit))
	return shown(sharedView(edges), err)
}

func (v sharedView) Text(w *strings.Builder) {
	if len(v) == 0 {
		fmt.Fprintf(w, "No shared memory. It comes from a teammate's %s, at the next build or session.\n", project.TeamFile)
	}
	for _, edge := range v {
		fmt.Fprintf(w, "%.3f  %s  (seen %s)\n", edge.Weight, describeEdge(edge), command.Plural(edge.Count, "time"))
	}
}

type removeEdge struct {
	ProjectFlag
	AdminFlag
	command.Common
	Args struct{ Source, Target string } `positional-args:"yes" required:"yes"`
}

type removedView struct {
	Source     string `json:"source"`
	Target     string `json:"target"`
	FromStore  int    `json:"removed_from_store"`
	FromBundle int    `json:"removed_from_bundle"`
}

func (c *removeEdge) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	gone, err := runOne[record.Forgotten](ctx, s, c.Project, "retract", "--admin="+c.Admin, "--", c.Args.Source, c.Args.Target)
	return shown(removedView{c.Args.Source, c.Args.Target, gone.Edges + gone.Transitions, gone.Published}, err)
}

func (v removedView) Text(w *strings.Builder) {
	fmt.Fprintf(w, "Retracted %s <-> %s: %d removed from shared memory, %d from the team's file.\n", v.Source, v.Target, v.FromStore, v.FromBundle)
	fmt.Fprintf(w, "Commit %s, and teammates drop it at their next build or session.\n", project.TeamFile)
}
