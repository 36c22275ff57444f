package dump

import (
	"slices"

	"neuralmind/nm-index/internal/store"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// unembedded emits what lacks a vector in the order that helps search soonest:
// the cards, then the project's own code, then tests, documents and the rest.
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
	var cards, chunks []func() record.Record
	for _, file := range slices.Concat(code, rest) {
		if lacks(file.Row().CardKey) {
			cards = append(cards, func() record.Record { return file.Layer.Card(file.Number) })
		}
		for i, chunk := range file.Chunks() {
			if lacks(chunk.Key) {
				chunks = append(chunks, func() record.Record { return file.Layer.Chunk(file.Row().FirstChunk + uint32(i)) })
			}
		}
	}
	pipe.Emit(record.Progress{Task: record.TaskVectors, Total: len(cards) + len(chunks)})
	for _, read := range slices.Concat(cards, chunks) {
		pipe.Emit(read())
	}
}
