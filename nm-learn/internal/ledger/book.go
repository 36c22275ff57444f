package ledger

import (
	"cmp"
	"database/sql"
	"errors"
	"math"
	"slices"
	"time"

	"neuralmind/nm-learn/internal/memory"
	"neuralmind/schema/record"
)

const (
	day       = 24 * time.Hour
	maxRecent = 5
)

// Book is what was read from the ledgers of one repository or several.
type Book struct {
	// The window is this many days from start.
	start time.Time
	days  int

	sums    []daySum
	timings []timing
	recent  []record.RecentQuery
	links   record.Links
}

type daySum struct {
	day string
	record.Tally
}

type timing struct {
	at     int64
	kind   record.UseKind
	millis float64
}

// NewBook returns an empty book whose window ends with the day of now.
func NewBook(now time.Time, days int) Book {
	return Book{start: now.UTC().Truncate(day).AddDate(0, 0, 1-days), days: days}
}

// Read adds one repository to the book, or nothing if it fails.
func (b *Book) Read(tx *sql.Tx) error {
	since := b.start.UnixMicro()
	sums, sumsErr := memory.Select(tx, func(s *daySum) []any { return append(tallyFields(&s.Tally), &s.day) },
		"SELECT kind, outcome, count, tokens, baseline, hits, micros / 1e3, last_at / 1e6, day FROM use_days")
	timings, timingsErr := memory.Select(tx, func(t *timing) []any { return []any{&t.at, &t.kind, &t.millis} },
		"SELECT at, kind, micros / 1e3 FROM uses WHERE ? AND at >= ?", b.days > 0, since)
	recent, recentErr := memory.Select(tx, func(q *record.RecentQuery) []any { return append(tallyFields(&q.Tally), &q.Text) }, `
		SELECT kind, outcome, 1, tokens, baseline, hits, micros / 1e3, at / 1e6, coalesce((SELECT text FROM questions WHERE identity = uses.identity), '')
		FROM uses WHERE kind = 'query' ORDER BY id DESC LIMIT ?`, maxRecent)
	l := b.links
	linksErr := tx.QueryRow(`SELECT ?2 + count(*) FILTER (WHERE kind = 'edge'), ?3 + count(*) FILTER (WHERE kind = 'edge' AND created_at >= ?1),
		?4 + count(*) FILTER (WHERE kind = 'transition'), ?5 + count(*) FILTER (WHERE kind = 'transition' AND created_at >= ?1) FROM synapses`,
		since, l.Edges, l.EdgesDelta, l.Transitions, l.TransitionsDelta).Scan(&l.Edges, &l.EdgesDelta, &l.Transitions, &l.TransitionsDelta)
	if err := errors.Join(sumsErr, timingsErr, recentErr, linksErr); err != nil {
		return err
	}
	b.sums, b.timings, b.recent, b.links = append(b.sums, sums...), append(b.timings, timings...), append(b.recent, recent...), l
	return nil
}

func tallyFields(t *record.Tally) []any {
	return []any{&t.Kind, &t.Outcome, &t.Count, &t.Tokens, &t.Baseline, &t.Hits, &t.Millis, &t.Last}
}

// Ledger adds up what was read.
func (b *Book) Ledger() record.Ledger {
	slices.SortStableFunc(b.recent, func(x, y record.RecentQuery) int { return cmp.Compare(x.Last, y.Last) })
	l := record.Ledger{Recent: b.recent[max(0, len(b.recent)-maxRecent):], Links: b.links, Latency: map[record.UseKind]record.Latency{}}
	tallies := map[string][]record.Tally{}
	for _, s := range b.sums {
		l.Lifetime, tallies[s.day] = with(l.Lifetime, s.Tally), with(tallies[s.day], s.Tally)
	}
	byDay, byKind := map[string][]float64{}, map[record.UseKind][]float64{}
	for _, t := range b.timings {
		byKind[t.kind] = append(byKind[t.kind], t.millis)
		if date := time.UnixMicro(t.at).UTC().Format(time.DateOnly); t.kind != record.UseBuild {
			byDay[date] = append(byDay[date], t.millis)
		}
	}
	for kind, millis := range byKind {
		l.Latency[kind] = percentiles(millis)
	}
	for i := range b.days {
		date := b.start.AddDate(0, 0, i).Format(time.DateOnly)
		l.Days = append(l.Days, record.LedgerDay{Day: date, Tallies: tallies[date], Latency: percentiles(byDay[date])})
	}
	return l
}

// with adds t to tallies, which are in order of kind and outcome.
func with(tallies []record.Tally, t record.Tally) []record.Tally {
	i, found := slices.BinarySearchFunc(tallies, t, func(x, y record.Tally) int {
		return cmp.Or(cmp.Compare(x.Kind, y.Kind), cmp.Compare(x.Outcome, y.Outcome))
	})
	if !found {
		return slices.Insert(tallies, i, t)
	}
	tallies[i].Add(t)
	return tallies
}

// percentiles goes by nearest rank, so each is a time that was measured.
func percentiles(millis []float64) record.Latency {
	if len(millis) == 0 {
		return record.Latency{}
	}
	slices.Sort(millis)
	at := func(percent int) float64 { return math.Round(millis[(len(millis)*percent-1)/100]*10) / 10 }
	return record.Latency{P50: at(50), P95: at(95), P99: at(99)}
}
