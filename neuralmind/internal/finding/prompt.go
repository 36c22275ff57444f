package finding

import (
	"context"
	"errors"
	"os"
	"slices"
	"strconv"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/indexing"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/record"
)

const (
	promptHits = "8"
	// promptEnd is how much of each end of a long prompt is searched for. The
	// request is at one of them, and so are a trace's message and innermost frames.
	promptEnd = 3000
)

// Memory is the stages by which the memory takes part in a prompt's block. Each may be empty.
type Memory struct{ AfterSearch, AfterRank, AfterRender []pipeline.Stage }

// Prompt returns the block that an agent is handed with a prompt, which is empty
// unless the prompt is about this project.
func Prompt(ctx context.Context, s *command.Session, text string, memory Memory) (record.Context, []record.Hit, error) {
	text = strings.TrimSpace(strings.ToValidUTF8(bothEnds(text), ""))
	if text == "" {
		return record.Context{}, nil, nil
	}
	reader := indexing.Reader{VectorsFlag: indexing.DefaultVectors()}
	floor := os.Getenv("NEURALMIND_RECALL_MIN_SIMILARITY")
	_, badFloor := strconv.ParseFloat(floor, 64)
	records, err := reader.Read(ctx, s, pipeline.Pipeline{
		Input: s.Request(record.Query{Text: text}),
		Stages: slices.Concat(reader.QueryEmbedder(), []pipeline.Stage{pipeline.Index.With("search")}, memory.AfterSearch, []pipeline.Stage{
			pipeline.Select.With("gate").If(badFloor == nil, "--min-similarity="+floor),
			pipeline.Select.With("rank", "--top", promptHits, "--spread", "1"),
		}, memory.AfterRank, []pipeline.Stage{pipeline.Index.With("get"), pipeline.Select.With("render", "--view", "prompt")}, memory.AfterRender),
	})
	if err != nil {
		return record.Context{}, nil, err
	}
	block, blockErr := command.Last[record.Context](records)
	hits, hitsErr := command.All[record.Hit](records)
	return block, hits, errors.Join(blockErr, hitsErr)
}

func bothEnds(text string) string {
	if len(text) <= 2*promptEnd {
		return text
	}
	return text[:promptEnd] + "\n" + text[len(text)-promptEnd:]
}
