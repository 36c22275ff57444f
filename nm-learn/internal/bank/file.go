package bank

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/safefile"
	"neuralmind/schema/settings"
)

// The files of the banks. Candidates are beside the memory, and the others in the project's root.
const (
	GoldenFile     = ".neuralmind-golden.yaml"
	TrapsFile      = ".neuralmind-traps.yaml"
	CandidatesFile = "probe-candidates.yaml"
)

const (
	maxBankSize = 8 << 20
	// patience is how long another process may hold the banks.
	patience = 30 * time.Second
)

// file is one bank: a YAML list of expectations.
type file struct {
	path    string
	entries []record.Expectation
	// document keeps people's comments and spelling. Its list runs parallel to entries.
	document yaml.Node
	// inexact says why saving would lose letters.
	inexact error
}

func open(p project.Project, bank string) (*file, error) {
	f, data, err := read(p, bank)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	text := settings.Text(data)
	if err := settings.Conflict(text); err != nil {
		return nil, fmt.Errorf("%s: %w", f.path, err)
	}
	_, f.inexact = settings.ExactText(data)
	if err := f.parse(bank, text); err != nil {
		return nil, fmt.Errorf(`%s: %w; correct the file, which is a list of entries that start "- question: "`, f.path, err)
	}
	return f, nil
}

func read(p project.Project, bank string) (*file, []byte, error) {
	if bank == record.BankCandidates {
		f := &file{path: filepath.Join(p.SharedDir(), CandidatesFile)}
		data, err := safefile.Read(f.path)
		return f, data, err
	}
	name := GoldenFile
	if bank == record.BankTraps {
		name = TrapsFile
	}
	data, resolved, err := p.ReadFile(name, maxBankSize)
	if err == nil {
		name = resolved
	}
	return &file{path: filepath.Join(p.Root, name)}, data, err
}

func (f *file) parse(bank, text string) error {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	decoder := yaml.NewDecoder(strings.NewReader(text))
	decoder.KnownFields(true) // or a misspelt "value" would go unchecked
	var entries, more []*record.Expectation
	if err := decoder.Decode(&entries); err != nil && !errors.Is(err, io.EOF) {
		return errors.New(strings.ReplaceAll(err.Error(), " in type record.", " in the "))
	}
	if err := decoder.Decode(&more); len(more) > 0 || err != nil && !errors.Is(err, io.EOF) {
		return errors.New(`it goes on after a line of "---"`)
	}
	for i, e := range entries {
		if e == nil || strings.TrimSpace(e.Question) == "" {
			return fmt.Errorf("entry %d has no question", i+1)
		}
		e.Bank = bank
		f.entries = append(f.entries, *e)
	}
	if len(entries) > 0 {
		return yaml.Unmarshal([]byte(text), &f.document)
	}
	comments := slices.DeleteFunc(slices.Collect(strings.Lines(text)), func(line string) bool { return !strings.HasPrefix(line, "#") })
	f.document = yaml.Node{Kind: yaml.DocumentNode, HeadComment: strings.Join(comments, ""), Content: []*yaml.Node{{Kind: yaml.SequenceNode}}}
	return nil
}

// key is the same for questions that differ only in case, spacing and the final mark.
func key(question string) string {
	return strings.TrimRight(cli.OneLine(strings.ToLower(question)), "?.! ")
}

// find returns the place of the entry that asks the same, or -1.
func (f *file) find(e record.Expectation) int {
	return slices.IndexFunc(f.entries, func(had record.Expectation) bool {
		return key(had.Question) == key(e.Question) && had.Source == e.Source
	})
}

// put adds an entry, or replaces the one that asks the same.
func (f *file) put(e record.Expectation) error {
	node, list := new(yaml.Node), f.document.Content[0]
	if err := node.Encode(e); err != nil {
		return err
	}
	if i := f.find(e); i >= 0 {
		node.HeadComment = list.Content[i].HeadComment
		f.entries[i], list.Content[i] = e, node
		return nil
	}
	f.entries, list.Content = append(f.entries, e), append(list.Content, node)
	return nil
}

func (f *file) remove(e record.Expectation) {
	if i, list := f.find(e), f.document.Content[0]; i >= 0 {
		f.entries, list.Content = slices.Delete(f.entries, i, i+1), slices.Delete(list.Content, i, i+1)
	}
}

func (f *file) save() error {
	if f.inexact != nil {
		return fmt.Errorf("%s was left as it is: %w", f.path, f.inexact)
	}
	var text bytes.Buffer
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	if err := errors.Join(encoder.Encode(&f.document), encoder.Close()); err != nil {
		return err
	}
	return safefile.Write(f.path, text.Bytes())
}

// lock keeps other writers from all of a project's banks.
func lock(ctx context.Context, p project.Project) (unlock func(), err error) {
	if err := os.MkdirAll(p.SharedDir(), 0o700); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	return safefile.Lock(ctx, filepath.Join(p.SharedDir(), "banks.lock"))
}
