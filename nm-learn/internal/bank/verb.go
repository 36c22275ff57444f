// Package bank is "nm-learn bank", which keeps exact answers right: the golden
// and trap banks, the candidates for them, and what the refusals have to teach.
package bank

import (
	"context"
	"fmt"

	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// Verb declares the stages.
var Verb = cli.Verb{
	Name:    "bank",
	Summary: "Keep the questions whose answers, or refusals, are known",
	Example: "nm-learn bank list",
	Verbs: []cli.Verb{{
		Name: "list", Usage: "[PATH]", Summary: "List the golden and trap banks", Details: `Produces: "expectation" records.`,
		Example: "nm-learn bank list --candidates", New: func() cli.Command { return new(list) },
	}, {
		Name: "add", Summary: "Put expectations into their banks",
		Details: `Consumes and produces: "expectation" records. One replaces an entry that asks the same. A candidate is masked.`,
		Example: `echo '{"type":"expectation","bank":"traps","question":"orders on Mars"}' | nm-learn bank add`, New: func() cli.Command { return new(add) },
	}, {
		Name: "check", Summary: "Compare expectations with what came of them",
		Details: `Consumes: each "expectation", followed by its "answer" or "refusal". Produces: each with its outcome.
A candidate that is proven moves to its bank.`,
		Example: "nm-learn bank check < asked.ndjson", New: func() cli.Command { return new(check) },
	}, {
		Name: "gaps", Usage: "[PATH]", Summary: "Cluster the refusals in the audit log", Details: `Produces: "wanted" records, the most asked first.`,
		Example: "nm-learn bank gaps", New: func() cli.Command { return new(gaps) },
	}, {
		Name: "scrub", Summary: "Mask secrets and personal data in the candidates, and count those in the audit log",
		Details: `Produces: an "exposure" for each. Passes the rest on.`,
		Example: "nm-learn bank list | nm-learn bank scrub --dry-run", New: func() cli.Command { return new(scrub) },
	}},
}

type list struct {
	Candidates bool                  `long:"candidates" description:"List the candidates instead"`
	Args       struct{ Path string } `positional-args:"yes"`
}

func (c *list) Run(_ context.Context, std cli.IO) error {
	p, err := project.Find(c.Args.Path)
	if err != nil {
		return err
	}
	banks := []string{record.BankGolden, record.BankTraps}
	if c.Candidates {
		banks = []string{record.BankCandidates}
	}
	pipe := stream.Begin(std.Out, p)
	for _, bank := range banks {
		f, err := open(p, bank)
		if err != nil {
			return err
		}
		for _, e := range f.entries {
			pipe.Emit(e)
		}
	}
	return pipe.Close()
}

type add struct{}

func (*add) Run(ctx context.Context, std cli.IO) error {
	pipe, p, err := stream.OpenProject(std.In, std.Out)
	if err != nil {
		return err
	}
	var given []record.Expectation
	err = pipe.Each(func(line stream.Line) error {
		if line.Type == record.TypeExpectation {
			return stream.Collect(line, &given)
		}
		pipe.Pass(line)
		return nil
	})
	if err != nil {
		return err
	}
	unlock, err := lock(ctx, p)
	if err != nil {
		return err
	}
	defer unlock()
	for _, e := range given {
		if e.Bank == record.BankCandidates {
			mask(&e)
		}
		if err := store(p, e); err != nil {
			return err
		}
		pipe.Emit(e)
	}
	return pipe.Close()
}

// opposites are the banks that cannot hold the same question.
var opposites = map[string]string{record.BankGolden: record.BankTraps, record.BankTraps: record.BankGolden, record.BankCandidates: ""}

func store(p project.Project, e record.Expectation) error {
	opposite, known := opposites[e.Bank]
	if !known || key(e.Question) == "" {
		return cli.Usagef("an expectation needs a question, and a bank that is golden, traps or candidates")
	}
	if opposite != "" {
		other, err := open(p, opposite)
		if err != nil {
			return err
		}
		if other.find(e) >= 0 {
			return fmt.Errorf("%s expects the opposite of that question; take it out of there first", other.path)
		}
	}
	f, err := open(p, e.Bank)
	if err == nil {
		err = f.put(e)
	}
	if err != nil {
		return err
	}
	return f.save()
}
