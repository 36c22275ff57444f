// Command nm-pdf reads the text of a PDF. It is a program of its own so that
// nm-graph starts fast, and outlives a file that crashes or hangs the reader.
package main

import (
	"neuralmind/nm-graph/internal/pdfium"
	"neuralmind/schema/cli"
)

func main() {
	cli.Tool{
		Name:    "nm-pdf",
		Summary: "Read the text of a PDF.",
		Example: "nm-pdf pages < guide.pdf",
		Verbs:   []cli.Verb{pdfium.Verb},
	}.Main()
}
