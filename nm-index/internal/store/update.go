package store

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"path/filepath"
	"sync"
	"time"

	"neuralmind/nm-index/internal/segment"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/safefile"
	"neuralmind/schema/words"
)

var errMoved = errors.New("another update changed the index meanwhile; run this one again")

// Update collects changes, and makes them the next generation all at once.
type Update struct {
	// Base is the generation that the changes were worked out against. Nil
	// applies them to whatever is current; generation 0 replaces the index.
	Base *record.Base
	// Linked is what the next base record will say of the edges.
	Linked *record.Linked
	// Compact verifies the whole index, and merges segments whatever that costs.
	Compact bool

	project project.Project
	staging staging
	content stackWriter
	edges   edgeWriter
	// gone holds the paths whose content is replaced or removed, each with its nodes afterwards.
	gone     map[string]int
	relinked map[string]bool
	stats    map[string]string
}

// NewUpdate starts an update of p's index. It must be closed.
func NewUpdate(p project.Project) *Update {
	u := &Update{
		project: p, staging: staging{project: p},
		gone: map[string]int{}, relinked: map[string]bool{}, stats: map[string]string{},
	}
	u.content.staging, u.edges = &u.staging, newEdgeWriter(&u.staging, segmentBytes/segment.EdgeBytes)
	return u
}

// Close discards whatever was not committed.
func (u *Update) Close() { u.staging.discard() }

// Replace replaces a file's content, and drops the edges that the index had for it.
func (u *Update) Replace(content segment.Content) error {
	u.gone[content.Path] = 0
	if content.Skipped == "" {
		u.gone[content.Path] = 1 + len(content.Symbols)
	}
	return u.content.add(content.Path, func(b *segment.Builder) { b.AddContent(content) })
}

// Remove deletes a file.
func (u *Update) Remove(path string) {
	u.gone[path] = 0
	u.content.drop(path)
	u.edges.drop(path)
}

// Touch records a file's new stat.
func (u *Update) Touch(path, stat string) { u.stats[path] = stat }

// Relink drops a file's edges, those given earlier in this update too.
func (u *Update) Relink(path string) {
	u.relinked[path] = true
	u.edges.drop(path)
}

// AddEdge adds an edge of a file that was relinked. Any other edge is dropped:
// a filter took its file out of the stream.
func (u *Update) AddEdge(edge record.Edge) error {
	if !u.relinked[edge.Path] {
		return nil
	}
	return u.edges.add(edge)
}

// Commit makes the next generation, unless nothing changed.
func (u *Update) Commit(ctx context.Context) (record.Written, error) {
	content, edges, err := u.stage()
	if err != nil {
		return record.Written{}, err
	}
	for {
		written, err := u.commitOnCurrent(ctx, content, edges)
		if !errors.Is(err, errMoved) {
			return written, err
		}
		if u.Base != nil {
			return written, cli.Exitf(cli.ExitConflict, "%w", err)
		}
	}
}

// stage writes both stacks at once: by now the earlier stages have left the cores idle.
func (u *Update) stage() (content, edges Stack, err error) {
	var contentErr error
	var group sync.WaitGroup
	group.Go(func() { content, contentErr = u.content.finish() })
	edges, err = u.edges.finish()
	group.Wait()
	return content, edges, cmp.Or(contentErr, err)
}

func (u *Update) replacing() bool { return u.Base != nil && u.Base.Generation == 0 }

func (u *Update) commitOnCurrent(ctx context.Context, content, edges Stack) (record.Written, error) {
	seen := currentGeneration(u.project)
	old := &Snapshot{Project: u.project}
	if !u.replacing() {
		var err error
		if old, err = OpenOrEmpty(u.project); err != nil {
			return record.Written{}, err
		}
		defer old.Close()
	}
	written := record.Written{Generation: old.Manifest.Generation}
	unchanged := len(u.gone)+len(u.relinked)+len(u.stats) == 0 && (!u.replacing() || !u.project.Built())
	if u.Compact {
		old.Verify()
	}
	if unchanged && (!u.Compact || mergeFrom(old.Content, true) == len(old.Content) && mergeFrom(old.Edges, true) == len(old.Edges)) {
		sweepIdle(u.project, time.Now())
		return written, nil
	}
	if u.Base != nil && u.Base.Generation != old.Manifest.Generation {
		return written, errMoved
	}
	next := u.retire(old, &written)
	err := u.stack(&next.Content, append(old.Content, content...), next.Stats)
	if err == nil {
		err = u.stack(&next.Edges, append(old.Edges, edges...), nil)
	}
	if err == nil {
		written.Generation, err = u.swap(ctx, seen, next)
	}
	return written, err
}

// retire marks what the update replaces as dead in old, and starts the next manifest.
func (u *Update) retire(old *Snapshot, written *record.Written) Manifest {
	next := Manifest{LinkState: old.Manifest.LinkState, Stats: map[string]string{}}
	maps.Copy(next.Stats, old.Manifest.Stats)
	maps.Copy(next.Stats, u.stats)
	for path, nodes := range u.gone {
		switch _, was := old.Indexed(path); {
		case was && nodes > 0:
			written.Updated, written.NodesUpdated = written.Updated+1, written.NodesUpdated+nodes
		case was:
			written.Removed++
		case nodes > 0:
			written.Added, written.NodesAdded = written.Added+1, written.NodesAdded+nodes
		}
		old.Content.kill(path)
		old.Edges.kill(path)
		delete(next.Stats, path)
	}
	for path := range u.relinked {
		old.Edges.kill(path)
	}
	switch {
	case u.Linked != nil:
		next.LinkState = u.Linked.State
	case written.Added+written.Updated+written.Removed > 0:
		next.LinkState = "" // files changed behind the linker's back
	}
	return next
}

// stack merges what is worth merging, and lists the result in entries.
func (u *Update) stack(entries *[]Entry, stack Stack, stats map[string]string) error {
	stack, err := merge(stack, u.Compact, &u.staging, stats)
	for _, layer := range stack {
		*entries = append(*entries, layer.Entry(layer.name))
	}
	return err
}

func (u *Update) swap(ctx context.Context, seen int64, next Manifest) (generation int64, err error) {
	if err := u.staging.prepare(); err != nil {
		return 0, err
	}
	unlock, err := safefile.Lock(ctx, filepath.Join(segmentDir(u.project), lockName))
	if err != nil {
		return 0, err
	}
	defer unlock()
	current := currentGeneration(u.project)
	if current != seen && !u.replacing() {
		return 0, errMoved
	}
	next.Format, next.WordsVersion, next.ProjectID = segment.Version, words.Version, u.project.ID()
	// The clock keeps numbers from repeating after an index is deleted and built again.
	next.BuiltAt = time.Now().UTC()
	next.Generation = max(current+1, next.BuiltAt.UnixMilli())
	if err := u.staging.publish(next); err != nil {
		return 0, err
	}
	if err := next.write(u.project); err != nil {
		return 0, err
	}
	sweep(u.project, next, time.Now())
	return next.Generation, nil
}
