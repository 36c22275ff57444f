package main

import (
	_ "embed"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"neuralmind/schema/record"
)

//go:embed notes.txt
var labelledNotes string

// notePrompt is a prompt and the note that it should bring up, if any.
type notePrompt struct{ text, note string }

// noteSet returns all notes, and the prompts in two halves: the one that the thresholds were set on, and the one held out.
func noteSet() (notes []string, halves [2][]notePrompt) {
	unrelated := 0
	for line := range strings.Lines(labelledNotes) {
		switch kind, text, _ := strings.Cut(strings.TrimSpace(line), " "); kind {
		case "note":
			notes = append(notes, text)
		case "for":
			last := len(notes) - 1
			halves[last%2] = append(halves[last%2], notePrompt{text, notes[last]})
		case "none":
			halves[unrelated%2] = append(halves[unrelated%2], notePrompt{text: text})
			unrelated++
		}
	}
	return notes, halves
}

func measureNotes(b *bench) (*table, error) {
	driver, err := b.ours()
	if err != nil {
		return nil, err
	}
	driver = ours{driver.with("NEURALMIND_HOOK_TIMEOUT=60")}
	root, err := os.MkdirTemp("", "notes")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(root)
	notes, halves := noteSet()
	if err := driver.shopWith(root, notes); err != nil {
		return nil, err
	}
	t := &table{title: "Notes that arrive with a prompt", columns: []string{"Prompts", "Get their note", "Get another note", "Unrelated: get no note"}}
	for i, half := range []string{"Tuning half", "Held out"} {
		for j, variant := range []ours{driver, driver.wordsOnly()} {
			cells, err := variant.surfacing(root, notes, halves[i])
			if err != nil {
				return nil, err
			}
			t.add(append([]string{half + []string{"", ", words only"}[j]}, cells...)...)
		}
	}
	t.note("%d model-written lessons, about no file, in a small project that has no code for them. The prompts are model-labelled.", len(notes))
	return t, nil
}

// shopWith builds the sample project in root, and has it remember the notes.
func (o ours) shopWith(root string, notes []string) error {
	if err := os.CopyFS(root, os.DirFS(filepath.Join("neuralmind", "testdata", "shop"))); err != nil {
		return err
	}
	git := o.program
	git.path = "git"
	if _, err := git.output("init", "--quiet", root); err != nil {
		return err
	}
	for i, text := range notes {
		vectors := "--vectors=off"
		if i == len(notes)-1 {
			vectors = "--vectors=wait" // for all of them at once
		}
		remember := o.command("remember", vectors, "--", text)
		remember.Dir = root
		if _, err := output(remember); err != nil {
			return err
		}
	}
	return o.buildWithVectors(root)
}

// surfacing returns a row's counts.
func (o ours) surfacing(root string, notes []string, prompts []notePrompt) ([]string, error) {
	var related, found, wrong, silent int
	for _, prompt := range prompts {
		reply, err := o.promptReply(root, prompt.text)
		if err != nil {
			return nil, err
		}
		shown := func(note string) bool { return strings.Contains(reply, note) }
		if prompt.note == "" {
			silent += count(!shown(record.NotesHeading))
			continue
		}
		related++
		found += count(shown(prompt.note))
		wrong += count(slices.ContainsFunc(notes, func(note string) bool { return note != prompt.note && shown(note) }))
	}
	of := func(n, total int) string { return fmt.Sprintf("%d of %d", n, total) }
	return []string{of(found, related), of(wrong, related), of(silent, len(prompts)-related)}, nil
}

func count(holds bool) int {
	if holds {
		return 1
	}
	return 0
}
