package note

import (
	"cmp"
	"math"
	"slices"

	"neuralmind/nm-learn/internal/memory"
	"neuralmind/nm-learn/internal/spell"
	"neuralmind/schema/record"
)

// Mode says what a question is compared by.
type Mode string

// The modes. Without a vector of the notes' model, Both is Words.
const (
	Both    Mode = "both"
	Words   Mode = "words"
	Vectors Mode = "vectors"
)

const (
	// DefaultLimit is how many notes are recalled unless a limit is given.
	DefaultLimit = 5
	// spare is how many notes beyond the limit are read, since a tie or a conflict may lift one.
	spare = 20
)

// What each signal adds to a score. They were fitted on five of LoCoMo's ten conversations.
const (
	ownWordsWeight    = 0.8
	nearWordsWeight   = 4.8
	ownCosineWeight   = 4
	nearCosineWeight  = 4
	periodWeight      = 3.2
	turnLengthWeight  = 0.9
	turnSpeakerWeight = 2.35
	turnTimeWeight    = 2.5
	// tieWeight is the most that recency, or confidence, adds.
	tieWeight = 0.04
)

// A note answers a question if it has enough of its words, or of its meaning, or some of both.
const (
	someCoverage, enoughCoverage = 0.2, 0.6
	someCosine, enoughCosine     = 0.2, 0.3
	// trailing is the share of the best score below which a note is left out.
	trailing = 0.35
)

// Question is what to recall. Its zero Mode is [Both].
type Question struct {
	record.Query
	Filter
	Mode Mode
}

// candidate is a note that may answer a question. Until it is read, its row has only a number.
type candidate struct {
	row
	vector quantised
	score  float64
	// turn marks a turn of a dialogue, and answers a note whose own evidence is enough.
	turn, answers bool
}

// search is one question being answered.
type search struct {
	Store
	Question
	all     table
	allowed []bool
	talk    dialogues
	words   wordScores
	// vector is the question's, if it is used, and cosines are those that were computed.
	vector  quantised
	cosines map[int]float64
}

// Recall returns the notes that answer a question, the best first, each with its
// Score, Similarity and Coverage. A question about something else recalls nothing.
func (s Store) Recall(q Question) ([]record.Note, error) {
	q.Limit = cmp.Or(q.Limit, DefaultLimit)
	all, err := s.table()
	if err != nil || all.len() == 0 {
		return nil, err
	}
	q.Limit = min(q.Limit, all.len())
	f := &search{Store: s, Question: q, all: all, allowed: all.allowed(q.Filter), talk: all.dialogues()}
	found, err := f.candidates()
	if err != nil || !slices.ContainsFunc(found, func(c candidate) bool { return c.answers }) {
		return nil, err
	}
	sortByScore(found)
	if found, err = s.read(found[:min(len(found), q.Limit+spare)]); err != nil {
		return nil, err
	}
	breakTies(found)
	sortByScore(found)
	preferNewer(found, q.Text)
	return f.results(found), nil
}

// candidates scores the best notes by words together with the nearest by vector.
func (f *search) candidates() (found []candidate, err error) {
	if f.words, err = f.scoreWords(f.Text, f.all, f.allowed, f.talk); err != nil {
		return nil, err
	}
	var numbers []int
	if f.Mode != Vectors {
		numbers = best(f.words.near, max(shortlist/2, f.Limit+spare))
	}
	numbers, vectors, err := f.addNearest(numbers)
	cues := readCues(f.Text)
	for _, number := range numbers {
		c := candidate{row: row{number: number}, vector: vectors[number], turn: f.talk[number] != 0}
		c.Coverage, c.Similarity = float64(f.words.coverage[number]), f.cosines[number]
		c.score, c.answers = f.match(c)+f.circumstances(c, cues), f.suffices(c, cues)
		found = append(found, c)
	}
	return found, err
}

