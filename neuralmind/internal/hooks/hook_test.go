package hooks

import (
	"strings"
	"testing"

	"neuralmind/schema/cli"
)

type panickingWriter struct{ reached bool }

func (w *panickingWriter) Write([]byte) (int, error) {
	w.reached = true
	panic("out of order")
}

func TestAPanicStaysInsideTheHook(t *testing.T) {
	t.Setenv("HOME", t.TempDir())
	t.Setenv("CLAUDE_PROJECT_DIR", "")
	t.Chdir(t.TempDir())
	var out panickingWriter
	var complaint strings.Builder
	Enter([]string{Hook.Name, "--help"}, cli.IO{In: strings.NewReader(""), Out: &out, Err: &complaint})
	if !out.reached || complaint.Len() > 0 {
		t.Errorf("panicked: %v; standard error: %s", out.reached, &complaint)
	}
}
