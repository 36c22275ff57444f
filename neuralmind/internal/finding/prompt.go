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
	// maxPrompt is how much of a prompt is searched for. The rest is usually pasted material.
	maxPrompt = 4000
)

// Prompt returns the block that an agent is handed with a prompt, which is empty
// unless the prompt is about this project. The given stages see the ranked hits.
func Prompt(ctx context.Context, s *command.Session, text string, afterRank ...pipeline.Stage) (record.Context, []record.Hit, error) {
	text = strings.TrimSpace(strings.ToValidUTF8(text[:min(len(text), maxPrompt)], ""))
	if text == "" {
		return record.Context{}, nil, nil
	}
	reader := indexing.Reader{VectorsFlag: indexing.DefaultVectors()}
	floor := os.Getenv("NEURALMIND_RECALL_MIN_SIMILARITY")
	_, badFloor := strconv.ParseFloat(floor, 64)
	records, err := reader.Read(ctx, s, pipeline.Pipeline{
		Input: s.Request(record.Query{Text: text}),
		Stages: slices.Concat(reader.QueryEmbedder(), []pipeline.Stage{
			pipeline.Index.With("search"),
			pipeline.Learn.With("boost"),
			pipeline.Select.With("gate").If(badFloor == nil, "--min-similarity="+floor),
			pipeline.Select.With("rank", "--top", promptHits, "--spread", "1"),
		}, afterRank, []pipeline.Stage{pipeline.Index.With("get"), pipeline.Select.With("render", "--view", "prompt")}),
	})
	if err != nil {
		return record.Context{}, nil, err
	}
	block, blockErr := command.Last[record.Context](records)
	hits, hitsErr := command.All[record.Hit](records)
	return block, hits, errors.Join(blockErr, hitsErr)
}
