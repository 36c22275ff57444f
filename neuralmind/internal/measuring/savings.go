package measuring

import (
	"fmt"
	"math"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/schema/record"
)

const grepMethod = "grep for the question's three rarest words, then read the matching files, best first, " +
	"until the answer's file (at most 10 files, 2,000 lines each)"

// savings is a run's cost beside that of grep and reading.
type savings struct {
	// Answered counts the contexts that show source from a gold file. The others save nothing.
	Answered    int     `json:"answered"`
	GrepTokens  float64 `json:"avg_grep_tokens"`
	GrepReached int     `json:"grep_reached"`
	GrepRatio   float64 `json:"ratio_vs_grep"`
}

func newSavings(s record.Scores) savings {
	return savings{s.Answered, command.Round(s.GrepTokens, 1), s.GrepReached, command.Round(s.GrepRatio, 2)}
}

func (s savings) write(w *strings.Builder, questions int, context float64, whole int, wholeRatio float64) {
	fmt.Fprintf(w, "  context          %9s tokens a question; shows the answer's source for %d of %d\n", command.Count(int(math.Round(context))), s.Answered, questions)
	fmt.Fprintf(w, "  grep, then read  %9s tokens a question; reaches the answer for %d of %d; %.1fx\n", command.Count(int(math.Round(s.GrepTokens))), s.GrepReached, questions, s.GrepRatio)
	fmt.Fprintf(w, "  whole project    %9s tokens; %.1fx, though no agent reads it all\n", command.Count(whole), wholeRatio)
	fmt.Fprintf(w, "\nBaseline: %s.\nA context without the answer's source saves nothing, and pays for the grep too.\n", grepMethod)
}

// reduction is how many times smaller the contexts are than reading so many tokens
// for each. A context without the answer replaces nothing.
func reduction(tokens int, run ...record.Scored) float64 {
	replaced, spent := 0, 0
	for _, s := range run {
		if spent += s.Tokens; s.Answered {
			replaced += tokens
		}
	}
	return command.Round(float64(replaced)/float64(max(1, spent)), 2)
}
