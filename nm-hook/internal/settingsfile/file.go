package settingsfile

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"neuralmind/schema/record"
)

// Entries is what we keep in a file that belongs to someone else.
type Entries interface {
	// Install adds the entries, or brings them up to date. Done twice, it changes nothing.
	Install(*Document)
	Uninstall(*Document)
}

// File is a settings file and our share of it.
type File struct {
	Path string
	// Within is the folder that links must not lead out of. It is empty for the user's own files.
	Within  string
	Format  Format
	Entries []Entries
	// Content is the whole of a file that has no Format, and is ours alone, like its folder.
	Content string
}

// Request says which way to change a file.
type Request struct{ Uninstall, DryRun, NoBackup bool }

// Result is what became of a file.
type Result struct {
	Outcome record.Outcome
	Backup  string
}

// Snippet returns our entries as they would be in an empty file.
func (f File) Snippet() string {
	text, _ := f.installed("") // nothing is there to be in the way
	return text
}

// Document returns the file's settings, or none if it cannot be read.
func (f File) Document() *Document {
	old, _ := f.read() // Apply reports that
	return Parse(f.Format, old.text)
}

// Text returns what the file holds now.
func (f File) Text() (text string, exists bool, err error) {
	old, err := f.read()
	return old.text, old.exists, err
}

func (f File) installed(text string) (string, error) {
	if f.Format == nil {
		return f.Content, nil
	}
	return f.edit(text, Entries.Install)
}

func (f File) uninstalled(text string) (string, error) {
	if f.Format == nil {
		return "", nil
	}
	return f.edit(text, Entries.Uninstall)
}

func (f File) edit(text string, change func(Entries, *Document)) (string, error) {
	document := Parse(f.Format, text)
	for _, entries := range f.Entries {
		change(entries, document)
	}
	return document.Text()
}

// Apply installs or uninstalls. After an error, the file is as it was.
func (f File) Apply(ctx context.Context, request Request) (Result, error) {
	_, _, outcome, err := f.plan(request.Uninstall)
	if err != nil || request.DryRun || outcome == record.OutcomeUnchanged {
		return Result{Outcome: outcome}, err
	}
	unlock, err := lockBackups(ctx)
	if err != nil {
		return Result{}, fmt.Errorf("no backup can be kept: %w", err)
	}
	defer unlock()
	// Another install may have held the lock.
	old, data, outcome, err := f.plan(request.Uninstall)
	if err != nil || outcome == record.OutcomeUnchanged {
		return Result{Outcome: outcome}, err
	}
	result := Result{Outcome: outcome}
	if old.exists && !request.NoBackup {
		if result.Backup, err = historyOf(old.path).save(old.data); err != nil {
			return Result{}, fmt.Errorf("no backup can be kept: %w", err)
		}
	}
	if outcome == record.OutcomeDeleted {
		return result, deleteFile(old.path, f.Format == nil)
	}
	return result, writeFile(old, data)
}

func (f File) plan(uninstall bool) (old state, data []byte, outcome record.Outcome, err error) {
	if old, err = f.read(); err != nil {
		return old, nil, "", err
	}
	change := f.installed
	if uninstall {
		change = f.uninstalled
	}
	text, err := change(old.text)
	switch {
	case err != nil:
		return old, nil, "", err
	case text == old.text:
		return old, nil, record.OutcomeUnchanged, nil
	case old.exists && old.mode&0o200 == 0:
		return old, nil, "", errors.New("it is read-only; make it writable")
	}
	if uninstall {
		if original, found := f.original(old, text); found {
			return old, original, record.OutcomeUpdated, nil
		}
		if rest := strings.TrimSpace(text); !old.linked && (rest == "" || rest == "{}") {
			return old, nil, record.OutcomeDeleted, nil
		}
	}
	if outcome = record.OutcomeUpdated; !old.exists {
		outcome = record.OutcomeCreated
	}
	data, err = old.encoding.NewEncoder().Bytes([]byte(text))
	return old, data, outcome, err
}

// original finds the backup that installing and uninstalling would have turned into rest.
// It still has what those two lose, such as an empty list that was there before.
func (f File) original(old state, rest string) ([]byte, bool) {
	if f.Format == nil {
		return nil, false
	}
	for data := range historyOf(old.path).versions() {
		text, saved, err := decodeText(data)
		if clean, _ := f.uninstalled(text); err != nil || clean != text || saved != old.encoding {
			continue
		}
		installed, _ := f.installed(text)
		if back, err := f.uninstalled(installed); err == nil && back == rest {
			return data, true
		}
	}
	return nil, false
}
