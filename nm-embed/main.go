// Command nm-embed adds vectors to the records that ask for one.
package main

import (
	"context"

	"neuralmind/nm-embed/internal/complete"
	"neuralmind/nm-embed/internal/embedding"
	"neuralmind/nm-embed/internal/filter"
	"neuralmind/nm-embed/internal/local"
	"neuralmind/nm-embed/internal/openai"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/settings"
	"neuralmind/schema/stream"
)

var tool = cli.Tool{
	Name: "nm-embed",
	Verbs: []cli.Verb{{
		Summary: "Add vectors to the records that ask for one",
		Details: `
Consumes: query records, and any record with "embed":true, that have no vector.
Produces: the same records, with "model" and "vector" for their "text" and "path".
Every other line passes through, in order. Without a model, all lines pass through
and one diagnostic (no_model) says why.

Environment:
  NEURALMIND_ONNX_MODEL_DIR  folder with model.onnx and tokenizer.json, instead of the download
  NEURALMIND_ORT_LIBRARY     ONNX Runtime library, instead of the one beside this program
  NEURALMIND_ORT_THREADS     most texts to embed at once (default: one on each core)
  NEURALMIND_DOWNLOAD=0      never download the model; HF_HUB_OFFLINE=1 does the same
  HF_ENDPOINT                mirror to download the model from
  NEURALMIND_EMBED_URL       server with the OpenAI embeddings API, instead of a local model
  NEURALMIND_EMBED_MODEL, NEURALMIND_EMBED_API_KEY  that server's model and key`,
		Example: `echo '{"type":"query","text":"where are retries limited?"}' | nm-embed`,
		New:     func() cli.Command { return &filterCommand{} },
	}, {
		Name:    "model",
		Summary: "Download the model if need be, check that it works, and describe it",
		Details: `
Consumes: nothing.
Produces: a model record with the name, the folder or URL, and the dimensions.`,
		Example: `nm-embed model | jq 'select(.type == "model")'`,
		New:     func() cli.Command { return &modelCommand{} },
	}, complete.Verb},
}

func main() { tool.Main() }

type filterCommand struct{}

func (filterCommand) Run(ctx context.Context, std cli.IO) error {
	embedder, err := startEmbedder(ctx)
	if err != nil {
		return err
	}
	return filter.Run(ctx, embedder, std.In, std.Out)
}

type modelCommand struct{}

func (modelCommand) Run(ctx context.Context, std cli.IO) error {
	embedder, err := startEmbedder(ctx)
	if err != nil {
		return err
	}
	result, err := embedder.Embed(ctx, []embedding.Text{embedding.Prepare(record.TypeQuery, "", "ready")})
	if err != nil {
		return err
	}
	out := stream.NewWriter(std.Out)
	out.Emit(record.Stream{Version: record.Version})
	out.Emit(result.Model)
	out.Emit(record.End{})
	return out.Flush()
}

func startEmbedder(ctx context.Context) (embedding.Embedder, error) {
	user, err := settings.LoadUser()
	if err != nil {
		return nil, err
	}
	if user.Embedder.URL != "" {
		return openai.New(user.Embedder)
	}
	options, err := local.OptionsFromEnvironment()
	if err != nil {
		return nil, err
	}
	return local.Start(ctx, options), nil
}
