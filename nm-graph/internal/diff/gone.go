package diff

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"neuralmind/nm-graph/internal/extract"
	"neuralmind/nm-graph/internal/git"
	"neuralmind/nm-graph/internal/source"
	"neuralmind/schema/record"
)

// maxParsed is how many files are parsed twice. A larger change is a sweep, and gets no names.
const maxParsed = 200

// findGone fills in the names that each file defined before, and does not in the working tree.
func (c comparison) findGone(ctx context.Context, files []patched) error {
	var edited []*patched
	var blobs strings.Builder
	for i, file := range files {
		if file.oldBlob != "" && (file.Status == record.ChangeDeleted || len(file.Lines)+len(file.Cuts) > 0) {
			edited = append(edited, &files[i])
			blobs.WriteString(file.oldBlob + "\n")
		}
	}
	if len(edited) == 0 || len(edited) > maxParsed {
		return nil
	}
	command := git.Command(ctx, c.project.Git.Top, c.project.Root, "cat-file", "--batch")
	command.Stdin = strings.NewReader(blobs.String())
	out, err := command.StdoutPipe()
	if err = cmp.Or(err, command.Start()); err != nil {
		return err
	}
	reader := bufio.NewReader(out)
	for _, file := range edited {
		if before := nextBlob(reader); len(before) > 0 {
			file.Gone = c.gone(file.Change, before)
		}
	}
	if err := command.Wait(); err != nil {
		return fmt.Errorf("git could not read the earlier versions: %w", err)
	}
	return nil
}

// nextBlob reads "ID blob SIZE", the content and a line feed. A blob that is missing or too large is empty.
func nextBlob(reader *bufio.Reader) []byte {
	header, _ := reader.ReadString('\n')
	var id string
	var size int64
	if _, err := fmt.Sscanf(header, "%s blob %d", &id, &size); err != nil {
		return nil
	}
	var content bytes.Buffer
	into := io.Writer(&content)
	if size > source.MaxSize {
		into = io.Discard
	}
	if _, err := io.CopyN(into, reader, size+1); err != nil {
		return nil
	}
	return bytes.TrimSuffix(content.Bytes(), []byte("\n"))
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
