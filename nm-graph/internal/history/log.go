package history

import (
	"iter"
	"strconv"
	"strings"

	"neuralmind/schema/record"
	"neuralmind/schema/redact"
)

const (
	// format opens each commit with an empty field, which no status or path is.
	format       = "%x00%H%x00%ct%x00%s"
	headerFields = 4
	maxListed    = 100
	maxSubject   = 400
)

// parse yields the commits of a NUL-separated log that changed something in folder.
func parse(log, folder string) iter.Seq[record.Commit] { return parseListing(log, folder, maxListed) }

// parseListing is like parse. Of a commit with more than most files, it lists only renames and deletions.
func parseListing(log, folder string, most int) iter.Seq[record.Commit] {
	return func(yield func(record.Commit) bool) {
		fields := strings.Split(log, "\x00")
		for len(fields) > headerFields {
			header := fields[:headerFields]
			var commit record.Commit
			commit.Files, commit.Size, fields = parseFiles(fields[headerFields:], folder, most)
			if len(commit.Files) == 0 {
				continue
			}
			commit.ID, commit.Subject = header[1], clean(header[3])
			commit.Time, _ = strconv.ParseInt(header[2], 10, 64) // a broken date is no reason to lose the commit
			if !yield(commit) {
				return
			}
		}
	}
}

// parseFiles reads a status and a path for each file, with the old path between them for a rename.
func parseFiles(fields []string, folder string, most int) (files []record.CommitFile, size int, rest []string) {
	var moved []record.CommitFile
	for ; len(fields) > 1 && fields[0] != ""; size++ {
		status, from := strings.TrimSpace(fields[0]), ""
		if strings.HasPrefix(status, "R") && len(fields) > 2 {
			from, fields = fields[1], fields[1:]
		}
		file, inside := within(folder, record.CommitFile{Path: fields[1], From: from, Deleted: status == "D"})
		if fields = fields[2:]; inside {
			files = append(files, file)
		}
		if inside && (file.From != "" || file.Deleted) {
			moved = append(moved, file)
		}
	}
	if size > most {
		files = moved
	}
	return files, size, fields
}

// within respells a change for a project in folder. A file that moved out of it was deleted.
func within(folder string, file record.CommitFile) (record.CommitFile, bool) {
	path, inside := strings.CutPrefix(file.Path, folder)
	from, wasInside := strings.CutPrefix(file.From, folder)
	switch {
	case !inside:
		return record.CommitFile{Path: from, Deleted: true}, wasInside
	case !wasInside:
		from = ""
	}
	return record.CommitFile{Path: path, From: from, Deleted: file.Deleted}, true
}

func clean(subject string) string {
	subject = redact.Mask(subject)
	return strings.ToValidUTF8(subject[:min(len(subject), maxSubject)], "")
}
