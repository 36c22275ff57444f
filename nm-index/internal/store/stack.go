package store

import (
	"iter"
	"slices"
	"strings"

	"neuralmind/nm-index/internal/segment"
)

// Layer is a segment within a generation.
type Layer struct {
	*segment.Segment
	name string
	dead map[uint32]bool
}

// Live reports whether a file of the segment still counts.
func (l *Layer) Live(file uint32) bool { return len(l.dead) == 0 || !l.dead[file] }

// CountOthers counts the live files in postings, leaving out the one at path.
func (l *Layer) CountOthers(postings segment.Postings, path string) int {
	own, hasOwn := Stack{l}.Find(path)
	count := 0
	for file := range postings.All() {
		if l.Live(file) && (!hasOwn || file != own.Number) {
			count++
		}
	}
	return count
}

// File is a file within a layer.
type File struct {
	Layer  *Layer
	Number uint32
}

// Row returns the file's row.
func (f File) Row() *segment.FileRow { return &f.Layer.Files()[f.Number] }

// Path returns the file's path.
func (f File) Path() string { return f.Layer.Path(f.Number) }

// Skipped reports whether the file was left out.
func (f File) Skipped() bool { return f.Row().Flags&segment.FileSkipped != 0 }

// Chunks returns the rows of the file's chunks.
func (f File) Chunks() []segment.ChunkRow { return f.Layer.ChunksOf(f.Number) }

// VectorKeys yields the keys of the file's card and chunks.
func (f File) VectorKeys() iter.Seq[uint64] {
	return func(yield func(uint64) bool) {
		if key := f.Row().CardKey; key != 0 && !yield(key) {
			return
		}
		for _, chunk := range f.Chunks() {
			if chunk.Key != 0 && !yield(chunk.Key) {
				return
			}
		}
	}
}

// Stack is layers, oldest first, in which each path is live at most once.
type Stack []*Layer

func openStack(entries []Entry, open func(name string) (*segment.Segment, error)) (Stack, error) {
	var stack Stack
	for _, entry := range entries {
		opened, err := open(entry.Name)
		if err != nil {
			return stack, err
		}
		layer := &Layer{Segment: opened, name: entry.Name, dead: make(map[uint32]bool, len(entry.Dead))}
		for _, file := range entry.Dead {
			layer.dead[file] = true
		}
		stack = append(stack, layer)
	}
	return stack, nil
}

// Find returns the live file at path.
func (s Stack) Find(path string) (File, bool) {
	for _, layer := range s {
		for number := range layer.Find(path) {
			if layer.Live(number) {
				return File{layer, number}, true
			}
		}
	}
	return File{}, false
}

// Count is the number of live files.
func (s Stack) Count() int {
	count := 0
	for _, layer := range s {
		count += len(layer.Files()) - len(layer.dead)
	}
	return count
}

// Files yields the live files, in the order they are stored.
func (s Stack) Files() iter.Seq[File] {
	return func(yield func(File) bool) {
		for _, layer := range s {
			for number := range uint32(len(layer.Files())) {
				if layer.Live(number) && !yield(File{layer, number}) {
					return
				}
			}
		}
	}
}

// Sorted returns the live files by path, which does not depend on the order of updates.
func (s Stack) Sorted() []File {
	type named struct {
		File
		path string
	}
	var all []named
	for file := range s.Files() {
		all = append(all, named{file, file.Path()})
	}
	slices.SortFunc(all, func(a, b named) int { return strings.Compare(a.path, b.path) })
	files := make([]File, len(all))
	for i, file := range all {
		files[i] = file.File
	}
	return files
}

func (s Stack) kill(path string) {
	if file, ok := s.Find(path); ok {
		file.Layer.dead[file.Number] = true
	}
}
