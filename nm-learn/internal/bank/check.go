package bank

import (
	"context"
	"fmt"

	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/redact"
	"neuralmind/schema/stream"
)

// trial is an expectation and what came of its question.
type trial struct {
	record.Expectation
	answer  *record.Answer
	refusal *record.Refusal
	// unconfirmed is set when the answer has only its probe, which a bank never confirms.
	unconfirmed bool
}

type check struct{}

func (*check) Run(ctx context.Context, std cli.IO) error {
	pipe, p, err := stream.OpenProject(std.In, std.Out)
	if err != nil {
		return err
	}
	trials, err := readTrials(pipe)
	if err != nil {
		return err
	}
	for _, t := range trials {
		if t.Bank == record.BankCandidates {
			if err := t.promote(ctx, p); err != nil {
				return err
			}
		} else if t.Outcome, t.Reason = record.ExpectationPassed, t.fault(); t.Reason != "" {
			t.Outcome = record.ExpectationFailed
		}
		pipe.Emit(t.Expectation)
	}
	return pipe.Close()
}

func readTrials(pipe *stream.Pipe) (trials []*trial, err error) {
	current := new(trial)
	err = pipe.Each(func(line stream.Line) error {
		switch line.Type {
		case record.TypeExpectation:
			current = new(trial)
			trials = append(trials, current)
			return stream.Apply(line, func(e record.Expectation) error { current.Expectation = e; return nil })
		case record.TypeAnswer:
			current.answer, err = record.ExactAnswer(line.Raw)
			return err
		case record.TypeConfirmation:
			return stream.Apply(line, func(held record.Confirmation) error {
				current.answer, current.unconfirmed = &record.Answer{Probe: held.Probe}, true
				return nil
			})
		case record.TypeRefusal:
			return stream.Apply(line, func(r record.Refusal) error { current.refusal = &r; return nil })
		}
		pipe.Pass(line)
		return nil
	})
	return trials, err
}

// declined is false for a refusal that says nothing of the question, since a probe was chosen and did not run.
func (t *trial) declined() bool {
	return t.refusal != nil && t.refusal.Code != "broken"
}

// fault says how the expectation was not met, or is empty.
func (t *trial) fault() string {
	switch trap := t.Bank == record.BankTraps; {
	case trap && t.declined():
		return ""
	case t.refusal != nil:
		return "it got no answer: " + t.refusal.Reason
	case t.answer == nil:
		return "it was not asked"
	case trap:
		return "it was answered, by " + t.answer.Probe
	case t.Probe != "" && t.Probe != t.answer.Probe:
		return fmt.Sprintf("it went to %s, not to %s", t.answer.Probe, t.Probe)
	case t.unconfirmed && (t.Value != "" || t.Rows != nil):
		return "its probe needs confirming, so only the probe can be expected"
	}
	return difference(t.Expectation, *t.answer)
}

// proven returns the entry that a candidate has earned, or why it has not.
func (t *trial) proven() (entry record.Expectation, obstacle string) {
	entry = t.Expectation
	entry.Verdict = ""
	switch {
	case redact.IsMasked(t.Question):
		return entry, "its question held personal data, and cannot be asked as it is kept"
	case t.Verdict == "invalid" && t.declined():
		entry.Bank = record.BankTraps
	case t.Verdict == "invalid":
		return entry, "it is not refused yet; mend the menu"
	case t.answer == nil:
		return entry, "it is not answered yet; add a probe or a trigger"
	default:
		entry.Bank, entry.Probe = record.BankGolden, t.answer.Probe
	}
	return entry, ""
}

func (t *trial) promote(ctx context.Context, p project.Project) error {
	entry, obstacle := t.proven()
	if t.Outcome, t.Reason = record.ExpectationHeld, obstacle; obstacle != "" {
		return nil
	}
	unlock, err := lock(ctx, p)
	if err != nil {
		return err
	}
	defer unlock()
	bank, err := open(p, entry.Bank)
	if err != nil {
		return err
	}
	if bank.find(entry) < 0 { // an entry that is there may have a receipt
		if err := store(p, entry); err != nil {
			t.Reason = err.Error()
			return nil
		}
	}
	candidates, err := open(p, record.BankCandidates)
	if err != nil {
		return err
	}
	candidates.remove(entry)
	t.Expectation, t.Outcome = entry, record.ExpectationPromoted
	return candidates.save()
}
