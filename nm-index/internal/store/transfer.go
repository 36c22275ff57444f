package store

import (
	"cmp"
	"context"
	"maps"
	"os"
	"slices"

	"neuralmind/nm-index/internal/segment"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/safefile"
)

// maxPublishedLayers is how many layers pile up before a published stack is compacted.
const maxPublishedLayers = 24

// Name is what the manifest calls the layer.
func (l *Layer) Name() string { return l.name }

// Preview returns what committing the update on old would give, and writes no
// manifest. The result uses up old, and lasts until old or the update is closed.
func (u *Update) Preview(old *Snapshot) (*Snapshot, record.Written, error) {
	var written record.Written
	content, edges, err := u.stage()
	if err != nil {
		return nil, written, err
	}
	next := u.retire(old, &written)
	return &Snapshot{Project: u.project, Manifest: next, Content: slices.Concat(old.Content, content), Edges: slices.Concat(old.Edges, edges)}, written, nil
}

// Restack returns a stack of the kept files of base, which stay in their layers,
// and the added files from other stacks. Its new layers last until the update is closed.
func (u *Update) Restack(base Stack, kept map[File]bool, added []File) (Stack, error) {
	var stack Stack
	for _, layer := range base {
		stack = append(stack, layer.keeping(kept))
	}
	counts := map[*Layer]int{}
	for _, file := range added {
		counts[file.Layer]++
	}
	writer := stackWriter{staging: &u.staging}
	for _, file := range added {
		var err error
		switch layer := file.Layer; {
		case counts[layer] < len(layer.Files()):
			err = writer.add(file.Path(), func(b *segment.Builder) { b.Copy(layer.Segment, file.Number, layer.Head(file.Number).Stat) })
		case file.Number == 0: // all of the layer is new, so it serves as it is
			stack = append(stack, &Layer{Segment: layer.Segment, name: layer.name})
		}
		if err != nil {
			return nil, err
		}
	}
	copied, err := writer.finish()
	if err != nil {
		return nil, err
	}
	stack = slices.DeleteFunc(append(stack, copied...), func(l *Layer) bool { return len(l.dead) == len(l.Files()) })
	slices.SortStableFunc(stack, func(a, b *Layer) int { return cmp.Compare(b.Size(), a.Size()) })
	from := u.publishedMergeFrom(stack)
	for _, layer := range stack[from:] {
		layer.Verify() // fetches its pages together
	}
	return mergeAt(stack, from, &u.staging, nil)
}

// publishedMergeFrom is [mergeFrom] for layers, largest first, that other snapshots share.
func (u *Update) publishedMergeFrom(stack Stack) int {
	switch {
	case len(stack) == 0, u.Compact && (len(stack) > 1 || len(stack[0].dead) > 0):
		return 0
	case stack.untidy():
		return mergeFrom(stack, true)
	}
	return 1 + mergeFrom(stack[1:], false) // the first, however small, is most of the project
}

func (l *Layer) keeping(kept map[File]bool) *Layer {
	dead := map[uint32]bool{}
	for number := range uint32(len(l.Files())) {
		if !kept[File{l, number}] {
			dead[number] = true
		}
	}
	return &Layer{Segment: l.Segment, name: l.name, dead: dead}
}

// untidy reports whether compacting is worth storing unchanged files a second time.
func (s Stack) untidy() bool {
	surplus := 0
	for _, layer := range s {
		live, dead := layer.bytes()
		surplus += dead - live
	}
	return surplus > 0 || len(s) > maxPublishedLayers
}

// Entry lists the layer in a manifest, under the given name.
func (l *Layer) Entry(name string) Entry {
	return Entry{Name: name, Dead: slices.Sorted(maps.Keys(l.dead))}
}

// CopyTo makes a remote snapshot the project's own index, and returns its generation there.
func (s *Snapshot) CopyTo(ctx context.Context, p project.Project) (generation int64, err error) {
	u := NewUpdate(p)
	defer u.Close()
	u.Base = &record.Base{}
	var next Manifest
	if next.Content, err = u.staging.copy(s.Content); err != nil {
		return 0, err
	}
	if next.Edges, err = u.staging.copy(s.Edges); err != nil {
		return 0, err
	}
	communities := s.Communities()
	if generation, err = u.swap(ctx, 0, next); err != nil {
		return 0, err
	}
	p.ForgetSweep()
	if len(communities) == 0 {
		os.Remove(communitiesPath(p)) // they are of the index that was replaced, if there are any
		return generation, nil
	}
	return generation, SaveCommunities(p, communities)
}

func (s *staging) copy(stack Stack) (entries []Entry, err error) {
	for _, layer := range stack {
		staged, err := s.save(func(path string) error { return safefile.Write(path, layer.Pack().Bytes()) }, nil)
		if err != nil {
			return nil, err
		}
		entries = append(entries, layer.Entry(staged.name))
	}
	return entries, nil
}

// Changes reports whether the update says anything of files or edges.
func (u *Update) Changes() bool { return len(u.gone)+len(u.relinked) > 0 }

// VectorKeys returns the keys that the live files ask for, sorted.
func (s Stack) VectorKeys() (keys []uint64) {
	for file := range s.Files() {
		keys = slices.AppendSeq(keys, file.VectorKeys())
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}
