// Package pdf turns a PDF into lines of text with a section for each page. The
// reading is done by nm-pdf, and its result is kept until the file changes.
package pdf

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"time"

	"neuralmind/nm-graph/internal/classify"
	"neuralmind/nm-graph/internal/pdf/exit"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

const (
	// MaxSize is the largest PDF that is read, in bytes.
	MaxSize  = 100 << 20
	patience = 2 * time.Minute
)

// The causes for leaving a PDF out.
var (
	TooLarge  = &classify.Skip{Reason: "oversized PDF", Remedy: "split it, as with qpdf --split-pages=200; the limit is 100 MiB, and 16 MiB of text"}
	scanned   = &classify.Skip{Reason: "PDF without text", Remedy: "it may be a scan: run OCR on it, as with ocrmypdf, and ingest the result"}
	encrypted = &classify.Skip{Reason: "encrypted PDF", Remedy: "save a copy without the password, as with qpdf --decrypt, and ingest that"}
	damaged   = &classify.Skip{Reason: "damaged PDF", Remedy: "check that it is a PDF and opens in a viewer, and save it again"}
	tooSlow   = &classify.Skip{Reason: "PDF not read in two minutes", Remedy: "split it, or ingest it again with --force"}
	noReader  = &classify.Skip{Reason: "PDF reader failed", Remedy: `check that "nm-pdf pages" is installed beside nm-graph and reads it, then ingest it with --force`}
)

// turn keeps to one reader at a time, which bounds memory and compiles PDFium only once.
var turn sync.Mutex

// pagesOf runs nm-pdf.
func pagesOf(ctx context.Context, data []byte) ([]record.Page, *classify.Skip) {
	turn.Lock()
	defer turn.Unlock()
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	out, err := runReader(ctx, data)
	failure, _ := errors.AsType[*exec.ExitError](err)
	switch {
	case err == nil:
	case ctx.Err() != nil:
		return nil, tooSlow
	case failure != nil && failure.ExitCode() == exit.Encrypted:
		return nil, encrypted
	case failure != nil && failure.ExitCode() == exit.Damaged:
		return nil, damaged
	default:
		return nil, noReader
	}
	pages, err := decodePages(out)
	if err != nil {
		return nil, noReader
	}
	return pages, nil
}

func runReader(ctx context.Context, data []byte) ([]byte, error) {
	self, err := os.Executable()
	if err == nil {
		self, err = filepath.EvalSymlinks(self)
	}
	if err != nil {
		return nil, err
	}
	reader := exec.CommandContext(ctx, filepath.Join(filepath.Dir(self), "nm-pdf"), "pages")
	reader.Stdin = bytes.NewReader(data)
	return reader.Output()
}

func decodePages(out []byte) (pages []record.Page, err error) {
	pipe, err := stream.Open(bytes.NewReader(out), io.Discard)
	if err != nil {
		return nil, err
	}
	err = pipe.Each(func(line stream.Line) error {
		if line.Type != record.TypePage {
			return nil
		}
		return stream.Collect(line, &pages)
	})
	return pages, err
}
