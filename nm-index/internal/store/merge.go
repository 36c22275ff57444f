package store

import (
	"slices"

	"neuralmind/nm-index/internal/segment"
)

const (
	// maxSmallLayers is how many small segments pile up before they are merged.
	maxSmallLayers = 8
	// quickMergeBytes bounds the merging that a reader waits for, to some 20 ms.
	quickMergeBytes = 1 << 20
)

// merge drops empty layers and rewrites those that mergeFrom picks as one.
// Stats that it writes into the new layer leave the map.
func merge(stack Stack, compact bool, staging *staging, stats map[string]string) (Stack, error) {
	stack = slices.DeleteFunc(slices.Clone(stack), func(l *Layer) bool { return len(l.dead) == len(l.Files()) })
	return mergeAt(stack, mergeFrom(stack, compact), staging, stats)
}

func mergeAt(stack Stack, from int, staging *staging, stats map[string]string) (Stack, error) {
	writer := stackWriter{staging: staging}
	for _, file := range stack[from:].Sorted() {
		head := file.Layer.Head(file.Number)
		if stat, touched := stats[head.Path]; touched {
			head.Stat = stat
			delete(stats, head.Path)
		}
		if err := writer.add(head.Path, func(b *segment.Builder) { b.Copy(file.Layer.Segment, file.Number, head.Stat) }); err != nil {
			return nil, err
		}
	}
	merged, err := writer.finish()
	return append(stack[:from], merged...), err
}

// mergeFrom returns the position from which layers are worth merging into one:
// a pile of small ones or, when compacting, also one that is a third dead.
func mergeFrom(stack Stack, compact bool) int {
	limit := quickMergeBytes
	if compact {
		limit = segmentBytes / 2
	}
	from := len(stack)
	for total := 0; from > 0; from-- {
		live, _ := stack[from-1].bytes()
		if total += live; total > limit {
			break
		}
	}
	if len(stack)-from <= maxSmallLayers {
		from = len(stack)
	}
	if compact {
		for i, layer := range stack[:from] {
			if live, dead := layer.bytes(); 2*dead > live {
				return i
			}
		}
	}
	return from
}

func (l *Layer) bytes() (live, dead int) {
	for number, row := range l.Files() {
		if size := int(row.TextBytes+row.FactsSize) + int(row.Edges)*segment.EdgeBytes; l.Live(uint32(number)) {
			live += size
		} else {
			dead += size
		}
	}
	return live, dead
}
