package risk

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"neuralmind/schema/record"
)

const (
	maxReasons = 3
	// faint is the points below which evidence is not worth telling beside other evidence.
	faint = 0.12
)

// assess returns every unchanged file that some hit gives a reason for, likeliest first.
func (m model) assess(changes []record.Change, hits []record.Hit) []record.Risk {
	byFile := map[string][]record.Hit{}
	for _, hit := range hits {
		byFile[hit.Path] = append(byFile[hit.Path], hit)
	}
	for _, change := range changes {
		delete(byFile, change.Path)
		delete(byFile, change.OldPath)
	}
	var risks []record.Risk
	for path, evidence := range byFile {
		risk := record.Risk{Path: path, Signals: strongest(evidence), Reasons: m.reasons(evidence)}
		if len(risk.Reasons) > 0 {
			risk.Likelihood = m.likelihood(risk.Signals)
			risks = append(risks, risk)
		}
	}
	slices.SortFunc(risks, func(a, b record.Risk) int {
		return cmp.Or(cmp.Compare(b.Likelihood, a.Likelihood), cmp.Compare(a.Path, b.Path))
	})
	return risks
}

func strongest(evidence []record.Hit) record.Signals {
	signals := record.Signals{}
	for _, hit := range evidence {
		for name, value := range hit.Signals {
			signals[name] = max(signals[name], value)
		}
	}
	return signals
}

func (m model) likelihood(signals record.Signals) float64 {
	const digits = 1e4
	return math.Round(digits/(1+math.Exp(-m.Bias-m.points(signals)))) / digits
}

func (m model) points(signals record.Signals) float64 {
	sum := 0.0
	for _, name := range slices.Sorted(maps.Keys(signals)) {
		sum += m.weight(name) * signals[name]
	}
	return sum
}

// reasons picks from the weightiest hits. Two hits of one kind tell of two changed files, and the
// second is left out, so that each kind of evidence gets its say. That a file is busy is the last resort.
func (m model) reasons(evidence []record.Hit) []string {
	worth := func(hit record.Hit) float64 {
		if hit.Signals[record.SignalLately] > 0 {
			return 0
		}
		return m.points(hit.Signals)
	}
	slices.SortStableFunc(evidence, func(a, b record.Hit) int { return cmp.Compare(worth(b), worth(a)) })
	var reasons []string
	told := map[string]bool{}
	for _, hit := range evidence {
		kind := strings.Join(slices.Sorted(maps.Keys(hit.Signals)), " ")
		for _, reason := range hit.Reasons {
			if !told[kind] && !slices.Contains(reasons, reason) && (len(reasons) == 0 || worth(hit) >= faint) {
				reasons = append(reasons, reason)
			}
		}
		told[kind] = true
	}
	return reasons[:min(len(reasons), maxReasons)]
}
