package measuring

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/settings"
)

const (
	// hitsPerFile is enough hits to fill a list of distinct files.
	hitsPerFile = 3
	maxDepth    = 1000
)

// Probe declares the command.
var Probe = cli.Verb{
	Name:    "probe",
	Usage:   "[PATH]",
	Summary: "Check that symbols are found from their own descriptions",
	Details: `
Asks for a sample of symbols by their doc comments, or else the words of their
names, and lists those whose file is not found. Both are in the index, so these
are easy questions: use it to find blind spots and regressions, and "eval" for a
score. Memory and history are left out.`,
	Example: `neuralmind probe --sample-size 100 --json > before.json
neuralmind probe --sample-size 100 --baseline before.json`,
	New: command.New[probe],
}

type probe struct {
	Size     int    `long:"sample-size" value-name:"N" default:"50" description:"How many symbols to ask for; 0 for all"`
	K        int    `long:"k" value-name:"N" default:"10" description:"The file must be among this many"`
	Seed     int    `long:"seed" value-name:"N" description:"Another seed gives another sample"`
	Baseline string `long:"baseline" value-name:"FILE" description:"Compare with the --json of an earlier run"`
	common
}

type probed struct {
	Suite         string             `json:"suite"`
	Questions     int                `json:"n_queries"`
	Cutoffs       []int              `json:"ks"`
	Precision     map[string]float64 `json:"mean_precision"`
	Recall        map[string]float64 `json:"mean_recall"`
	NDCG          map[string]float64 `json:"mean_ndcg"`
	HitRate       map[string]float64 `json:"mean_hit_rate"`
	MRR           float64            `json:"mrr"`
	Answerability float64            `json:"answerability"`
	PerQuery      []probeResult      `json:"per_query"`
	Symbols       int                `json:"index_size"`
	K             int                `json:"k"`
	Seed          int                `json:"seed"`
	Size          int                `json:"sample_size"`
	Vectors       *record.Coverage   `json:"vectors,omitempty"`
	Sources       map[string]int     `json:"query_sources"`
	BySource      []sourceScore      `json:"by_source"`
	BlindSpots    []blindSpot        `json:"blind_spots"`
	BlindTotal    int                `json:"blind_spot_total"`
	Comparison    *comparison        `json:"baseline_comparison,omitempty"`
	Deltas        []delta            `json:"baseline_deltas,omitempty"`

	Diagnostics []record.Diagnostic `json:"diagnostics"`
}

type probeResult struct {
	ID       string   `json:"query_id"`
	Ranked   []string `json:"ranked"`
	Relevant []string `json:"relevant"`
	record.Cutoffs
	Reciprocal float64 `json:"reciprocal_rank"`
	Answerable bool    `json:"answerable"`
}

type sourceScore struct {
	Source        string  `json:"source"`
	Questions     int     `json:"n_queries"`
	MRR           float64 `json:"mrr"`
	Answerability float64 `json:"answerability"`
}

type blindSpot struct {
	ID     string `json:"id"`
	Label  string `json:"label"`
	File   string `json:"source_file"`
	Line   int    `json:"line"`
	Query  string `json:"query"`
	Source string `json:"query_source"`
	First  string `json:"first"`
}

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

func (c *probe) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	if c.K < 1 || c.K > maxDepth || c.Size < 0 {
		return nil, cli.Usagef("--k must be from 1 to %d, and --sample-size at least 0", maxDepth)
	}
	e, err := c.open(s)
	if err != nil {
		return nil, err
	}
	control, err := c.readBaseline()
	if err != nil {
		return nil, err
	}
	all, err := e.sample(ctx, fmt.Sprint("--seed=", c.Seed))
	if err != nil {
		return nil, err
	}
	if len(all) == 0 {
		return nil, errors.New(`the index has no function or type outside tests to ask for; "neuralmind eval" works on any file`)
	}
	runs, err := e.ask(ctx, all[:min(len(all), cmp.Or(c.Size, len(all)))], withoutMemory(e.listing(hitsPerFile*max(c.K, 10), c.K)))
	if err != nil {
		return nil, err
	}
	sum, err := e.summarise(ctx, runs[0], control)
	if err != nil {
		return nil, err
	}
	view := newProbed(runs[0], sum)
	view.Symbols, view.K, view.Seed, view.Vectors, view.Diagnostics = len(all), c.K, c.Seed, e.vectors, s.Diagnostics
	if len(control) > 0 {
		view.compare(sum.compared)
	}
	return view, nil
}

