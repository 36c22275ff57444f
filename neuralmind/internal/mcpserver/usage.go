package mcpserver

import "neuralmind/neuralmind/internal/usage"

const (
	maxQueriesPerDay = 1_000_000
	// maxMetricDays keeps a report within an answer's size.
	maxMetricDays = 31
)

type savings struct {
	Cost          bool   `json:"cost,omitempty" jsonschema:"Also estimate dollars"`
	Model         string `json:"model,omitempty" jsonschema:"The model to price for"`
	QueriesPerDay *int   `json:"queries_per_day,omitempty" jsonschema:"The volume to project to, default 100"`
	common
}

func (a *savings) answer(c *call) (any, error) {
	flags := flag("queries-per-day", a.QueriesPerDay, maxQueriesPerDay)
	if a.Cost {
		flags = append(flags, "--cost", "--model="+a.Model)
	}
	var result passed
	err := c.run(&result, usage.Savings, flags, c.project.Root)
	return result, err
}

type metrics struct {
	Days *int `json:"days,omitempty" jsonschema:"Default 7, at most 31"`
	common
}

func (a *metrics) answer(c *call) (any, error) {
	var result passed
	err := c.run(&result, usage.Metrics, flag("days", a.Days, maxMetricDays), c.project.Root)
	return result, err
}
