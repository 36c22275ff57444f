// Package usage holds the commands that report how a project is used: "savings", "cost", "metrics" and "activity".
package usage

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/record"
	"neuralmind/schema/settings"
)

func ledgerStage(naive bool) pipeline.Stage {
	return pipeline.Learn.With("ledger").If(naive, "--naive-50k")
}

func daysFlag(days int) string { return fmt.Sprint("--days=", days) }

// readLedger also returns all records, for what the later stages add.
func readLedger(ctx context.Context, s *command.Session, path string, stages ...pipeline.Stage) (record.Ledger, command.Records, error) {
	if err := s.Open(path); err != nil {
		return record.Ledger{}, nil, err
	}
	stages[0] = stages[0].And(s.Project.Root)
	records, err := s.Run(ctx, pipeline.Of(stages...))
	ledger, decodeErr := command.Last[record.Ledger](records)
	reportPause(s)
	return ledger, records, cmp.Or(command.Plainly(err), decodeErr)
}

// reportPause says so if nothing new is being recorded.
func reportPause(s *command.Session) {
	if setting, stops := settings.StopsLearning(s.Project); stops {
		s.Report(record.Diagnostic{Code: "memory", Reason: "questions are not being counted, because of " + setting.String()})
	}
}

type tallies []record.Tally

// of adds up one kind of use, with any outcome unless some are named.
func (t tallies) of(kind record.UseKind, outcomes ...record.Ending) record.Tally {
	return tallies(slices.DeleteFunc(slices.Clone(t), func(one record.Tally) bool {
		return one.Kind != kind || len(outcomes) > 0 && !slices.Contains(outcomes, one.Outcome)
	})).sum()
}

func (t tallies) sum() (sum record.Tally) {
	for _, one := range t {
		sum.Add(one)
	}
	return sum
}

// per divides and rounds. With nothing to divide by, it is 0.
func per[N int | float64](total N, count, places int) float64 {
	if count == 0 {
		return 0
	}
	return command.Round(float64(total)/float64(count), places)
}

// signed is [command.Count] for a number that may be below zero.
func signed(n int) string {
	if n < 0 {
		return "-" + command.Count(-n)
	}
	return command.Count(n)
}
