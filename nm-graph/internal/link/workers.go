package link

import (
	"cmp"
	"runtime"
	"slices"
	"sync"

	"github.com/zeebo/xxh3"

	"neuralmind/nm-graph/internal/codec"
	"neuralmind/nm-graph/internal/facts"
	"neuralmind/nm-graph/internal/linktable"
	"neuralmind/nm-graph/internal/manifest"
	"neuralmind/nm-graph/internal/resolve"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

const (
	// batchSize is how many neighbouring files a worker takes at once, since they look up the same things.
	batchSize = 64
	// mostWorkers bounds memory: each has its own index of the files that it reads.
	mostWorkers = 4
)

// linked is the outcome for one file.
type linked struct {
	// entry has the file's new look-ups and digest.
	entry   linktable.Entry
	records []byte
	// failure is why the file has no edges, and err why the whole update must fail.
	failure, err error
}

type batch struct {
	entries []*linktable.Entry
	done    chan []linked
}

// linkAll resolves files on several cores, and hands each outcome to use, in order.
func linkAll(project *sharedTable, manifests *manifest.Reader, entries []*linktable.Entry, use func(old *linktable.Entry, outcome linked)) {
	workers := min(runtime.GOMAXPROCS(0), mostWorkers, 1+len(entries)/(2*batchSize))
	todo, ordered := make(chan batch), make(chan batch, 2*workers)
	go func() {
		for some := range slices.Chunk(entries, batchSize) {
			b := batch{some, make(chan []linked, 1)}
			ordered <- b
			todo <- b
		}
		close(todo)
		close(ordered)
	}()
	readers := make([]*manifest.Reader, workers)
	for i := range readers {
		readers[i] = manifests.Fork()
		go work(project, readers[i], todo)
	}
	for b := range ordered {
		for i, outcome := range <-b.done {
			use(b.entries[i], outcome)
		}
	}
	manifests.Absorb(readers)
}

func work(project resolve.Project, manifests *manifest.Reader, todo <-chan batch) {
	var scratch []byte
	resolver := resolve.New(project, manifests)
	for b := range todo {
		outcomes := make([]linked, len(b.entries))
		for i, entry := range b.entries {
			outcomes[i] = linkOne(resolver, entry, scratch[:0])
			scratch, outcomes[i].records = outcomes[i].records, slices.Clone(outcomes[i].records)
		}
		b.done <- outcomes
	}
}

func linkOne(resolver *resolve.Resolver, entry *linktable.Entry, buffer []byte) linked {
	outcome := linked{entry: *entry, records: buffer}
	var body facts.Body
	if outcome.err = codec.Unpack(entry.Body, body.Layout); outcome.err != nil {
		return outcome
	}
	links, uses, failure := resolver.Link(entry.Path, body)
	outcome.failure = failure
	outcome.entry.SetUses(uses)
	for i := range links.Edges {
		outcome.add(&links.Edges[i])
	}
	for i := range links.Possible {
		outcome.add(&links.Possible[i])
	}
	outcome.entry.Edges = xxh3.Hash(outcome.records)
	return outcome
}

func (l *linked) add(r record.Record) {
	var err error
	l.records, err = stream.Append(l.records, r)
	l.err = cmp.Or(l.err, err)
}

// sharedTable is a table as a [resolve.Project], for several workers at once.
type sharedTable struct {
	mutex    sync.Mutex
	table    *linktable.Table
	outlines map[string]facts.Outline
	// decoded counts the outlines and their definitions.
	decoded int
	err     error
}

func (s *sharedTable) Has(key facts.Key) bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.table.Provided(key)
}

func (s *sharedTable) Paths(key facts.Key) (paths []string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, entry := range s.table.Providers(key) {
		paths = append(paths, entry.Path)
	}
	return paths
}

// Outline decodes a file for all the workers.
func (s *sharedTable) Outline(path string) facts.Outline {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	outline, known := s.outlines[path]
	if known {
		return outline
	}
	if s.decoded > resolve.DefinitionsRemembered {
		s.decoded = 0
		clear(s.outlines)
	}
	if entry := s.table.Get(path); entry != nil {
		if err := codec.Unpack(entry.Outline, outline.Layout); err != nil {
			outline, s.err = facts.Outline{}, err
		}
		s.outlines[path], s.decoded = outline, s.decoded+1+len(outline.Definitions)
	}
	return outline
}
