// Package read turns files into rows of cells.
package read

import "neuralmind/schema/record"

// File is what to read.
type File struct {
	Name, Path string
	record.Dialect
	Scratch  string
	Progress func(record.Progress)
}
