package deciding

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"neuralmind/neuralmind/internal/command"
)

// Output is the flag of a command whose report can go to a file.
type Output struct {
	File string `short:"o" long:"output" value-name:"FILE" description:"Write to this file"`
}

// deliver returns the view, or writes it to the file and says so.
func (o Output) deliver(s *command.Session, view command.View, asJSON bool) (command.View, error) {
	if o.File == "" || s.Printing() {
		return view, nil
	}
	var text bytes.Buffer
	if err := command.Show(view, asJSON, &text); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(filepath.Dir(o.File), 0o777); err != nil {
		return nil, err
	}
	if err := os.WriteFile(o.File, text.Bytes(), 0o666); err != nil {
		return nil, err
	}
	return delivered(o), nil
}

type delivered struct {
	File string `json:"output"`
}

func (d delivered) Text(w *strings.Builder) { fmt.Fprintln(w, "Exported to:", d.File) }