func readJSON(file string, into any) error {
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
	switch err := readJSON(c.Baseline, &saved); {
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

func inverse(rank int) float64 {
	if rank == 0 {
		return 0
	}
	return 1 / float64(rank)
}

func newProbed(run []record.Scored, sum summary) *probed {
	v := &probed{
		Suite: "self-probe", Questions: len(run), Size: len(run), Cutoffs: []int{1, 3, 5}, MRR: sum.MRR, Answerability: sum.Found,
		Precision: sum.Precision, Recall: sum.Recall, NDCG: sum.NDCG, HitRate: sum.HitRate, Sources: map[string]int{}, BlindSpots: []blindSpot{},
	}
	for _, s := range sum.bySource {
		v.Sources[s.Source], v.BySource = s.Questions, append(v.BySource, sourceScore{s.Source, s.Questions, s.MRR, s.Found})
	}
	for _, s := range run {
		v.PerQuery = append(v.PerQuery, probeResult{s.ID, s.Files, s.Gold, s.Cutoffs, command.Round(inverse(s.Rank), 4), s.Rank > 0})
		if s.Rank == 0 && len(s.Gold) > 0 {
			v.BlindSpots = append(v.BlindSpots, blindSpot{s.ID, s.Label, s.Gold[0], s.Line, s.Text, s.Source, s.First})
		}
	}
	v.BlindTotal = len(v.BlindSpots)
	return v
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

func (v *probed) Text(w *strings.Builder) {
	fmt.Fprintf(w, "Asked for %d of %s%s; the file must be in the top %d.\n", v.Size, command.Plural(v.Symbols, "symbol"), byWords(v.Vectors), v.K)
	asked := map[string]string{"": "all", record.SourceDoc: "by doc comment", record.SourceName: "by name"}
	for _, s := range append(slices.Clone(v.BySource), sourceScore{"", v.Size, v.MRR, v.Answerability}) {
		fmt.Fprintf(w, "  %-15s %5d asked · answerability %3.0f%% · MRR %.3f\n", asked[s.Source], s.Questions, 100*s.Answerability, s.MRR)
	}
	fmt.Fprintf(w, "  recall@1/3/5    %.3f / %.3f / %.3f\n", v.Recall["1"], v.Recall["3"], v.Recall["5"])
	w.WriteString("Comments and names are themselves indexed, so these questions are easy. \"neuralmind eval\" asks real ones.\n")
	if c := v.Comparison; c != nil {
		fmt.Fprintf(w, "\nAgainst the baseline: %d shared (%d better, %d worse), %d added, %d dropped\n", c.Shared, c.Better, c.Worse, c.Added, c.Dropped)
		writeSome(w, c.Deltas, func(d delta) string {
			return fmt.Sprintf("%-14s %.3f → %.3f (%+.3f)", d.Metric, d.Baseline, d.Current, d.Delta)
		})
	}
	fmt.Fprintf(w, "\n%s\n", command.Plural(v.BlindTotal, "blind spot"))
	writeSome(w, v.BlindSpots, func(b blindSpot) string {
		return fmt.Sprintf("%s:%d %s\n    asked %q; first was %s", b.File, b.Line, b.Label, b.Query, cmp.Or(b.First, "nothing"))
	})
}
