package search

import (
	"neuralmind/nm-index/internal/segment"
	"neuralmind/schema/record"
)

// prefer overrules what the question's own words say about documents.
func (q *question) prefer(kind record.Preference) {
	switch q.preferred = kind; kind {
	case record.PreferDocs:
		q.wants |= segment.FileDocument
	case record.PreferCode:
		q.wants &^= segment.FileDocument
	}
}

// passesOver reports whether a file is not of the preferred kind.
func (q *question) passesOver(flags segment.FileFlags) bool {
	switch q.preferred {
	case record.PreferDocs:
		return flags&segment.FileDocument == 0
	case record.PreferCode:
		return flags&(segment.FileDocument|segment.FileData) != 0
	}
	return false
}
