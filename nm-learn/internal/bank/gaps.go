package bank

import (
	"context"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/tidwall/gjson"

	"neuralmind/schema/audit"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
	"neuralmind/schema/words"
)

// alike is the share of their terms that two questions of one cluster have in common.
const alike = 0.5

type gaps struct {
	Args struct{ Path string } `positional-args:"yes"`
}

// refused is one question, with the words that nothing consumed when it was last asked.
type refused struct {
	question     string
	terms, words []string
	count        int
}

func (c *gaps) Run(ctx context.Context, std cli.IO) error {
	p, err := project.Find(c.Args.Path)
	if err != nil {
		return err
	}
	asks, err := loggedAsks(ctx, p)
	if err != nil {
		return err
	}
	pipe := stream.Begin(std.Out, p)
	for _, wanted := range cluster(stillRefused(asks)) {
		pipe.Emit(wanted)
	}
	return pipe.Close()
}

// loggedAsks returns the details of each ask, oldest first.
func loggedAsks(ctx context.Context, p project.Project) (asks []gjson.Result, err error) {
	snapshot, err := audit.Of(p).Snapshot(ctx)
	if err != nil {
		return nil, err
	}
	for _, name := range snapshot.Files {
		lines, err := snapshot.Lines(name)
		if err != nil {
			return nil, err
		}
		for _, line := range lines {
			if line.Entry.Action == "ask" {
				asks = append(asks, gjson.GetBytes(line.Raw, "details"))
			}
		}
	}
	return asks, nil
}

// stillRefused leaves out the questions that have since found a probe. The most asked come first.
func stillRefused(asks []gjson.Result) []refused {
	open := map[string]refused{}
	for _, ask := range asks {
		question := ask.Get("question").Str
		if ask.Get("probe").Str != "" {
			delete(open, key(question))
		} else if question != "" && ask.Get("refusal").Exists() {
			r := refused{question: question, terms: termsOf(question), count: open[key(question)].count + 1}
			for _, word := range ask.Get("words").Array() {
				r.words = append(r.words, strings.ToLower(word.Str))
			}
			open[key(question)] = r
		}
	}
	var all []refused
	for _, name := range slices.Sorted(maps.Keys(open)) {
		all = append(all, open[name])
	}
	slices.SortStableFunc(all, func(a, b refused) int { return b.count - a.count })
	return all
}

// termsOf returns the words that say what a question is about.
func termsOf(question string) []string {
	terms := strings.FieldsFunc(strings.ToLower(question), func(r rune) bool { return !unicode.IsLetter(r) && r != ':' })
	terms = slices.DeleteFunc(terms, func(word string) bool {
		return words.IsStop(word) || strings.Contains(word, ":") || word == "many" || word == "much"
	})
	slices.Sort(terms)
	return slices.Compact(terms)
}

func shared(a, b []string) []string {
	return slices.DeleteFunc(append([]string{}, a...), func(term string) bool {
		return !slices.ContainsFunc(b, func(other string) bool { return words.Stem(term) == words.Stem(other) })
	})
}

func resemble(a, b []string) bool {
	both := len(shared(a, b))
	return both > 0 && float64(both) >= alike*float64(len(a)+len(b)-both)
}

// belongsWith goes by the unconsumed words where both have some, since those are what a new probe must take.
func (r refused) belongsWith(other refused) bool {
	if len(r.words) > 0 && len(other.words) > 0 {
		return resemble(r.words, other.words)
	}
	return resemble(r.terms, other.terms)
}

// cluster compares each question with the first of each cluster, so that clusters do not creep.
func cluster(all []refused) (clusters []record.Wanted) {
	var firsts []refused
	for _, r := range all {
		i := slices.IndexFunc(firsts, r.belongsWith)
		if i < 0 {
			i, firsts = len(firsts), append(firsts, r)
			clusters = append(clusters, record.Wanted{Terms: r.terms, Words: map[string]int{}})
		}
		c := &clusters[i]
		c.Count, c.Terms, c.Questions = c.Count+r.count, shared(c.Terms, r.terms), append(c.Questions, r.question)
		for _, word := range r.words {
			c.Words[word] += r.count
		}
	}
	slices.SortStableFunc(clusters, func(a, b record.Wanted) int { return b.Count - a.Count })
	return clusters
}
