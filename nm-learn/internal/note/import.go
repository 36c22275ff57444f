package note

import (
	"io"
	"strings"
	"unicode"

	"neuralmind/nm-learn/internal/jsonlist"
	"neuralmind/schema/record"
)

const maxID = 64

// importer adds lessons as they are: nothing is superseded, and only exact repeats are left out.
type importer struct {
	*editor
	record.Notes
	// digests holds the numbers of the notes that have each.
	digests map[uint32][]int
	// retired are the stored lessons that the input knows to have been superseded.
	retired []string
}

// importLessons adds the lessons of a file, and returns the counts of those added and skipped.
func (s Store) importLessons(in io.Reader) (record.Notes, error) {
	all, err := s.table()
	if err != nil {
		return record.Notes{}, err
	}
	im := importer{digests: map[uint32][]int{}}
	for number := range all.len() {
		if t := all.of(number); t.has(present) {
			im.digests[t.digest()] = append(im.digests[t.digest()], number)
		}
	}
	err = s.edit(func(e *editor) error {
		im.editor = e
		return readLessons(in, im.take)
	})
	for _, id := range im.retired {
		if err == nil {
			_, err = s.SetStatus(id, record.NoteSuperseded)
		}
	}
	return im.Notes, err
}

func (im *importer) take(n record.Note) error {
	if len(n.ID) > maxID || strings.HasPrefix(n.ID, "-") || strings.ContainsFunc(n.ID, func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) }) {
		n.ID = ""
	}
	r, err := prepare(n)
	if err != nil {
		return &jsonlist.Fault{Cause: err}
	}
	known, err := im.knows(&r, n.ID != "")
	if known || err != nil {
		im.Skipped++
		return err
	}
	if err := im.insert(&r); err != nil {
		return err
	}
	im.Added++
	sum := digest(r.Text)
	im.digests[sum] = append(im.digests[sum], r.number)
	return nil
}

// knows reports whether a lesson is stored. One that came with an id is told by that, so that
// an export comes back whole; if another text has the id, the lesson gets a new one.
func (im *importer) knows(r *row, byID bool) (bool, error) {
	if byID {
		lookup, err := im.statement("SELECT coalesce((SELECT text = ?2 FROM notes WHERE id = ?1), -1)")
		if err != nil {
			return false, err
		}
		const absent, same = -1, 1
		var state int
		if err := lookup.QueryRow(r.ID, r.Text).Scan(&state); err != nil || state == absent {
			return false, err
		}
		if state == same {
			if r.Status == record.NoteSuperseded {
				im.retired = append(im.retired, r.ID)
			}
			return true, nil
		}
		r.ID = newID()
	}
	repeated, err := im.repeatedAmong(im.digests[digest(r.Text)], r.Text)
	return repeated != nil, err
}
