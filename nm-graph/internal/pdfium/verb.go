// Package pdfium is "nm-pdf pages". It runs PDFium as WebAssembly, with no
// files, no network and bounded memory.
package pdfium

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"

	library "github.com/klippa-app/go-pdfium"
	failures "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"

	"neuralmind/nm-graph/internal/pdf/exit"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// memoryPages is 1 GiB, in WebAssembly's pages.
const memoryPages = 1 << 14

// Verb declares the command.
var Verb = cli.Verb{
	Name:    "pages",
	Summary: "Turn the PDF on standard input into pages of text",
	Details: `
Produces a page record for each page, with the bookmarks that it is under.
Exits 3 if the file needs a password, and 4 if it is damaged or is no PDF.`,
	Example: `nm-pdf pages < guide.pdf | jq -r 'select(.number == 12).text'`,
	New:     func() cli.Command { return new(command) },
}

type command struct{}

func (*command) Run(ctx context.Context, std cli.IO) error {
	data, err := io.ReadAll(std.In)
	if err != nil {
		return err
	}
	reader, err := start(ctx)
	if err != nil {
		return fmt.Errorf("cannot start PDFium: %w", err)
	}
	pages, err := read(reader, data)
	switch {
	case errors.Is(err, failures.ErrPassword), errors.Is(err, failures.ErrSecurity):
		return cli.Exitf(exit.Encrypted, "the PDF is encrypted; save a copy without its password")
	case err != nil:
		return cli.Exitf(exit.Damaged, "the input is damaged, or is no PDF (%v)", err)
	}
	pipe := stream.Begin(std.Out, project.Project{})
	for _, page := range pages {
		pipe.Emit(page)
	}
	return pipe.Close()
}

func start(ctx context.Context) (library.Pdfium, error) {
	config := wazero.NewRuntimeConfig().WithMemoryLimitPages(memoryPages).
		WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling)
	// Compiling takes seconds. Without a cache folder, it is done on every run.
	if cache, err := wazero.NewCompilationCacheWithDir(filepath.Join(project.UserCacheDir(), "pdf-reader")); err == nil {
		config = config.WithCompilationCache(cache)
	}
	pool, err := webassembly.Init(webassembly.Config{
		MaxIdle: 1, MaxTotal: 1, RuntimeConfig: config, FSConfig: wazero.NewFSConfig(), Stdout: io.Discard, Stderr: io.Discard,
	})
	if err != nil {
		return nil, err
	}
	return pool.GetInstanceWithContext(ctx)
}

func read(reader library.Pdfium, data []byte) ([]record.Page, error) {
	opened, err := reader.OpenDocument(&requests.OpenDocument{File: &data})
	if err != nil {
		return nil, err
	}
	count, err := reader.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: opened.Document})
	if err != nil {
		return nil, err
	}
	var pages []record.Page
	for i := range count.PageCount {
		page := requests.Page{ByIndex: &requests.PageByIndex{Document: opened.Document, Index: i}}
		found, err := reader.GetPageText(&requests.GetPageText{Page: page})
		if err != nil {
			return nil, fmt.Errorf("page %d: %w", i+1, err)
		}
		pages = append(pages, record.Page{Number: i + 1, Text: found.Text})
	}
	tidy(pages)
	// The text is of use even if the bookmarks are broken.
	if found, err := reader.GetBookmarks(&requests.GetBookmarks{Document: opened.Document}); err == nil {
		label(pages, found.Bookmarks)
	}
	return pages, nil
}
