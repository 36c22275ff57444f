package measuring

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/settings"
)

type comparison struct {
	Shared  int     `json:"shared"`
	Added   int     `json:"added"`
	Dropped int     `json:"dropped"`
	Better  int     `json:"better"`
	Worse   int     `json:"worse"`
	Deltas  []delta `json:"deltas"`
}

type delta struct {
	Metric   string  `json:"metric"`
	Baseline float64 `json:"baseline"`
	Current  float64 `json:"current"`
	Delta    float64 `json:"delta"`
}

func readSavedProbe(file string, into any) error {
	data, err := os.ReadFile(file)
	if err == nil {
		err = json.Unmarshal([]byte(settings.Text(data)), into)
	}
	if err != nil {
		return fmt.Errorf(`%s: %w; save one with "neuralmind probe --json"`, file, err)
	}
	return nil
}

func (c *probe) readBaseline() (control []record.Scored, err error) {
	if c.Baseline == "" {
		return nil, nil
	}
	var saved probed
	switch err := readSavedProbe(c.Baseline, &saved); {
	case err != nil:
		return nil, err
	case len(saved.PerQuery) == 0:
		return nil, fmt.Errorf(`%s holds no probe; save one with "neuralmind probe --json"`, c.Baseline)
	case saved.K != c.K:
		return nil, cli.Usagef("%s was made with --k %d; give the same", c.Baseline, saved.K)
	}
	for _, r := range saved.PerQuery {
		rank := 1 + slices.IndexFunc(r.Ranked, func(path string) bool { return slices.Contains(r.Relevant, path) })
		control = append(control, record.Scored{Trial: record.Trial{ID: r.ID, Gold: r.Relevant}, Files: r.Ranked, Rank: rank, Cutoffs: r.Cutoffs})
	}
	return control, nil
}

func (v *probed) compare(c record.Compared) {
	v.Comparison = &comparison{Shared: c.Current.Questions, Added: c.Added, Dropped: c.Dropped, Better: c.Better, Worse: c.Worse, Deltas: []delta{}}
	if c.Current.Questions == 0 {
		return
	}
	add := func(metric string, then, now float64) {
		v.Deltas = append(v.Deltas, delta{metric, then, now, command.Round(now-then, 4)})
	}
	add("mrr", c.Control.MRR, c.Current.MRR)
	add("answerability", c.Control.Found, c.Current.Found)
	for _, k := range v.Cutoffs {
		key := fmt.Sprint(k)
		add("hit_rate@"+key, c.Control.HitRate[key], c.Current.HitRate[key])
	}
	v.Comparison.Deltas = v.Deltas
}
