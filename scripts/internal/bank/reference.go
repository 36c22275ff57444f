package bank

import (
	"bytes"
	"context"
	"encoding/csv"
	"fmt"
	"os/exec"
	"strings"
)

// Reference is a database, made by the sqlite3 shell, from which the right answers come.
type Reference struct{ root, database string }

// Reference loads the set that is installed at root into a new database.
func (s Set) Reference(ctx context.Context, root, database string) (reference Reference, err error) {
	script := ""
	if s.File == "" {
		if script, err = repositoryScript(ctx, root); err != nil {
			return reference, err
		}
	}
	reference = Reference{root, database}
	_, err = reference.run(ctx, script+s.Load)
	return reference, err
}

// Rows returns a query's result, in which null is empty.
func (r Reference) Rows(ctx context.Context, query string) ([][]string, error) {
	// The reader skips blank lines, so a lone null must be written as something.
	output, err := r.run(ctx, query, "-readonly", "-csv", "-nullvalue", `""`)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", query, err)
	}
	return csv.NewReader(bytes.NewReader(output)).ReadAll()
}

func (r Reference) run(ctx context.Context, script string, flags ...string) ([]byte, error) {
	var stderr bytes.Buffer
	shell := exec.CommandContext(ctx, "sqlite3", append(flags, "-batch", "-bail", "-noheader", r.database)...)
	shell.Dir, shell.Stdin, shell.Stderr = r.root, strings.NewReader(script), &stderr
	output, err := shell.Output()
	if stderr.Len() > 0 { // A row that .import cannot read is only a warning.
		return nil, fmt.Errorf("sqlite3: %s", bytes.TrimSpace(stderr.Bytes()))
	}
	return output, err
}
