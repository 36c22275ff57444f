package dump

import (
	"neuralmind/nm-index/internal/store"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// unembedded emits what lacks a vector in the order that helps search soonest:
// the cards and then the chunks of the project's own code, then those of the rest.
func unembedded(snapshot *store.Snapshot, model string, pipe *stream.Pipe) {
	stored := openVectors(snapshot, model)
	defer stored.Close()
	queued := map[uint64]bool{0: true}
	lacks := func(key uint64) bool {
		if _, ok := stored.Find(key); ok || queued[key] {
			return false
		}
		queued[key] = true
		return true
	}
	var code, rest []store.File
	for _, file := range snapshot.Content.Sorted() {
		if file.Row().Flags == 0 {
			code = append(code, file)
		} else {
			rest = append(rest, file)
		}
	}
	var queue []func() record.Record
	for _, files := range [][]store.File{code, rest} {
		for _, file := range files {
			if lacks(file.Row().CardKey) {
				queue = append(queue, func() record.Record { return file.Layer.Card(file.Number) })
			}
		}
		for _, file := range files {
			for i, chunk := range file.Chunks() {
				if lacks(chunk.Key) {
					queue = append(queue, func() record.Record { return file.Layer.Chunk(file.Row().FirstChunk + uint32(i)) })
				}
			}
		}
	}
	pipe.Emit(record.Progress{Task: record.TaskVectors, Total: len(queue)})
	for _, read := range queue {
		pipe.Emit(read())
	}
}
