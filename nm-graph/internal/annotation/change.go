package annotation

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"neuralmind/nm-graph/internal/diff"
	"neuralmind/nm-graph/internal/gitobject"
	"neuralmind/nm-graph/internal/source"
	"neuralmind/schema/controls"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
)

// earlier reads files as they were before a change.
type earlier struct {
	*gitobject.Reader
	// prefix turns a path from the project's root into git's name for that version.
	prefix string
}

func openEarlier(ctx context.Context, p project.Project, base string) (*earlier, error) {
	commit, err := diff.Start(ctx, p, base)
	if err != nil {
		return nil, err
	}
	folder, relErr := filepath.Rel(p.Git.Top, p.Root)
	prefix := commit + ":"
	if folder != "." {
		prefix += filepath.ToSlash(folder) + "/"
	}
	objects, err := gitobject.Open(ctx, p.Git.Top, source.MaxSize)
	return &earlier{objects, prefix}, cmp.Or(relErr, err)
}

func (e *earlier) annotations(change record.Change, wanted []controls.Framework) ([]record.Annotation, error) {
	path := cmp.Or(change.OldPath, change.Path)
	if change.Status == record.ChangeAdded || !searched(path) {
		return nil, nil
	}
	object, err := e.Read(e.prefix + path)
	if err == nil && object.ID == "" {
		err = fmt.Errorf("git does not have the earlier version of %q; fetch the whole history, without --filter", path)
	}
	return annotationsOf(record.File{Path: path}, object.Data, wanted), err
}

// affected says what a change did to each annotation of a file, and adds those that it took away.
func affected(change record.Change, before, now []record.Annotation) []record.Annotation {
	for i := range now {
		now[i].Effect = record.EffectAdded
	}
	// Those that stayed on their symbol are paired first, so that a loss is laid at the right one.
	for _, moved := range []bool{false, true} {
		for i, a := range now {
			at := slices.IndexFunc(before, func(b record.Annotation) bool { return b.Control() == a.Control() && (moved || b.Symbol == a.Symbol) })
			if at < 0 || a.Effect != record.EffectAdded {
				continue
			}
			before = slices.Delete(before, at, at+1)
			if now[i].Effect = record.EffectNearby; moved || reaches(change, a) {
				now[i].Effect = record.EffectInside
			}
		}
	}
	for _, lost := range before {
		if lost.Effect = record.EffectRemoved; change.Status == record.ChangeDeleted {
			lost.Effect = record.EffectDeleted
		}
		now = append(now, lost)
	}
	return now
}

// reaches counts a cut just after a symbol too: where indentation ends a body, that was its last line.
func reaches(change record.Change, a record.Annotation) bool {
	if a.Symbol == "" {
		return len(change.Lines)+len(change.Cuts) > 0
	}
	return change.Touches(a.Lines) || slices.Contains(change.Cuts, a.Lines.Last())
}
