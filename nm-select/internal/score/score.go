// Package score is "nm-select score": how well questions were answered, and at what cost.
package score

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"

	"neuralmind/nm-select/internal/tokens"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// Verb declares the command.
var Verb = cli.Verb{
	Name:    "score",
	Summary: "Measure an answer against the known one, and against grep",
	Details: `
Reads ranked hits and any trial, context and grepped record, and produces one
scored record. It consumes the grepped record. Without a trial, the first hit's
file is taken to be the answer.

With --summary it consumes scored records, and produces a scores record for each
source and a last one for all. If some are marked "control", a compared record follows.`,
	Example: `printf '%s\n' '{"type":"query","text":"retry limit"}' '{"type":"trial","gold":["net.py"]}' |
  nm-index search | nm-select rank | nm-select score | nm-select score --summary`,
	New: func() cli.Command { return new(command) },
}

type command struct {
	Depth   int  `long:"depth" value-name:"N" default:"10" description:"Count a gold file only among this many files"`
	Summary bool `long:"summary" description:"Add up scored records"`
}

// answer is what was said to one question.
type answer struct {
	trial   record.Trial
	hits    []record.Hit
	context record.Context
	grepped record.Grepped
}

func (c *command) Run(_ context.Context, std cli.IO) error {
	if c.Depth < 1 {
		return cli.Usagef("--depth must be at least 1")
	}
	pipe, err := stream.Open(std.In, std.Out)
	if err != nil {
		return err
	}
	if c.Summary {
		return summarise(pipe)
	}
	var a answer
	if err := pipe.Each(func(line stream.Line) error { return a.take(line, pipe) }); err != nil {
		return err
	}
	pipe.Emit(a.score(c.Depth))
	return pipe.Close()
}

func (a *answer) take(line stream.Line, pipe *stream.Pipe) (err error) {
	switch line.Type {
	case record.TypeGrepped:
		a.grepped, err = stream.Decode[record.Grepped](line)
		return err
	case record.TypeTrial:
		a.trial, err = stream.Decode[record.Trial](line)
	case record.TypeContext:
		a.context, err = stream.Decode[record.Context](line)
	case record.TypeHit:
		err = stream.Collect(line, &a.hits)
	}
	pipe.Pass(line)
	return err
}

func (a *answer) score(depth int) record.Scored {
	s := record.Scored{Trial: a.trial, Files: []string{}}
	s.Gold = append([]string{}, s.Gold...)
	if len(a.hits) > 0 {
		first := a.hits[0]
		s.First = fmt.Sprintf("%s:%d %s", first.Path, first.Lines.First(), first.Label)
		if len(s.Gold) == 0 {
			s.Gold = []string{first.Path}
		}
	}
	for i, hit := range a.hits {
		if len(s.Files) < depth && !slices.Contains(s.Files, hit.Path) {
			s.Files = append(s.Files, hit.Path)
		}
		if !slices.Contains(s.Gold, hit.Path) {
			continue
		}
		s.Answered = s.Answered || hit.Shown == record.ShownSource
		if s.SymbolRank == 0 && s.Label != "" && hit.Label == s.Label {
			s.SymbolRank = i + 1
		}
	}
	s.Rank = 1 + slices.IndexFunc(s.Files, func(path string) bool { return slices.Contains(s.Gold, path) })
	s.Cutoffs = cutoffs(s.Files, s.Gold)
	a.addCost(&s)
	return s
}

func (a *answer) addCost(s *record.Scored) {
	s.Tokens, s.GrepFiles, s.GrepReached = a.context.Tokens, len(a.grepped.Read), a.grepped.Reached
	s.GrepTokens = tokens.Count(a.grepped.Listing)
	for _, file := range a.grepped.Read {
		s.GrepTokens += tokens.Count(file.Text)
	}
	if s.Saved = -s.Tokens; s.Answered {
		s.Saved += s.GrepTokens
	}
}

func newCutoffs() record.Cutoffs {
	return record.Cutoffs{Precision: map[string]float64{}, Recall: map[string]float64{}, NDCG: map[string]float64{}, HitRate: map[string]float64{}}
}

func cutoffs(files, gold []string) record.Cutoffs {
	c := newCutoffs()
	for _, k := range []int{1, 3, topFew} {
		var found, gain, ideal float64
		for i := range k {
			worth := 1 / math.Log2(float64(i+2))
			if i < len(gold) {
				ideal += worth
			}
			if i < len(files) && slices.Contains(gold, files[i]) {
				found, gain = found+1, gain+worth
			}
		}
		key := strconv.Itoa(k)
		c.Precision[key], c.Recall[key] = share(found, float64(min(k, len(files)))), share(found, float64(len(gold)))
		c.NDCG[key], c.HitRate[key] = share(gain, ideal), min(found, 1)
	}
	return c
}

// share divides, to four places. A share of nothing is 0.
func share(part, whole float64) float64 {
	if whole == 0 {
		return 0
	}
	return math.Round(part/whole*1e4) / 1e4
}
