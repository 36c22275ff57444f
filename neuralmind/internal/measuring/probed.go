package measuring

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/schema/record"
)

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

func reciprocalRank(rank int) float64 {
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
		v.PerQuery = append(v.PerQuery, probeResult{s.ID, s.Files, s.Gold, s.Cutoffs, command.Round(reciprocalRank(s.Rank), 4), s.Rank > 0})
		if s.Rank == 0 && len(s.Gold) > 0 {
			v.BlindSpots = append(v.BlindSpots, blindSpot{s.ID, s.Label, s.Gold[0], s.Line, s.Text, s.Source, s.First})
		}
	}
	v.BlindTotal = len(v.BlindSpots)
	return v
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
