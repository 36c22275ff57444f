// Package grep is "nm-index grep": the baseline that token savings are measured against.
package grep

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"math"
	"slices"
	"strings"

	"neuralmind/nm-index/internal/segment"
	"neuralmind/nm-index/internal/store"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
	"neuralmind/schema/words"
)

// Every limit makes the baseline cheaper, so savings are understated rather than overstated.
const (
	maxWords  = 3
	maxListed = 100
	maxRead   = 10
	// maxLines and maxBytes are about what an agent's read tool returns at once.
	maxLines = 2000
	maxBytes = 100_000
)

// Verb declares the command.
var Verb = cli.Verb{
	Name:    "grep",
	Summary: "Show what answering a query with grep and reading would take",
	Details: `
Reads a query, and passes everything on. Produces one grepped record: the files
that hold any of the query's three rarest words, best first, and the text of
each until the answer's file is reached (ten files at most, 2,000 lines of each).
The answer's file is a gold file of a trial record, or else that of the first hit.`,
	Example: `echo '{"type":"query","text":"retry limit"}' | nm-index search | nm-select rank |
  nm-index get | nm-select render | nm-index grep | nm-select score`,
	New: func() cli.Command { return new(command) },
}

type command struct{}

func (*command) Run(_ context.Context, std cli.IO) error {
	pipe, err := stream.Open(std.In, std.Out)
	if err != nil {
		return err
	}
	var query record.Query
	var trial record.Trial
	var first record.Hit
	err = pipe.Each(func(line stream.Line) (err error) {
		switch pipe.Pass(line); {
		case line.Type == record.TypeQuery:
			query, err = stream.Decode[record.Query](line)
		case line.Type == record.TypeTrial:
			trial, err = stream.Decode[record.Trial](line)
		case line.Type == record.TypeHit && first.Path == "":
			first, err = stream.Decode[record.Hit](line)
		}
		return err
	})
	if err != nil {
		return err
	}
	if query.Text == "" {
		return errors.New(`the input must hold a query, such as {"type":"query","text":"your question"}`)
	}
	if len(trial.Gold) == 0 {
		trial.Gold = []string{first.Path}
	}
	return store.Read(pipe, 0, func(snapshot *store.Snapshot) error {
		pipe.Emit(grep(snapshot, query.Text, trial.Gold))
		return pipe.Close()
	})
}

// word is a word of the question, and how often each file has it.
type word struct {
	text   string
	counts map[store.File]int
}

func grep(snapshot *store.Snapshot, question string, answers []string) record.Grepped {
	result := record.Grepped{Words: []string{}, Read: []record.Reading{}}
	telling := tellingWords(snapshot, question)
	for _, w := range telling {
		result.Words = append(result.Words, w.text)
	}
	files := bestFirst(telling, snapshot.Content.Count())
	for _, file := range files[:min(len(files), maxListed)] {
		result.Listing += file.Path() + "\n"
		if !result.Reached && len(result.Read) < maxRead {
			result.Read = append(result.Read, read(file))
			result.Reached = slices.Contains(answers, file.Path())
		}
	}
	return result
}

// tellingWords returns the rarest words and names of the question that some file holds, in any inflection.
func tellingWords(snapshot *store.Snapshot, question string) []word {
	var found []word
	seen := map[string]bool{}
	for identifier := range words.Identifiers(question) {
		terms := words.Terms(identifier)
		if len(terms) == 0 || words.IsStop(strings.ToLower(identifier)) {
			continue
		}
		whole := terms[len(terms)-1]
		if counts := occurrences(snapshot, whole); !seen[whole] && len(counts) > 0 {
			found, seen[whole] = append(found, word{identifier, counts}), true
		}
	}
	slices.SortStableFunc(found, func(a, b word) int { return len(a.counts) - len(b.counts) })
	return found[:min(len(found), maxWords)]
}

func occurrences(snapshot *store.Snapshot, term string) map[store.File]int {
	counts := map[store.File]int{}
	for _, layer := range snapshot.Content {
		for piece, count := range layer.Lookup(segment.FieldText, term).All() {
			if file := layer.Chunks()[layer.Pieces()[piece].Chunk].File; layer.Live(file) {
				counts[store.File{Layer: layer, Number: file}] += count
			}
		}
	}
	return counts
}

// bestFirst orders files as a careful reader of grep's output would: by rare words, many
// matches and a telling path, and with the project's own code before tests and documents.
func bestFirst(telling []word, total int) []store.File {
	points := map[store.File]float64{}
	for _, w := range telling {
		rarity := math.Log(1 + float64(total)/float64(len(w.counts)))
		for file, count := range w.counts {
			points[file] += rarity * float64(count) / float64(count+1)
			if strings.Contains(strings.ToLower(file.Path()), strings.ToLower(w.text)) {
				points[file] += rarity / 2
			}
		}
	}
	for file := range points {
		if head := file.Layer.Head(file.Number); head.Role != "" || head.Kind != record.FileCode {
			points[file] /= 2
		}
	}
	return slices.SortedFunc(maps.Keys(points), func(a, b store.File) int {
		return cmp.Or(cmp.Compare(points[b], points[a]), strings.Compare(a.Path(), b.Path()))
	})
}

func read(file store.File) record.Reading {
	text := file.Layer.Text(file.Number, record.Span{1, min(maxLines, file.Layer.Head(file.Number).LineCount)})
	return record.Reading{Path: file.Path(), Text: strings.ToValidUTF8(text[:min(len(text), maxBytes)], "")}
}
