package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
	"neuralmind/scripts/internal/suite"
)

// footprint is the bytes of a project's source, and of what is kept about it.
type footprint struct{ source, content, edges, vectors, links, other, export int64 }

func (f footprint) cells(label string) []string {
	total := f.content + f.edges + f.vectors + f.links + f.other
	cells := []string{label}
	for _, size := range []int64{f.source, f.content, f.edges, f.vectors, f.links, f.other, total} {
		cells = append(cells, kilobytes(size))
	}
	return append(cells, fmt.Sprintf("%.2f", float64(total)/float64(f.source)), kilobytes(f.export))
}

func kilobytes(size int64) string { return fmt.Sprintf("%.0f", float64(size)/1000) }

func measureSize(b *bench) (*table, error) {
	driver, err := b.ours()
	if err != nil {
		return nil, err
	}
	t := &table{
		title:   "Size of the index, in kB",
		columns: []string{"Repository", "Source", "Text, symbols, words", "Edges", "Vectors", "Link table", "Other", "Index", "Index / source", "index_ir.json"},
	}
	for _, set := range suite.Family(b.sets, suite.Semble) {
		b.progress("%s-%s: indexing", set.Family, set.Name)
		root, err := suite.Workspace{Folder: b.Work, Repos: b.Repos}.Root(set)
		if err != nil {
			return nil, err
		}
		size, err := driver.footprint(root)
		if err != nil {
			return nil, err
		}
		t.add(size.cells(set.Name)...)
	}
	t.note(`"Source" is the text that is indexed. Each index is built anew, and keeps only the vectors of that text.`)
	t.note(`"Other" is the rest of .neuralmind: communities, history and manifests. index_ir.json is an export that no search reads, and is not counted.`)
	return t, nil
}

// footprint builds the project's index from nothing but its stored vectors, and weighs it.
func (o ours) footprint(root string) (f footprint, err error) {
	p, err := project.Find(root)
	if err == nil {
		err = os.RemoveAll(p.StateDir())
	}
	if err == nil {
		err = o.buildWithVectors(root)
	}
	if err != nil {
		return f, err
	}
	if f.source, err = o.pruneAndWeighSource(root); err != nil {
		return f, err
	}
	if f.content, f.edges, err = weighSegments(p); err != nil {
		return f, err
	}
	for path, size := range map[string]*int64{
		filepath.Join(p.CacheDir(), "vectors"): &f.vectors, filepath.Join(p.StateDir(), "link"): &f.links,
		p.IRPath(): &f.export, p.StateDir(): &f.other,
	} {
		if *size, err = weigh(path); err != nil {
			return f, err
		}
	}
	f.other -= f.content + f.edges + f.links + f.export
	return f, nil
}

func (o ours) pruneAndWeighSource(root string) (int64, error) {
	index := o.program
	index.path = filepath.Join(filepath.Dir(o.path), "nm-index")
	described, err := index.output("dump", "--stats", root)
	if err != nil {
		return 0, err
	}
	prune := index.command("write", "--prune")
	prune.Stdin = bytes.NewReader(described)
	if _, err := output(prune); err != nil {
		return 0, err
	}
	stats, err := statsIn(described)
	return stats.Bytes, err
}

func statsIn(described []byte) (record.Stats, error) {
	stats, err := recordsIn[record.Stats](described, record.TypeStats)
	if err != nil || len(stats) != 1 {
		return record.Stats{}, errors.Join(err, errors.New("nm-index gave no stats"))
	}
	return stats[0], nil
}

// recordsIn returns a stream's records of one type.
func recordsIn[R record.Record](data []byte, wanted string) (records []R, err error) {
	pipe, err := stream.Open(bytes.NewReader(data), io.Discard)
	if err != nil {
		return nil, err
	}
	err = pipe.Each(func(line stream.Line) error {
		if line.Type != wanted {
			return nil
		}
		return stream.Collect(line, &records)
	})
	return records, err
}

func weighSegments(p project.Project) (content, edges int64, err error) {
	type entries []struct{ Name string }
	var saved struct {
		Manifest struct{ Content, Edges entries }
	}
	data, err := os.ReadFile(filepath.Join(p.StateDir(), project.ManifestName))
	if err == nil {
		err = json.Unmarshal(data, &saved)
	}
	sum := func(stack entries) (total int64) {
		for _, entry := range stack {
			size, failure := weigh(filepath.Join(p.StateDir(), "index", entry.Name))
			total, err = total+size, errors.Join(err, failure)
		}
		return total
	}
	content, edges = sum(saved.Manifest.Content), sum(saved.Manifest.Edges)
	return content, edges, err
}

// weigh returns the bytes of a file, or of all the files in a folder.
func weigh(path string) (total int64, err error) {
	err = filepath.Walk(path, func(_ string, info fs.FileInfo, err error) error {
		if err == nil && info.Mode().IsRegular() {
			total += info.Size()
		}
		return err
	})
	return total, err
}
