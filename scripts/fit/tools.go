package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"neuralmind/schema/record"
	"neuralmind/schema/stream"
	"neuralmind/scripts/internal/suite"
)

// indexed is a set and the folder that its questions are about.
type indexed struct {
	suite.Set
	root string
}

func (f *fit) workspace() suite.Workspace { return suite.Workspace{Folder: f.Work, Repos: f.Repos} }

func (f *fit) checkOut(set suite.Set) (indexed, error) {
	root, err := f.workspace().Root(set)
	return indexed{set, root}, err
}

// searchAll indexes a set's folder, and hands over what "search" finds for each text, with and without a vector.
func (f *fit) searchAll(set indexed, texts []string, log io.Writer, use func(i int, withVectors bool, found []byte) error) error {
	fmt.Fprintf(log, "%s-%s\n", set.Family, set.Name)
	root := set.root
	if _, err := f.run(nil, "neuralmind", "build", root, "--vectors", "wait"); err != nil {
		return err
	}
	var plain []byte
	for _, text := range texts {
		plain, _ = stream.Append(plain, record.Query{Text: text}) // these records always encode
	}
	embedded, err := f.run(plain, "nm-embed")
	if err != nil {
		return err
	}
	for withVectors, queries := range map[bool][]byte{false: plain, true: embedded} {
		lines := slices.Collect(bytes.Lines(queries))
		if len(lines) != len(texts) {
			return fmt.Errorf("the embedder said: %s", lines[len(lines)-1])
		}
		for i, query := range lines {
			input, _ := stream.Append(nil, record.Stream{Version: record.Version, Root: root})
			input, _ = stream.Append(append(input, query...), record.End{})
			found, err := f.run(input, "nm-index", "search")
			if err == nil {
				err = use(i, withVectors, found)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func (f *fit) run(input []byte, tool string, args ...string) ([]byte, error) {
	var stderr bytes.Buffer
	cmd := exec.Command(filepath.Join(f.Bin, tool), args...)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(input), &stderr
	output, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w: %s", tool, err, stderr.Bytes())
	}
	return output, nil
}

// decodeAll returns the records of one type, unless *err is or becomes set.
func decodeAll[R record.Record](output []byte, err *error) (found []R) {
	var zero R
	for reader := stream.NewReader(bytes.NewReader(output)); *err == nil; {
		line, readErr := reader.Next()
		if errors.Is(readErr, io.EOF) {
			break
		}
		if *err = readErr; line.Type == zero.Type() {
			*err = stream.Collect(line, &found)
		}
	}
	return found
}

func readJSON(path string, value any) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, value)
}

func writeJSON(path string, value any) error {
	data, err := json.MarshalIndent(value, "", "  ")
	if err != nil {
		return err
	}
	return os.WriteFile(path, append(data, '\n'), 0o644)
}
