package score

import (
	"maps"
	"math"
	"slices"

	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// topFew is the cutoff at which two runs are tested against each other.
const topFew = 5

func summarise(pipe *stream.Pipe) error {
	var current, control []record.Scored
	sources := map[string][]record.Scored{}
	err := pipe.Each(func(line stream.Line) error {
		if line.Type != record.TypeScored {
			pipe.Pass(line)
			return nil
		}
		return stream.Apply(line, func(s record.Scored) error {
			if s.Control {
				control = append(control, s)
			} else {
				current, sources[s.Source] = append(current, s), append(sources[s.Source], s)
			}
			return nil
		})
	})
	if err != nil {
		return err
	}
	delete(sources, "")
	for _, source := range slices.Sorted(maps.Keys(sources)) {
		scores := mean(sources[source])
		scores.Source = source
		pipe.Emit(scores)
	}
	pipe.Emit(mean(current))
	if len(control) > 0 {
		pipe.Emit(compare(control, current))
	}
	return pipe.Close()
}

func mean(run []record.Scored) record.Scores {
	m := record.Scores{Questions: len(run), Cutoffs: newCutoffs()}
	var saved float64
	for _, s := range run {
		if s.Rank > 0 {
			m.MRR, m.Found = m.MRR+reciprocal(s), m.Found+1
		}
		if s.Answered {
			m.Answered++
		}
		if s.GrepReached {
			m.GrepReached++
		}
		m.Tokens, m.GrepTokens, saved = m.Tokens+float64(s.Tokens), m.GrepTokens+float64(s.GrepTokens), saved+float64(s.Saved)
		for i, measure := range measures(s.Cutoffs) {
			for k, value := range measure {
				measures(m.Cutoffs)[i][k] += value
			}
		}
	}
	n := float64(len(run))
	for _, measure := range measures(m.Cutoffs) {
		for k, sum := range measure {
			measure[k] = share(sum, n)
		}
	}
	m.GrepRatio = share(m.GrepTokens, m.GrepTokens-saved)
	m.MRR, m.Found, m.Tokens, m.GrepTokens = share(m.MRR, n), share(m.Found, n), share(m.Tokens, n), share(m.GrepTokens, n)
	return m
}

func measures(c record.Cutoffs) []map[string]float64 {
	return []map[string]float64{c.Precision, c.Recall, c.NDCG, c.HitRate}
}

func reciprocal(s record.Scored) float64 {
	if s.Rank == 0 {
		return 0
	}
	return 1 / float64(s.Rank)
}

func compare(control, current []record.Scored) record.Compared {
	byID := map[string]record.Scored{}
	for _, s := range control {
		byID[s.ID] = s
	}
	var c record.Compared
	var before, after []record.Scored
	for _, now := range current {
		then, shared := byID[now.ID]
		if !shared {
			continue
		}
		before, after = append(before, then), append(after, now)
		switch {
		case reciprocal(now) > reciprocal(then):
			c.Better++
		case reciprocal(now) < reciprocal(then):
			c.Worse++
		default:
			c.Same++
		}
		switch {
		case nearTop(now) && !nearTop(then):
			c.Wins++
		case nearTop(then) && !nearTop(now):
			c.Losses++
		}
	}
	c.Control, c.Current, c.PValue = mean(before), mean(after), mcNemar(c.Wins, c.Losses)
	c.Added, c.Dropped = len(current)-len(after), len(control)-len(before)
	return c
}

func nearTop(s record.Scored) bool { return s.Rank > 0 && s.Rank <= topFew }

// mcNemar is the chance that a fair coin splits the changed questions at least so unevenly.
func mcNemar(wins, losses int) float64 {
	n := float64(wins + losses)
	tail, logChance := 0.0, -n*math.Ln2
	for k := range min(wins, losses) + 1 {
		tail += math.Exp(logChance)
		logChance += math.Log((n - float64(k)) / float64(k+1))
	}
	return min(1, 2*tail)
}
