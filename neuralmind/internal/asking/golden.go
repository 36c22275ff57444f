package asking

import (
	"cmp"
	"context"
	"strings"
	"time"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

type golden struct {
	Receipts bool `long:"receipts" description:"Show who verified each value, and ask nothing"`
	Record   bool `long:"record" description:"Add a question to a bank, and check it"`

	Question   string `long:"question" description:"The question to record"`
	DataSource string `long:"data-source" value-name:"NAME" description:"The data source to ask it of"`
	Probe      string `long:"expect-probe" value-name:"NAME" description:"The probe that must answer it"`
	Value      string `long:"value" description:"What it must come to, as found without NeuralMind"`
	Trap       bool   `long:"expect-refusal" description:"Record it among the traps"`
	By         string `long:"by" value-name:"WHO" description:"Who verified the value"`
	Source     string `long:"source" value-name:"WHAT" description:"What it was verified against"`
	Method     string `long:"method" value-name:"HOW" description:"How it was verified"`
	command.WithPath
}

func (c *golden) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	if err := cmp.Or(c.misuse(), s.Open(c.Args.Path)); err != nil {
		return nil, err
	}
	source := pipeline.Of(pipeline.Learn.With("bank", "list", s.Project.Root))
	if c.Record {
		source = adding(s, c.expectation())
	}
	expected, err := command.RunList[record.Expectation](ctx, s, source)
	if err == nil && !c.Receipts {
		expected, err = try(ctx, s, expected)
	}
	if err != nil {
		return nil, err
	}
	report := newReport(expected)
	if c.Receipts {
		return receipts(report), nil
	}
	if report.Failed > 0 {
		return report, cli.Exit(cli.ExitFailure)
	}
	return report, nil
}

func (c *golden) misuse() error {
	switch receipt := c.By + c.Source + c.Method; {
	case !c.Record && (c.Trap || c.Question+c.DataSource+c.Probe+c.Value+receipt != ""):
		return cli.Usagef("those flags describe a question to record; add --record")
	case !c.Record:
		return nil
	case strings.TrimSpace(c.Question) == "":
		return cli.Usagef("--record needs --question")
	case c.Trap && c.Probe+c.Value != "":
		return cli.Usagef("a refusal has no probe and no value; leave those out")
	case !c.Trap && c.Value == "" && (c.Probe == "" || receipt != ""):
		return cli.Usagef("give the --value that is expected, or --expect-probe alone, or --expect-refusal")
	case receipt != "" && c.By == "":
		return cli.Usagef("say who verified it, with --by")
	}
	return nil
}

func (c *golden) expectation() record.Expectation {
	e := record.Expectation{Bank: record.BankGolden, Question: c.Question, Source: c.DataSource, Probe: c.Probe, Value: c.Value}
	if c.Trap {
		e.Bank = record.BankTraps
	}
	if c.By != "" {
		e.Receipt = &record.Receipt{By: c.By, Date: time.Now().Format(time.DateOnly), Source: c.Source, Method: c.Method}
	}
	return e
}

func adding(s *command.Session, e record.Expectation) pipeline.Pipeline {
	return pipeline.Pipeline{Input: s.Request(e), Stages: []pipeline.Stage{pipeline.Learn.With("bank", "add")}}
}

// try asks each question, and has the outcomes judged. These asks are not logged, or the traps would show as gaps.
func try(ctx context.Context, s *command.Session, expected []record.Expectation) ([]record.Expectation, error) {
	var trials []record.Record
	for i, expectation := range expected {
		e := &exchange{question: expectation.Question, source: expectation.Source}
		if err := e.answer(ctx, s); ctx.Err() != nil {
			return nil, ctx.Err()
		} else if err != nil {
			e.result, e.refusal = nil, record.Refusal{Code: "broken", Reason: err.Error()}
		}
		trials = append(trials, expectation, e.outcome())
		s.Progress.Show(record.Progress{Task: "asking", Done: i + 1, Total: len(expected)})
	}
	return command.RunList[record.Expectation](ctx, s, pipeline.Pipeline{Input: s.Request(trials...), Stages: []pipeline.Stage{pipeline.Learn.With("bank", "check")}})
}
