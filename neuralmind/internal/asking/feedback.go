package asking

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

type feedback struct {
	Verdict    string `long:"verdict" value-name:"bad|invalid" description:"bad: it deserves a better answer; invalid: it deserves none"`
	Correction string `long:"correction" value-name:"TEXT" description:"What would have been right"`
	By         string `long:"by" value-name:"WHO" description:"Who says so"`
	Source     string `long:"source" value-name:"NAME" description:"The data source that it was asked of"`
	Apply      bool   `long:"apply" description:"Promote the candidates that are proven"`
	command.Common
	Args struct{ Words []string } `positional-args:"yes"`
}

type candidates struct {
	Candidates []record.Expectation `json:"candidates"`
}

func (c *feedback) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	work := c.add
	if c.Apply {
		work = c.apply
	}
	found, err := work(ctx, s)
	if err != nil {
		return nil, err
	}
	return candidates{found}, nil
}

func (c *feedback) add(ctx context.Context, s *command.Session) ([]record.Expectation, error) {
	path, text := pathAndQuestion(c.Args.Words)
	if text == "" || c.Verdict != "bad" && c.Verdict != "invalid" {
		return nil, cli.Usagef("give a question and --verdict bad or invalid, or --apply")
	}
	if err := s.Open(path); err != nil {
		return nil, err
	}
	both := &exchange{question: text + " " + c.Correction, source: c.Source}
	if err := both.readMenu(ctx, s); err != nil {
		return nil, err
	}
	if sourceLeftOut(s) {
		return nil, errors.New("nothing was kept, since a source cannot be read and its personal values could not be masked; mend that first, or name another with --source")
	}
	return command.RunList[record.Expectation](ctx, s, adding(s, record.Expectation{
		Bank: record.BankCandidates, Question: both.mask(text), Source: c.Source, Verdict: c.Verdict, Correction: both.mask(c.Correction), ReportedBy: c.By,
	}))
}

func (c *feedback) apply(ctx context.Context, s *command.Session) ([]record.Expectation, error) {
	if len(c.Args.Words) > 1 || c.Verdict+c.Correction+c.By+c.Source != "" {
		return nil, cli.Usagef("--apply takes only a PATH; report the question first")
	}
	if err := s.Open(strings.Join(c.Args.Words, "")); err != nil {
		return nil, err
	}
	waiting, err := command.RunList[record.Expectation](ctx, s, pipeline.Of(pipeline.Learn.With("bank", "list", "--candidates", s.Project.Root)))
	if err != nil {
		return nil, err
	}
	return try(ctx, s, waiting)
}

func (c candidates) Text(w *strings.Builder) {
	if len(c.Candidates) == 0 {
		w.WriteString("No candidate waits.\n")
	}
	for _, e := range c.Candidates {
		state := cmp.Or(e.Reason, `a candidate; "neuralmind probes feedback --apply" promotes it once it is proven`)
		switch {
		case e.Outcome == record.ExpectationHeld:
			state = "held: " + state
		case e.Bank == record.BankTraps:
			state = "promoted to the traps"
		case e.Bank == record.BankGolden:
			state = fmt.Sprintf(`promoted to the golden bank, as answered by %s; UNVERIFIED until "neuralmind probes golden --record" gives its value`, e.Probe)
		}
		fmt.Fprintf(w, "%s\n  %s\n", escapeBreaks(e.Question), escapeBreaks(state))
	}
}
