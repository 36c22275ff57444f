package dump

import (
	"cmp"

	"neuralmind/nm-index/internal/store"
	"neuralmind/nm-index/internal/vectors"
	"neuralmind/schema/record"
)

func openVectors(snapshot *store.Snapshot, model string) *vectors.Store {
	return snapshot.Vectors(cmp.Or(model, snapshot.Model()))
}

func coverage(snapshot *store.Snapshot, stored *vectors.Store) record.Coverage {
	c := record.Coverage{Model: stored.Model}
	for file := range snapshot.Content.Files() {
		for key := range file.VectorKeys() {
			if c.Total++; stored.Has(key) {
				c.Embedded++
			}
		}
	}
	return c
}

func stats(snapshot *store.Snapshot, model string) record.Stats {
	stored := openVectors(snapshot, model)
	defer stored.Close()
	s := record.Stats{
		Generation: snapshot.Manifest.Generation, BuiltAt: snapshot.Manifest.BuiltAt,
		Languages: map[string]int{}, Skipped: map[string]int{},
		Vectors: coverage(snapshot, stored), VectorBits: vectors.Bits(stored.Model), DiskBytes: stored.Size(),
	}
	for file := range snapshot.Content.Files() {
		head, row := snapshot.Head(file), file.Row()
		if file.Skipped() {
			s.Skipped[head.Skipped]++
			continue
		}
		s.Files++
		s.Languages[cmp.Or(head.Language, "text")]++
		s.Lines, s.Bytes = s.Lines+int(row.Lines), s.Bytes+int64(row.TextBytes)
		s.Symbols, s.Chunks = s.Symbols+int(row.Symbols), s.Chunks+int(row.Chunks)
	}
	for file := range snapshot.Edges.Files() {
		s.Edges += int(file.Row().Edges)
	}
	for _, community := range snapshot.Communities() {
		s.Communities = append(s.Communities, community.Size)
	}
	for _, layer := range snapshot.Layers() {
		s.DiskBytes += layer.Size()
	}
	return s
}
