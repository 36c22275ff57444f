package walk

import (
	"cmp"
	"maps"
	"math"
	"path"
	"slices"

	"neuralmind/nm-index/internal/store"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

const (
	// maxOffered bounds the files that one kind of tie to one changed file offers.
	maxOffered = 50
	// hugeFile is the number of lines at which the signal "size" is 1.
	hugeFile = 5000
)

// ties gathers the evidence that links other files to the changed ones.
type ties struct {
	*graph
	pipe *stream.Pipe
	// offered holds the paths of all hits, those of earlier stages too.
	offered map[string]bool
}

func walkChanges(std cli.IO) error {
	pipe, err := stream.Open(std.In, std.Out)
	if err != nil {
		return err
	}
	var changes []record.Change
	t := ties{pipe: pipe, offered: map[string]bool{}}
	err = pipe.Each(func(line stream.Line) error {
		switch pipe.Pass(line); line.Type {
		case record.TypeChange:
			return stream.Collect(line, &changes)
		case record.TypeHit:
			return stream.Apply(line, func(hit record.Hit) error { t.offered[hit.Path] = true; return nil })
		}
		return nil
	})
	if err != nil {
		return err
	}
	return store.Read(pipe, 0, func(snapshot *store.Snapshot) error {
		t.graph = newGraph(snapshot)
		for _, change := range changes {
			t.offerKin(change)
			t.offerLeftBehind(change)
			if file := t.file(change.Path); file != nil {
				dependents := t.offerDependents(change, file)
				t.offerDependencies(change, file)
				t.offerByNames(change, file, dependents)
			}
		}
		t.describe(changes)
		return pipe.Close()
	})
}

// describe says what kind of file each hit is, and how near it lies to the change.
func (t ties) describe(changes []record.Change) {
	folders, languages := map[string]bool{}, map[string]bool{}
	for _, change := range changes {
		folders[path.Dir(change.Path)] = true
		if file := t.file(change.Path); file != nil {
			languages[family(file.head.Language)] = true
		}
	}
	for _, name := range slices.Sorted(maps.Keys(t.offered)) {
		file, ok := t.snapshot.Indexed(name)
		if !ok {
			t.pipe.Emit(record.FileHit(name, record.Signals{string(record.FileData): 1}))
			continue
		}
		head := t.snapshot.Head(file)
		signals := record.Signals{"size": min(1, math.Log1p(float64(head.LineCount))/math.Log1p(hugeFile))}
		if head.Role != "" {
			signals[string(head.Role)] = 1
		}
		if head.Kind != record.FileCode {
			signals[string(head.Kind)] = 1
		} else if len(languages) > 0 && !languages[family(head.Language)] {
			signals["other_language"] = 1
		}
		if folders[path.Dir(name)] {
			signals["same_folder"] = 1
		}
		t.pipe.Emit(record.FileHit(name, signals))
	}
}

// tally adds up, by file, the ties of one kind, and keeps the words for the heaviest.
type tally map[string]*tie

type tie struct {
	weight, heaviest float64
	reason           string
}

func (t tally) add(path string, weight float64, reason string) {
	if t[path] == nil {
		t[path] = &tie{}
	}
	found := t[path]
	if found.weight += weight; weight > found.heaviest {
		found.heaviest, found.reason = weight, reason
	}
}

// offerAll gives each file a signal, between least and 1, for its share of all these ties.
// So a file that everything uses does not implicate everything.
func (t ties) offerAll(signal string, least float64, found tally) {
	paths := slices.SortedFunc(maps.Keys(found), func(a, b string) int {
		return cmp.Or(cmp.Compare(found[b].weight, found[a].weight), cmp.Compare(a, b))
	})
	total := 0.0
	for _, path := range paths {
		total += found[path].weight
	}
	for _, path := range paths[:min(len(paths), maxOffered)] {
		t.offered[path] = true
		value := least + (1-least)*math.Sqrt(found[path].weight/total)
		t.pipe.Emit(record.FileHit(path, record.Signals{signal: value}, found[path].reason))
	}
}