func (f *search) addNearest(numbers []int) (_ []int, vectors map[int]quantised, err error) {
	if len(f.Vector) == 0 || f.Mode == Words {
		return numbers, nil, nil
	}
	if model, err := memory.Meta(f.tx, modelKey); err != nil || model != f.Model {
		return numbers, nil, err
	}
	f.vector, f.cosines = quantise(f.Vector), map[int]float64{}
	near, err := f.nearest(f.vector, f.all, f.allowed)
	if err != nil {
		return nil, nil, err
	}
	numbers = slices.Compact(slices.Sorted(slices.Values(append(numbers, near...))))
	vectors, err = f.vectors(numbers)
	for number, vector := range vectors {
		f.cosines[number] = f.vector.cosine(vector)
	}
	return numbers, vectors, err
}

// match scores a note's words and meaning. A turn shares in those of the turns around it.
func (f *search) match(c candidate) (score float64) {
	if f.Mode != Vectors {
		score = float64(ownWordsWeight*f.words.own[c.number]+nearWordsWeight*f.words.near[c.number]) / f.words.unit
	}
	if f.vector == nil {
		return score
	}
	own := max(0, c.Similarity)
	if c.vector == nil {
		own = enoughCoverage * c.Coverage // about what its vector will give
	}
	near := own
	for other := c.number - turnsBefore; other <= c.number+turnsAfter; other++ {
		if f.talk.together(c.number, other) {
			near = max(near, f.cosines[other])
		}
	}
	return score + ownCosineWeight*own + nearCosineWeight*near
}

// circumstances scores when a note was written and, of a turn, who spoke and how much.
func (f *search) circumstances(c candidate, q cues) (score float64) {
	t := f.all.of(c.number)
	if q.period.holds(t.created()) {
		score += periodWeight
	}
	if !c.turn {
		return score
	}
	if slices.Contains(q.speakers, t.speaker()) {
		score += turnSpeakerWeight
	}
	if q.asksWhen && t.has(timed) {
		score += turnTimeWeight
	}
	return score + turnLengthWeight*min(1, math.Log((1+t.length())/(1+f.words.meanLength)))
}

func (f *search) suffices(c candidate, q cues) bool {
	if c.vector == nil {
		// A speaker's name is too common to add coverage, yet shows that the question is about the dialogue.
		return c.Coverage >= someCoverage || c.turn && c.Coverage >= someCoverage/2 && slices.Contains(q.speakers, f.all.of(c.number).speaker())
	}
	return c.Similarity >= enoughCosine || f.Mode != Vectors && (c.Coverage >= enoughCoverage || c.Coverage >= someCoverage && c.Similarity >= someCosine)
}

func sortByScore(found []candidate) {
	slices.SortFunc(found, func(a, b candidate) int { return cmp.Or(cmp.Compare(b.score, a.score), b.number-a.number) })
}

// read fills in the candidates' notes.
func (s Store) read(found []candidate) ([]candidate, error) {
	numbers, places := make([]int, len(found)), map[int]*candidate{}
	for i, c := range found {
		numbers[i], places[c.number] = c.number, &found[i]
	}
	rows, err := s.numbered(numbers)
	for _, r := range rows {
		c := places[r.number]
		r.Coverage, r.Similarity = c.Coverage, c.Similarity
		c.row = r
	}
	return found, err
}

// breakTies counts age from the newest candidate, so that a ranking does not change by itself.
func breakTies(found []candidate) {
	const halfDays = 30
	newest := slices.MaxFunc(found, func(a, b candidate) int { return a.compareAge(b.row) }).created
	for i, c := range found {
		days := newest.Sub(c.created).Hours() / 24
		found[i].score += tieWeight * (c.Confidence + halfDays/(halfDays+days))
	}
}

func (f *search) results(found []candidate) (notes []record.Note) {
	perfect, top := float64(ownWordsWeight+nearWordsWeight), 0.0
	if f.vector != nil {
		perfect += ownCosineWeight + nearCosineWeight
	}
	for _, c := range found {
		if len(notes) < f.Limit && (c.answers || c.turn) && c.score > trailing*top {
			top = max(top, c.score)
			c.Score, c.Similarity, c.Coverage = spell.Round(1-math.Exp(-2*c.score/perfect), 4), spell.Round(c.Similarity, 4), spell.Round(c.Coverage, 4)
			notes = append(notes, c.Note)
		}
	}
	return notes
}
