package measuring

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"neuralmind/schema/cli"
)

// thresholds are the least scores that pass. The question file has the same, as min_mrr and so on.
type thresholds struct {
	MinMRR  *float64 `long:"min-mrr" value-name:"SHARE" description:"Exit 1 below this MRR"`
	MinHit1 *float64 `long:"min-hit-at-1" value-name:"SHARE" description:"Exit 1 below this hit@1"`
	MinHit5 *float64 `long:"min-hit-at-5" value-name:"SHARE" description:"Exit 1 below this hit@5"`
}

func isShare(x *float64) bool { return x == nil || 0 <= *x && *x <= 1 }

func (t thresholds) checkFlags() error {
	if !isShare(t.MinMRR) || !isShare(t.MinHit1) || !isShare(t.MinHit5) {
		return cli.Usagef("a threshold is a number from 0 to 1, such as 0.8")
	}
	return nil
}

// read takes the top-level keys of a question file. A misspelled threshold is an error, or CI would always pass.
func (t *thresholds) read(keys map[string]yaml.Node) error {
	fields := map[string]**float64{"min_mrr": &t.MinMRR, "min_hit_at_1": &t.MinHit1, "min_hit_at_5": &t.MinHit5}
	for _, key := range slices.Sorted(maps.Keys(keys)) {
		node, name := keys[key], strings.ReplaceAll(strings.ToLower(key), "-", "_")
		field, known := fields[name]
		least, err := strconv.ParseFloat(strings.TrimSpace(node.Value), 64)
		switch {
		case known && err == nil && isShare(&least):
			*field = &least
		case known:
			return fmt.Errorf("line %d: %s must be a number from 0 to 1, such as 0.8", node.Line, key)
		case strings.HasPrefix(name, "min") || strings.HasPrefix(name, "threshold"):
			return fmt.Errorf("line %d: %s is no threshold; use min_mrr, min_hit_at_1 or min_hit_at_5", node.Line, key)
		}
	}
	return nil
}

// unmet describes each score that is too low. A flag overrides the file.
func (t thresholds) unmet(file thresholds, r row) []string {
	failures := []string{}
	check := func(name string, score float64, least *float64) {
		if least != nil && score < *least {
			failures = append(failures, fmt.Sprintf("%s is %v, below %v", name, score, *least))
		}
	}
	check("MRR", r.MRR, cmp.Or(t.MinMRR, file.MinMRR))
	check("hit@1", r.Hit1, cmp.Or(t.MinHit1, file.MinHit1))
	check("hit@5", r.Hit5, cmp.Or(t.MinHit5, file.MinHit5))
	return failures
}
