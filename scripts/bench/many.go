package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"neuralmind/schema/record"
	"neuralmind/scripts/internal/suite"
)

const (
	manyFiles      = 100_000
	manyPerFolder  = 100
	manyMemoryInMB = 1000
)

// manyLanguages take turns by folder. Each text is given a file's number, and then
// the number and folder of each of the two files that it imports and calls.
var manyLanguages = []struct{ extension, text string }{
	{".py", `"""Keeps the accounts of branch %[1]d."""
from part%[3]d.unit%[2]d import settle_%[2]d
from part%[5]d.unit%[4]d import Ledger%[4]d


class Ledger%[1]d:
    def balance(self, entries):
        """Add up the entries that are still open."""
        return sum(entry.amount for entry in entries if entry.open)


def settle_%[1]d(entries):
    return settle_%[2]d(entries) + Ledger%[4]d().balance(entries)
`},
	{".ts", `// Keeps the accounts of branch %[1]d.
import { settle_%[2]d } from "../part%[3]d/unit%[2]d";
import { Ledger%[4]d } from "../part%[5]d/unit%[4]d";

export class Ledger%[1]d {
  /** Adds up the entries that are still open. */
  balance(entries: number[]): number {
    return entries.reduce((sum, entry) => sum + entry, 0);
  }
}

export function settle_%[1]d(entries: number[]): number {
  return settle_%[2]d(entries) + new Ledger%[4]d().balance(entries);
}
`},
}

// writeMany fills root with files that each call a neighbour, and a file of their language far away.
func writeMany(root string, files int) error {
	for n := range files {
		folder, place := n/manyPerFolder, n%manyPerFolder
		language := manyLanguages[folder%len(manyLanguages)]
		near := folder*manyPerFolder + (place+1)%manyPerFolder
		far := (n + (1+place*place)*len(manyLanguages)*manyPerFolder) % files
		path := filepath.Join(root, fmt.Sprintf("part%d/unit%d%s", folder, n, language.extension))
		text := fmt.Appendf(nil, language.text, n, near, near/manyPerFolder, far, far/manyPerFolder)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, text, 0o644)); err != nil {
			return err
		}
	}
	_, err := suite.Git(root, "init", "-q")
	return err
}

func measureMany(b *bench) (*table, error) {
	driver, err := b.ours()
	if err != nil {
		return nil, err
	}
	root := filepath.Join(b.Work, "many")
	b.progress("%s: writing %d files", root, manyFiles)
	if err := errors.Join(os.RemoveAll(root), writeMany(root, manyFiles)); err != nil {
		return nil, err
	}
	defer os.RemoveAll(root)
	t := &table{title: "Many small files", columns: []string{"Work", "Time", "Peak memory"}}
	driver = driver.withBudget(scaleVectors)
	highest, err := weighSteps(b, t, driver, root)
	if err != nil {
		return nil, err
	}
	stats, err := checkMany(driver.wordsOnly(), root)
	if err := errors.Join(err, stopBackground(root)); err != nil {
		return nil, err
	}
	t.note("The tree is %d generated Python and TypeScript files, %.0f MB in all, that each import and call two others.", stats.Files, float64(stats.Bytes)/1e6)
	t.note("Each step runs once, while ps samples the resident size of all its processes every %v, mapped index files included.", slowSampling)
	t.note("Only %d texts get vectors. The section fails above %d MB.", stats.Vectors.Embedded, manyMemoryInMB)
	if highest > manyMemoryInMB {
		return nil, fmt.Errorf("the peak is over %d MB:\n%s", manyMemoryInMB, t)
	}
	return t, nil
}

// weighSteps adds a row for each step, and returns the highest peak.
func weighSteps(b *bench, t *table, driver ours, root string) (highest float64, err error) {
	for _, step := range []struct {
		label string
		args  []string
	}{
		{"Build, until searchable", []string{"build", root}},
		{"What follows in the background", []string{"_background", root, "--analyze", "--history", "--vectors"}},
		{"Query", []string{"query", root, "how are the open entries of a ledger settled?"}},
	} {
		start := time.Now()
		peak, err := peakMemoryEvery(slowSampling, driver.program, step.args...)
		cells := []string{step.label, fmt.Sprintf("%.1f s", time.Since(start).Seconds()), fmt.Sprintf("%.0f MB", peak)}
		if err := errors.Join(err, stopBackground(root)); err != nil {
			return 0, err
		}
		t.add(cells...)
		b.progress("| %s |", strings.Join(cells, " | "))
		highest = max(highest, peak)
	}
	return highest, nil
}

// checkMany makes sure that memory was not saved by leaving out files or links.
func checkMany(driver ours, root string) (record.Stats, error) {
	stats, err := driver.indexStats(root)
	if err != nil || stats.Files != manyFiles {
		return stats, errors.Join(err, fmt.Errorf("%d of %d files were indexed", stats.Files, manyFiles))
	}
	for _, n := range []int{1, manyFiles - 1} {
		callers, err := driver.output("impact", root, fmt.Sprint("settle_", n))
		if want := fmt.Sprintf("settle_%d()", n-1); err != nil || !strings.Contains(string(callers), want) {
			return stats, errors.Join(err, fmt.Errorf("%s is not among the callers: %s", want, callers))
		}
	}
	return stats, nil
}
