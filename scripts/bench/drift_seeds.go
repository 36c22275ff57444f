package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"neuralmind/schema/record"
)

const maxDriftSeeds = 20

// driftSeed is a call to take out of one function.
type driftSeed struct {
	path, text, call string
	function         record.Span
	line             int
}

func (s driftSeed) without(span record.Span) string {
	return strings.Join(slices.Delete(strings.SplitAfter(s.text, "\n"), span.First()-1, span.Last()), "")
}

// driftSeeds finds groups by repeated lines alone, knowing nothing of what "drift" takes for peers.
// It takes one seed from each, and keeps a fixed sample.
func (b *bench) driftSeeds(checkout string) (seeds []driftSeed, err error) {
	containers, err := b.containers(checkout)
	isCall := ownCalls(containers)
	for _, functions := range containers {
		text, err := os.ReadFile(filepath.Join(checkout, functions[0].Path))
		if err != nil {
			return nil, err
		}
		seeds = append(seeds, sharedCalls(functions, string(text), isCall)...)
	}
	order := func(s driftSeed) string { return record.Fingerprint(s.path, s.call) }
	slices.SortFunc(seeds, func(a, b driftSeed) int { return cmp.Or(strings.Compare(order(a), order(b)), a.line-b.line) })
	return seeds[:min(len(seeds), maxDriftSeeds)], err
}

// ownCalls recognises a statement that is one call, to a name that the project defines as a function.
func ownCalls(containers [][]record.Symbol) func(code string) bool {
	call := regexp.MustCompile(`^(?:await |defer |try!? )?(?:[$\w]+(?:\.|::|->))*(\w+)\(.*\)\??;?$`)
	defined := map[string]bool{}
	for _, f := range slices.Concat(containers...) {
		defined[f.Name] = true
	}
	return func(code string) bool {
		match := call.FindStringSubmatch(code)
		return match != nil && defined[match[1]]
	}
}

// sharedCalls takes the lines that four functions have: three quarters of all, or each near its top.
func sharedCalls(functions []record.Symbol, text string, isCall func(string) bool) (seeds []driftSeed) {
	const fewest = 4
	lines := strings.Split(text, "\n")
	holders, openers := map[string][]driftSeed{}, map[string]int{}
	for _, f := range functions {
		body := map[string][]int{}
		for line := f.Lines.First() + 1; line <= min(f.Lines.Last(), len(lines)); line++ {
			if code := strings.TrimSpace(lines[line-1]); isCall(code) && !strings.Contains(code, f.Name+"(") {
				body[code] = append(body[code], line)
			}
		}
		for code, at := range body {
			if len(at) == 1 {
				holders[code] = append(holders[code], driftSeed{f.Path, text, code, f.Lines, at[0]})
			}
			if at[0] <= f.Lines.First()+2 {
				openers[code]++
			}
		}
	}
	for code, group := range holders {
		if len(group) >= fewest && (4*len(group) >= 3*len(functions) || openers[code] >= fewest) {
			seeds = append(seeds, group[len(group)/2])
		}
	}
	return seeds
}

// containers returns the functions of each type or file that is the project's own work.
func (b *bench) containers(checkout string) ([][]record.Symbol, error) {
	graph, err := b.program("ours", filepath.Join(b.Bin, "nm-graph"))
	files, filesErr := graph.output("files", checkout)
	extract := graph.command("extract")
	extract.Stdin = bytes.NewReader(files)
	records, extractErr := output(extract)
	if err := cmp.Or(err, filesErr, extractErr); err != nil {
		return nil, err
	}
	containers, own := map[string][]record.Symbol{}, false
	for line := range bytes.Lines(records) {
		var r struct {
			record.Symbol
			Type, Role string
		}
		if err := json.Unmarshal(line, &r); err != nil {
			return nil, err
		}
		if r.Type == record.TypeFile {
			own = r.Role == ""
		} else if r.Type == record.TypeSymbol && own && r.Kind.IsCallable() && !r.Test {
			containers[r.Path+" "+r.Parent] = append(containers[r.Path+" "+r.Parent], r.Symbol)
		}
	}
	return slices.Collect(maps.Values(containers)), nil
}
