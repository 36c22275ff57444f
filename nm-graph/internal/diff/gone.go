package diff

import (
	"cmp"
	"context"
	"slices"

	"neuralmind/nm-graph/internal/extract"
	"neuralmind/nm-graph/internal/gitobject"
	"neuralmind/nm-graph/internal/source"
	"neuralmind/schema/record"
)

// maxParsed is how many files are parsed twice. A larger change is a sweep, and gets no names.
const maxParsed = 200

// findGone fills in the names that each file defined before, and does not in the working tree.
func (c comparison) findGone(ctx context.Context, files []patched) error {
	var edited []*patched
	for i, file := range files {
		if file.oldBlob != "" && (file.Status == record.ChangeDeleted || len(file.Lines)+len(file.Cuts) > 0) {
			edited = append(edited, &files[i])
		}
	}
	if len(edited) == 0 || len(edited) > maxParsed {
		return nil
	}
	objects, err := gitobject.Open(ctx, c.project.Git.Top, source.MaxSize)
	if err != nil {
		return err
	}
	for _, file := range edited {
		before, err := objects.Read(file.oldBlob)
		if err != nil {
			return cmp.Or(err, objects.Close())
		}
		if before.Type == "blob" && len(before.Data) > 0 {
			file.Gone = c.gone(file.Change, before.Data)
		}
	}
	return objects.Close()
}

func (c comparison) gone(change record.Change, before []byte) []string {
	names, _ := extract.Definitions(cmp.Or(change.OldPath, change.Path), before)
	if change.Status == record.ChangeDeleted || len(names) == 0 {
		return names
	}
	now, err := source.Read(c.project, change.Path)
	kept, whole := extract.Definitions(change.Path, now)
	if err != nil || !whole {
		return nil
	}
	return slices.DeleteFunc(names, func(name string) bool {
		_, found := slices.BinarySearch(kept, name)
		return found
	})
}
