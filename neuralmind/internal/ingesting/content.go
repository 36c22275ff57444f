package ingesting

import (
	"context"
	"fmt"
	"strconv"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/settings"
)

// Content declares the command.
var Content = cli.Verb{
	Name:    "ingest-content",
	Usage:   "SOURCE",
	Summary: "Ingest a book's chapters, with a chunk size and a time limit",
	Details: `
Does what "ingest" does, to the same list. Exits 1 if a file cannot be read or
time runs out, and 2 if the overlap is not less than the chunk size.`,
	Example: "neuralmind ingest-content book/chapters --project-path book\nneuralmind ingest-content chapters --dry-run",
	New:     command.New[content],
}

type content struct {
	ContentOnly bool     `long:"content-only" description:"In a project with no index, leave the code for the first question or build"`
	ChunkSize   *int     `long:"chunk-size" value-name:"BYTES" description:"The size of chunk to aim for, in whole lines (750, or $NEURALMIND_CHUNK_SIZE)"`
	Overlap     int      `long:"overlap" value-name:"BYTES" description:"No effect: an answer shows the text around a chunk"`
	Timeout     *float64 `long:"timeout" value-name:"SECONDS" description:"Stop between files after this long, keeping what was read ($NEURALMIND_INGEST_TIMEOUT)"`
	Verbose     bool     `short:"v" long:"verbose" description:"List every file"`
	adding
}

type ingestedContent struct {
	*outcome
	ContentOnly bool `json:"content_only"`
	Incremental bool `json:"incremental"`
	ChunkSize   int  `json:"chunk_size"`
	// Overlap and EmbedSeconds are 0: chunks never overlap, and their vectors follow as a build's do.
	Overlap      int     `json:"overlap"`
	EmbedSeconds float64 `json:"embed_time_seconds"`
}

func (c *content) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	location, err := c.open(s)
	if err != nil {
		return nil, err
	}
	size, timeout := flagOr(c.ChunkSize, s.Setting(settings.ChunkSize)), flagOr(c.Timeout, s.Setting(settings.IngestTimeout))
	switch {
	case c.Overlap < 0 || size <= c.Overlap:
		return nil, cli.Usagef("the chunk size (%d) must be more than the overlap (%d), and neither negative; change --chunk-size or --overlap", size, c.Overlap)
	case timeout < 0:
		return nil, cli.Usagef("--timeout must be a number of seconds, or 0 for no limit")
	}
	if c.Overlap > 0 {
		s.Report(record.Diagnostic{
			Code: record.CodeFlagIgnored, Reason: "--overlap has no effect, because an answer shows the text around a chunk", Remedy: "the flag can be left out",
		})
	}
	c.contentOnly, c.verbose = c.ContentOnly, c.Verbose
	stage := addStage.If(fmt.Sprint(size) != settings.ChunkSize.Default, "--chunk-size", fmt.Sprint(size)).If(timeout > 0, "--timeout", fmt.Sprint(timeout))
	o, err := c.add(ctx, s, stage, location)
	if err != nil {
		return nil, err
	}
	return ingestedContent{outcome: o, ContentOnly: c.ContentOnly, Incremental: !c.Force, ChunkSize: size}, o.err()
}

func flagOr[N int | float64](flag *N, setting settings.Value) N {
	if flag != nil {
		return *flag
	}
	number, _ := strconv.ParseFloat(setting.Text, 64) // the setting's kind has checked it
	return N(number)
}
