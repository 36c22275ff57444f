package mcpserver

import (
	"neuralmind/neuralmind/internal/configuring"
	"neuralmind/neuralmind/internal/facts"
	"neuralmind/neuralmind/internal/storage"
	"neuralmind/schema/cli"
)

const maxFacts = 200

// inProject runs a command that takes --project, with the flags that have a value, and passes its JSON on.
func (c *call) inProject(verb cli.Verb, values map[string]string, flags []string, words ...string) (any, error) {
	for name, value := range values {
		if value != "" {
			flags = append(flags, "--"+name+"="+value)
		}
	}
	var result passed
	err := c.run(&result, verb, append(flags, "--project="+c.project.Root), words...)
	return result, err
}

type addFact struct {
	Subject    string `json:"subject"`
	Predicate  string `json:"predicate"`
	Object     string `json:"object"`
	OccurredAt string `json:"occurred_at,omitempty" jsonschema:"When it was so: a year, a month, a day or a time"`
	Proof      string `json:"proof,omitempty" jsonschema:"How it is known"`
	common
}

func (a *addFact) answer(c *call) (any, error) {
	return c.inProject(facts.Add, map[string]string{"occurred-at": a.OccurredAt, "proof": a.Proof}, nil, a.Subject, a.Predicate, a.Object)
}

type factNames struct {
	Subject   string `json:"subject,omitempty"`
	Predicate string `json:"predicate,omitempty"`
	Object    string `json:"object,omitempty"`
}

func (a factNames) values() map[string]string {
	return map[string]string{"subject": a.Subject, "predicate": a.Predicate, "object": a.Object}
}

type factTimes struct {
	AsOf   string `json:"as_of,omitempty" jsonschema:"What was believed then; a date means its end"`
	After  string `json:"occurred_after,omitempty"`
	Before string `json:"occurred_before,omitempty"`
	All    bool   `json:"all,omitempty" jsonschema:"Include invalidated facts"`
	Limit  int    `json:"limit,omitempty" jsonschema:"Default 50"`
}

func (a factTimes) flags() []string {
	flags := []string{"--as-of=" + a.AsOf, "--occurred-after=" + a.After, "--occurred-before=" + a.Before}
	if a.All {
		flags = append(flags, "--all")
	}
	if a.Limit != 0 {
		flags = append(flags, flag("limit", &a.Limit, maxFacts)...)
	}
	return flags
}

type queryFacts struct {
	Query string `json:"query,omitempty" jsonschema:"A question, or words"`
	factNames
	factTimes
	common
}

func (a *queryFacts) answer(c *call) (any, error) {
	return c.inProject(facts.Query, a.values(), a.flags(), a.Query)
}

type invalidateFacts struct {
	ID string `json:"id,omitempty"`
	factNames
	common
}

func (a *invalidateFacts) answer(c *call) (any, error) {
	return c.inProject(facts.Invalidate, a.values(), []string{"--id=" + a.ID})
}

type factNeighbors struct {
	Entity    string `json:"entity"`
	Depth     *int   `json:"depth,omitempty" jsonschema:"Hops, default 1"`
	Direction string `json:"direction,omitempty" jsonschema:"out, in or both"`
	factTimes
	common
}

func (a *factNeighbors) answer(c *call) (any, error) {
	return c.inProject(facts.Neighbors, map[string]string{"direction": a.Direction}, append(a.flags(), flag("depth", a.Depth, maxDepth)...), a.Entity)
}

type config struct {
	Key string `json:"key,omitempty" jsonschema:"One setting; without it, all"`
	common
}

func (a *config) answer(c *call) (any, error) {
	if a.Key == "" {
		return c.inProject(configuring.Show, nil, nil)
	}
	return c.inProject(configuring.Get, nil, nil, a.Key)
}

type dataLocations struct{ common }

func (*dataLocations) answer(c *call) (any, error) {
	var result passed
	err := c.run(&result, storage.Locations, nil, c.project.Root)
	return result, err
}
