package note

import (
	"slices"

	"neuralmind/nm-learn/internal/memory"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

// shortestPrefix keeps a slip of the hand from naming a note to delete.
const shortestPrefix = 4

// forget deletes notes together with the older versions of each lesson, and returns them.
func (s Store) forget(ids []string) (gone []record.Note, err error) {
	var doomed []string
	for _, id := range ids {
		n, err := s.Get(id)
		if err != nil {
			return nil, err
		}
		if n.ID != id && len(id) < shortestPrefix {
			return nil, cli.Usagef("%q is too short to delete by; give at least %d characters of the id", id, shortestPrefix)
		}
		for !slices.Contains(doomed, n.ID) {
			doomed, gone = append(doomed, n.ID), append(gone, n)
			older, err := s.rows("id = ? AND kind = 'lesson'", n.Supersedes)
			if err != nil {
				return nil, err
			}
			if len(older) > 0 {
				n = older[0].Note
			}
		}
	}
	if err := s.Delete(doomed...); err != nil {
		return nil, err
	}
	_, err = s.tx.Exec("UPDATE notes SET supersedes = '' WHERE supersedes != '' AND supersedes IN (SELECT value FROM json_each(?))", jsonList(doomed))
	return gone, err
}

// forgetLessons deletes every lesson, and returns how many there were.
func (s Store) forgetLessons() (count int, err error) {
	if count, err = memory.Change(s.tx, "DELETE FROM notes WHERE kind = 'lesson'"); err != nil {
		return 0, err
	}
	return count, s.edit((*editor).rederive)
}
