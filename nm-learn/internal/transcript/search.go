package transcript

import (
	"cmp"
	"maps"
	"math"
	"math/bits"
	"slices"
	"strings"

	"neuralmind/nm-learn/internal/spell"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/words"
)

const (
	// BM25's usual constants.
	saturation, lengthWeight = 1.2, 0.75
	// toolWeight puts what was said before the code and logs that tools printed.
	toolWeight = 0.6
	maxTerms   = 64
	// quoted is how many lines of a chunk a search shows.
	quoted = 3
)

type search struct {
	where
	page
	Limit int      `short:"n" long:"limit" default:"8" value-name:"N" description:"Most passages"`
	In    []string `long:"in" value-name:"ID" description:"Search only this transcript; may be repeated"`
	Args  struct {
		Text string `positional-arg-name:"TEXT" required:"yes"`
	} `positional-args:"yes"`
}

func (c *search) answer(r request) error {
	ranking := newRanking(c.Args.Text)
	if len(ranking.terms) == 0 || c.Limit < 1 {
		return cli.Usagef(`a search needs a word, and a --limit of 1 or more; "transcripts grep" finds punctuation`)
	}
	room, err := c.room()
	if err = cmp.Or(err, r.each(c.In, ranking.gather)); err != nil {
		return err
	}
	matches, seen := ranking.best(), map[string]bool{}
	for at := c.Skip; at < len(matches); at++ {
		var found record.Passage
		err := r.with(nameOf(matches[at].transcript), func(k *kept) (err error) {
			found, err = ranking.quote(k, matches[at])
			return err
		})
		switch {
		case err != nil:
			r.emit(record.Diagnostic{Code: "unreadable_transcript", Reason: err.Error()})
		case seen[found.Text]: // chunks that overlap, as when a file was read twice
		case len(seen) == c.Limit || !room.take(found):
			r.emit(record.Rest{Left: len(matches) - at, Skip: at})
			return nil
		default:
			seen[found.Text] = true
			r.emit(found)
		}
	}
	return nil
}

// ranking is BM25 over the chunks of any number of transcripts.
type ranking struct {
	vocabulary vocabulary
	terms      []uint32
	// holders counts, for each term, the chunks that hold it.
	holders        []int
	chunks, length int
	matches        []match
}

type match struct {
	chunk
	transcript string
	// held has a bit for each term, and times a count for each bit that is set.
	held  uint64
	times []uint16
	score float64
}

func newRanking(question string) *ranking {
	all := slices.Collect(words.Identifiers(question))
	telling := slices.DeleteFunc(slices.Clone(all), func(word string) bool { return words.IsStop(strings.ToLower(word)) })
	if len(telling) == 0 {
		telling = all
	}
	r := &ranking{vocabulary: vocabulary{}}
	for term := range r.vocabulary.terms(strings.Join(telling, " ")) {
		if len(r.terms) < maxTerms && !slices.Contains(r.terms, term) {
			r.terms, r.holders = append(r.terms, term), append(r.holders, 0)
		}
	}
	return r
}

func (r *ranking) gather(k *kept) error {
	indexes, err := k.indexes()
	for _, x := range indexes {
		r.chunks += x.size()
		for i := range x.size() {
			r.length += x.chunk(i).terms
		}
		found := map[int]match{}
		for t, term := range r.terms {
			for i, times := range x.holding(term) {
				r.holders[t]++
				found[i] = match{held: found[i].held | 1<<t, times: append(found[i].times, uint16(times))}
			}
		}
		for _, i := range slices.Sorted(maps.Keys(found)) {
			r.matches = append(r.matches, match{chunk: x.chunk(i), transcript: k.Transcript.ID, held: found[i].held, times: found[i].times})
		}
	}
	return err
}

// rarities weighs each term.
func (r *ranking) rarities() (each []float64, total float64) {
	for _, holders := range r.holders {
		rarity := math.Log(1 + (float64(r.chunks-holders)+0.5)/(float64(holders)+0.5))
		each, total = append(each, rarity), total+rarity
	}
	return each, total
}

// best sorts the matches, with scores between 0 and 1. Of chunks with the same text, that of the transcript saved last stays.
func (r *ranking) best() []match {
	rarity, total := r.rarities()
	seen := map[chunk]bool{}
	r.matches = slices.DeleteFunc(r.matches, func(m match) bool {
		m.line = 0
		again := seen[m.chunk]
		seen[m.chunk] = true
		return again
	})
	for i := range r.matches {
		m := &r.matches[i]
		damping := saturation * (1 - lengthWeight + lengthWeight*float64(m.terms)*float64(r.chunks)/float64(r.length))
		covered, held := 0.0, m.held
		for _, times := range m.times {
			t := bits.TrailingZeros64(held)
			m.score += rarity[t] / total * float64(times) / (float64(times) + damping)
			covered, held = covered+rarity[t]/total, held&(held-1)
		}
		if m.score = math.Sqrt(m.score * covered); !m.speech {
			m.score *= math.Sqrt(toolWeight)
		}
	}
	slices.SortStableFunc(r.matches, func(a, b match) int { return cmp.Compare(b.score, a.score) })
	return r.matches
}

// quote returns the few lines of a match that hold the most of the question.
func (r *ranking) quote(k *kept, m match) (found record.Passage, err error) {
	rarity, _ := r.rarities()
	err = k.turns(m.line, func(turn record.Turn) bool {
		lines := split(turn.Text)[m.line-turn.Line:][:m.lines]
		best := -1.0
		for start := range max(1, len(lines)-quoted+1) {
			window := lines[start:min(len(lines), start+quoted)]
			held, weight := slices.Collect(r.vocabulary.terms(strings.Join(window, ""))), 0.0
			for t, term := range r.terms {
				if slices.Contains(held, term) {
					weight += rarity[t]
				}
			}
			if weight > best {
				best, found = weight, k.passage(turn, m.line+start, window)
			}
		}
		return false
	})
	found.Score = spell.Round(m.score, 3)
	return found, err
}
