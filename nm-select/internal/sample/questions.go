package sample

import (
	"slices"
	"strings"

	"neuralmind/schema/record"
	"neuralmind/schema/words"
)

const (
	// A doc comment with fewer telling terms describes nothing.
	minProbeTerms = 2
	minDraftTerms = 4
	maxDraftWords = 20
)

func trial(s record.Symbol, text, source string) record.Trial {
	return record.Trial{ID: s.ID, Text: text, Gold: []string{s.Path}, Label: s.Label(), Line: s.Lines.First(), Source: source}
}

func (c *code) probes(undocumented bool) (trials []record.Trial) {
	for _, s := range c.symbols {
		switch text := description(s); {
		case undocumented && (s.Doc != "" || !s.Kind.IsCallable()):
		case len(tellingTerms(text)) >= minProbeTerms:
			trials = append(trials, trial(s, text, record.SourceDoc))
		case len(words.Parts(s.Qualified)) > 0:
			trials = append(trials, trial(s, strings.Join(words.Parts(s.Qualified), " "), record.SourceName))
		}
	}
	return trials
}

// drafts asks about the code that the rest depends on most. A description that
// two files share has no one answer, and one that quotes code gives it away.
func (c *code) drafts() (trials []record.Trial) {
	owner, shared := map[string]string{}, map[string]bool{}
	for _, s := range c.symbols {
		text := description(s)
		shared[text] = shared[text] || owner[text] != "" && owner[text] != s.Path
		owner[text] = s.Path
	}
	slices.SortStableFunc(c.symbols, func(a, b record.Symbol) int { return c.worth(b) - c.worth(a) })
	asked := map[string]bool{}
	for _, s := range c.symbols {
		if text := description(s); !asked[s.Path] && !shared[text] && isPlainProse(text, s.Name) {
			trials, asked[s.Path] = append(trials, trial(s, asQuestion(text), record.SourceDoc)), true
		}
	}
	return trials
}

// worth puts functions in use before types, whose comments seldom say what happens.
func (c *code) worth(s record.Symbol) int {
	if s.Kind.IsCallable() {
		return c.uses[s.ID]
	}
	return min(1, c.uses[s.ID])
}

// asQuestion rewords the usual openings of an English doc comment, and leaves any other as it is.
func asQuestion(text string) string {
	isArticle := func(word string) bool { return word == "a" || word == "an" || word == "the" }
	first, rest, _ := strings.Cut(text, " ")
	second, _, _ := strings.Cut(rest, " ")
	switch first = strings.ToLower(first); {
	case isArticle(first):
		return "Where is " + first + " " + rest + "?"
	case words.IsStop(first):
	case strings.HasSuffix(first, "s") && !strings.HasSuffix(first, "ss") && second != "for" && second != "of":
		return "What " + first + " " + rest + "?"
	case isArticle(second):
		return "Where do we " + first + " " + rest + "?"
	}
	return text
}

func isPlainProse(text, name string) bool {
	return len(tellingTerms(text)) >= minDraftTerms && len(strings.Fields(text)) <= maxDraftWords &&
		!strings.ContainsAny(text, "`_:=<>[]{}@|") && !strings.Contains(strings.ToLower(text), "deprecated") &&
		(len(words.Parts(name)) == 1 || !strings.Contains(text, name))
}

// description is the first sentence of the doc comment, without the name that may open it.
func description(s record.Symbol) string {
	text, _, _ := strings.Cut(strings.NewReplacer("e.g. ", "such as ", "i.e. ", "that is ").Replace(s.Doc), ". ")
	if rest, named := strings.CutPrefix(text, s.Name+" "); named {
		text = strings.TrimPrefix(rest, "is ")
	}
	return strings.TrimRight(text, ".。 ")
}

func tellingTerms(text string) (terms []string) {
	for _, part := range words.Parts(text) {
		if !words.IsStop(part) {
			terms = append(terms, words.PartTerms(part)...)
		}
	}
	return terms
}
