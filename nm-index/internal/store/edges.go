package store

import (
	"maps"
	"slices"

	"neuralmind/nm-index/internal/segment"
	"neuralmind/schema/record"
)

// edgeWriter gathers edges by file, and writes them out whenever it holds a segment's worth.
type edgeWriter struct {
	stack   stackWriter
	lists   map[string]*segment.EdgeList
	targets segment.Targets
	// held counts the edges since the last segment, and most is how many make one.
	held, most int
}

func newEdgeWriter(staging *staging, most int) edgeWriter {
	return edgeWriter{stack: stackWriter{staging: staging}, lists: map[string]*segment.EdgeList{}, most: most}
}

func (w *edgeWriter) add(edge record.Edge) error {
	list := w.lists[edge.Path]
	if list == nil {
		if w.held >= w.most {
			if _, err := w.finish(); err != nil {
				return err
			}
		}
		list = new(segment.EdgeList)
		if file, ok := w.stack.written.Find(edge.Path); ok { // its edges did not all come together
			list = file.Layer.EdgeList(file.Number, &w.targets)
		}
		w.lists[edge.Path] = list
	}
	list.Add(edge, &w.targets)
	w.held++
	return nil
}

func (w *edgeWriter) drop(path string) {
	delete(w.lists, path)
	w.stack.drop(path)
}

// finish writes what is held, and returns all the segments so far.
func (w *edgeWriter) finish() (Stack, error) {
	for _, path := range slices.Sorted(maps.Keys(w.lists)) {
		if err := w.stack.add(path, func(b *segment.Builder) { b.AddEdges(path, w.lists[path]) }); err != nil {
			return nil, err
		}
	}
	clear(w.lists)
	w.targets, w.held = segment.Targets{}, 0
	return w.stack.finish()
}
