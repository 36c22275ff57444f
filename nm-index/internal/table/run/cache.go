package run

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"neuralmind/nm-index/internal/table/catalog"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/safefile"
)

// A source's cache keeps its latest answers, if they are small.
const (
	maxAnswers    = 200
	maxAnswerSize = 128 << 10
)

// fingerprint stands for a call on one version of the data and the menu, however it was worded.
func fingerprint(s *catalog.Source, call record.Call) string {
	call.Reading = ""
	text, _ := json.Marshal(call) // a record always can be
	return fmt.Sprintf("%s-%x", s.Version, sha256.Sum256(append(text, cli.Version...)))
}

// cache is a folder with a JSON file for each fingerprint. No failure of it fails a call.
type cache struct{ folder, version string }

func cacheOf(s *catalog.Source) cache { return cache{filepath.Join(s.Folder, "answers"), s.Version} }

func (c cache) get(key string) (kept safeAnswer, ok bool) {
	data, err := safefile.Read(filepath.Join(c.folder, key))
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	ok = err == nil && decoder.Decode(&kept) == nil && kept.Answer.Rows != nil
	return kept, ok
}

func (c cache) put(key string, answer safeAnswer) {
	data, err := json.Marshal(answer)
	if err != nil || len(data) > maxAnswerSize || safefile.Mkdir(c.folder) != nil {
		return
	}
	prune(c.folder, maxAnswers-1, func(file os.FileInfo) bool { return strings.HasPrefix(file.Name(), c.version) })
	safefile.Write(filepath.Join(c.folder, key), data)
}

// prune leaves a folder the newest of the files that are wanted.
func prune(folder string, most int, wanted func(os.FileInfo) bool) {
	entries, _ := os.ReadDir(folder)
	written := map[string]time.Time{}
	for _, entry := range entries {
		if file, err := entry.Info(); err == nil && wanted(file) {
			written[entry.Name()] = file.ModTime()
		} else if !strings.HasPrefix(entry.Name(), "tmp-") { // which another process is writing
			os.Remove(filepath.Join(folder, entry.Name()))
		}
	}
	newest := slices.SortedFunc(maps.Keys(written), func(a, b string) int { return cmp.Or(written[b].Compare(written[a]), cmp.Compare(a, b)) })
	for _, name := range newest[min(most, len(newest)):] {
		os.Remove(filepath.Join(folder, name))
	}
}

// echoes reports whether an answer repeats something that was asked for, and so must not be kept.
func echoes(answer record.Answer, call record.Call) bool {
	asked := slices.Collect(maps.Values(call.Arguments))
	if call.Selection != nil {
		for _, filter := range slices.Concat(call.Selection.Filters, call.Selection.Part) {
			asked = append(asked, filter.Values...)
		}
	}
	return slices.ContainsFunc(answer.Rows, func(row []any) bool {
		return slices.ContainsFunc(row, func(cell any) bool {
			text := catalog.Fold(catalog.Spell(cell))
			return slices.ContainsFunc(asked, func(value string) bool {
				_, isText := cell.(string)
				return text == value || isText && strings.Contains(text, catalog.Fold(value))
			})
		})
	})
}
