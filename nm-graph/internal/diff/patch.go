package diff

import (
	"strconv"
	"strings"

	"neuralmind/schema/record"
)

// patched is one file of a patch.
type patched struct {
	record.Change
	// oldBlob is git's id for what the file held.
	oldBlob string
}

// parsePatch reads a patch that has no context lines and no prefixes. Every line of
// content starts with a sign, and git quotes unusual names, so neither can pass for a header.
func parsePatch(patch string) []patched {
	var files []patched
	for line := range strings.SplitSeq(patch, "\n") {
		if names, ok := strings.CutPrefix(line, "diff --git "); ok {
			// The name comes twice. A renamed file's two names are read from later lines.
			files = append(files, patched{Change: record.Change{Path: unquote(names[:len(names)/2]), Status: record.ChangeModified}})
		} else if name, ok := strings.CutPrefix(line, "* Unmerged path "); ok {
			files = append(files, patched{Change: record.Change{Path: unquote(name), Status: record.ChangeModified}})
		} else if len(files) > 0 {
			files[len(files)-1].read(line)
		}
	}
	return joinReplaced(files)
}

func (f *patched) read(line string) {
	if name, ok := strings.CutPrefix(line, "rename from "); ok {
		f.Status, f.OldPath = record.ChangeRenamed, unquote(name)
	} else if name, ok := strings.CutPrefix(line, "rename to "); ok {
		f.Path = unquote(name)
	} else if blobs, ok := strings.CutPrefix(line, "index "); ok && f.Status != record.ChangeAdded {
		f.oldBlob, _, _ = strings.Cut(blobs, "..")
	} else if strings.HasPrefix(line, "new file mode ") {
		f.Status = record.ChangeAdded
	} else if strings.HasPrefix(line, "deleted file mode ") {
		f.Status = record.ChangeDeleted
	} else if strings.HasPrefix(line, "@@ -") && f.Status != record.ChangeAdded {
		f.readHunk(line)
	}
}

// readHunk reads "@@ -OLD +FIRST,COUNT @@", where a count of 1 is left out.
func (f *patched) readHunk(line string) {
	_, place, _ := strings.Cut(line, " +")
	place, _, _ = strings.Cut(place, " ")
	start, length, _ := strings.Cut(place, ",")
	first, _ := strconv.Atoi(start)
	count, err := strconv.Atoi(length)
	if err != nil {
		count = 1
	}
	if count == 0 {
		f.Cuts = append(f.Cuts, first)
	} else {
		f.Lines = append(f.Lines, record.Span{first, first + count - 1})
	}
}

// joinReplaced makes one change of a file that became a link, or the reverse, which git deletes and adds.
func joinReplaced(files []patched) []patched {
	var joined []patched
	for _, file := range files {
		if last := len(joined) - 1; last >= 0 && joined[last].Path == file.Path {
			joined[last].Status = record.ChangeModified
		} else {
			joined = append(joined, file)
		}
	}
	return joined
}

// unquote undoes git's quoting, whose escapes are also Go's.
func unquote(name string) string {
	if plain, err := strconv.Unquote(name); err == nil && name[0] == '"' {
		return plain
	}
	return name
}
