package finding

import (
	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
)

// measured gives the commands that measure retrieval the very stages that users run.
// They write nothing to the memory, and take a query that has its vector already.
func measured() asking {
	var a asking
	a.Vectors, a.NoLearn = "off", true
	return a
}

// AnswerStages are those of "query".
func AnswerStages(s *command.Session, budget int) ([]pipeline.Stage, error) {
	render, err := renderStage("answer", budget)
	a := measured()
	p := a.find(s, "", min(maxQueryHits, max(minQueryHits, budget/tokensPerHit)), "--spread", querySpread, "--floor", queryFloor)
	return append(p.Stages, render), err
}

// ListStages are those of "search".
func ListStages(s *command.Session, n int) []pipeline.Stage {
	a := measured()
	return a.find(s, "", min(n, maxResults), "--spread", searchSpread).Stages
}
