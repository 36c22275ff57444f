package finding

import (
	"context"
	"slices"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/indexing"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/record"
	"neuralmind/schema/settings"
)

const (
	promptHits = "8"
	// promptEnd is how much of each end of a long prompt is searched for. The
	// request is at one of them, and so are a trace's message and innermost frames.
	promptEnd = 3000
)

// Memory is the stages by which the memory takes part in a prompt's block. Each may be empty.
type Memory struct{ AfterSearch, AfterRank, AfterRender []pipeline.Stage }

// Prompt returns the context that an agent is handed with a prompt, with its hits
// and notes. It is empty unless the prompt is about this project or one of its notes.
func Prompt(ctx context.Context, s *command.Session, text string, memory Memory) (command.Records, error) {
	text = strings.TrimSpace(strings.ToValidUTF8(bothEnds(text), ""))
	if text == "" {
		return nil, nil
	}
	reader := indexing.Reader{VectorsFlag: indexing.DefaultVectors()}
	floor := s.Setting(settings.MinSimilarity)
	return reader.Read(ctx, s, pipeline.Pipeline{
		Input: s.Request(record.Query{Text: text}),
		Stages: slices.Concat(reader.QueryEmbedder(), []pipeline.Stage{pipeline.Index.With("search")}, memory.AfterSearch, []pipeline.Stage{
			pipeline.Select.With("gate").If(floor.Given(), "--min-similarity="+floor.Text),
			pipeline.Select.With("rank", "--top", promptHits, "--spread", "1"),
		}, memory.AfterRank, []pipeline.Stage{pipeline.Index.With("get"), pipeline.Select.With("render", "--view", "prompt")}, memory.AfterRender),
	})
}

func bothEnds(text string) string {
	if len(text) <= 2*promptEnd {
		return text
	}
	return text[:promptEnd] + "\n" + text[len(text)-promptEnd:]
}
