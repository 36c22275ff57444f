package note

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"neuralmind/nm-learn/internal/lesson"
	"neuralmind/nm-learn/internal/memory"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

// Episode is the type of a session's summary, which never replaces or overrules another.
const Episode = "EPISODE"

// lessonTypes are the categories of lessons. The first is the default.
var lessonTypes = []string{"PATTERN", "GOTCHA", "WORKING_SOLUTION", "DECISION", "FAILURE", "PREFERENCE", Episode}

func lessonType(given string) (string, error) {
	category := cmp.Or(strings.NewReplacer("-", "_", " ", "_").Replace(strings.ToUpper(strings.TrimSpace(given))), lessonTypes[0])
	if !slices.Contains(lessonTypes, category) {
		return "", cli.Usagef("there is no type %q; choose one of %s", given, strings.Join(lessonTypes, ", "))
	}
	return category, nil
}

// Remember stores a lesson, unless it repeats an active one. It takes the place of the
// lesson that its Supersedes names or, failing that, of one of its type that it rewords.
func (s Store) Remember(n record.Note) (result record.Remembered, err error) {
	n.Kind = record.NoteLesson
	if n.Category, err = lessonType(n.Category); err != nil {
		return result, err
	}
	r, err := prepare(n)
	if err != nil {
		return result, err
	}
	if r.Source == "" {
		if r.Source, err = s.activeSession(); err != nil {
			return result, err
		}
	}
	if r.Supersedes != "" {
		return s.supersedeByHand(r.Note)
	}
	k, err := s.kinOf(r)
	if err != nil {
		return result, err
	}
	// Saying an old lesson again, after one that overruled it, makes it the newer.
	overruled := k.repeated != nil && slices.ContainsFunc(k.rivals, func(rival row) bool { return rival.compareAge(*k.repeated) > 0 })
	switch {
	case k.repeated != nil && !overruled:
		return s.repeat(k.repeated.Note, r.Note)
	case k.repeated != nil || k.reworded != nil:
		result, err = s.supersede(cmp.Or(k.repeated, k.reworded).Note, r.Note)
	default:
		result.Outcome = record.OutcomeStored
		result.Note, err = s.Add(r.Note)
	}
	for _, rival := range k.rivals[:min(len(k.rivals), maxConflicts)] {
		result.Conflicts = append(result.Conflicts, rival.ID)
	}
	return result, err
}

const maxConflicts = 3

// kin is the active lessons that a new one is like.
type kin struct {
	repeated, reworded *row
	// rivals differ from it in one place only.
	rivals []row
}

func (s Store) kinOf(r row) (k kin, err error) {
	all, err := s.table()
	if err != nil || all.len() == 0 {
		return k, err
	}
	if k.repeated, err = s.repeatedAmong(all.withDigest(digest(r.Text)), r.Text); err != nil || !canConflict(r) {
		return k, err
	}
	allowed := all.allowed(Filter{Kinds: []record.NoteKind{record.NoteLesson}, Statuses: Active})
	scores, err := s.scoreWords(r.Text, all, allowed, make(dialogues, all.len()))
	if err != nil {
		return k, err
	}
	similar, err := s.numbered(best(scores.own, spare))
	said := parse(r.Text)
	for _, old := range slices.Backward(similar) {
		if !canConflict(old) || len(old.Text) > maxClaim || k.repeated != nil && old.number == k.repeated.number {
			continue
		}
		switch before := parse(old.Text); {
		case !said.rewords(before):
			if said.contradicts(before) {
				k.rivals = append(k.rivals, old)
			}
		case k.reworded == nil && old.Category == r.Category && sameFiles(old.Files, r.Files):
			k.reworded = &old
		}
	}
	return k, err
}

// contradicts reports whether a statement is an older one with one thing changed.
func (s statement) contradicts(old statement) bool {
	shared, added := s.split(old)
	_, lost := old.split(s)
	changed := len(lost) == 1 && len(added) <= 2 || len(lost) == 0 && len(added) <= 2 && added.holds(turning, turning)
	return changed && len(shared) >= 2
}

func sameFiles(a, b []string) bool {
	return len(a) == 0 || len(b) == 0 || slices.ContainsFunc(a, func(path string) bool { return slices.Contains(b, path) })
}

// repeatedAmong returns the active lesson, among those with the given numbers, that a text repeats.
func (s Store) repeatedAmong(numbers []int, text string) (*row, error) {
	if len(numbers) == 0 {
		return nil, nil
	}
	rows, err := s.numbered(numbers)
	for _, r := range rows {
		if r.Kind == record.NoteLesson && r.Status == record.NoteActive && repeats(r.Text, text) {
			return &r, err
		}
	}
	return nil, err
}

// repeat keeps what a duplicate can add: more files and tags, and a first title.
func (s Store) repeat(old, again record.Note) (_ record.Remembered, err error) {
	files, tags := lacking(old.Files, again.Files), lacking(old.Tags, again.Tags)
	if len(files)+len(tags) > 0 || old.Title == "" && again.Title != "" {
		old.Files, old.Tags, old.Title = append(old.Files, files...), append(old.Tags, tags...), cmp.Or(old.Title, again.Title)
		old, err = s.Update(old)
	}
	return record.Remembered{Outcome: record.OutcomeDuplicate, Note: old}, err
}

func lacking(have, offered []string) []string {
	return slices.DeleteFunc(slices.Clone(offered), func(one string) bool { return slices.Contains(have, one) })
}

func (s Store) supersedeByHand(n record.Note) (record.Remembered, error) {
	old, err := s.Get(n.Supersedes)
	switch {
	case err != nil:
		return record.Remembered{}, err
	case old.Kind != record.NoteLesson || old.Status != record.NoteActive:
		return record.Remembered{}, cli.Usagef(`%s is a %s that is %s, and only an active lesson can be superseded; see "neuralmind lessons show %[1]s"`, old.ID, old.Kind, old.Status)
	}
	return s.supersede(old, n)
}

func (s Store) supersede(old, n record.Note) (result record.Remembered, err error) {
	if _, err := s.SetStatus(old.ID, record.NoteSuperseded); err != nil {
		return result, err
	}
	if n.Supersedes = old.ID; len(n.Files) == 0 {
		n.Files = old.Files
	}
	result.Outcome = record.OutcomeSuperseded
	result.Note, err = s.Add(n)
	return result, err
}

// activeSession returns the agent's session that did something last, unless that was long ago.
func (s Store) activeSession() (string, error) {
	names, err := memory.Strings(s.tx, `SELECT name FROM (SELECT session, at FROM events ORDER BY id DESC LIMIT 200) JOIN sessions ON id = session
		WHERE name NOT IN ('', ?) AND at > ? ORDER BY at DESC LIMIT 1`, lesson.Watcher, time.Now().Add(-pause).UnixMicro())
	return strings.Join(names, ""), err
}

// versions returns a note, and then from the newest those that it replaced or was replaced by.
func (s Store) versions(id string) ([]record.Note, error) {
	r, err := s.find(id)
	if err != nil {
		return nil, err
	}
	rows, err := s.rows(`id IN (WITH RECURSIVE chain (id) AS (VALUES (?1)
		UNION SELECT supersedes FROM notes JOIN chain USING (id) WHERE supersedes != ''
		UNION SELECT notes.id FROM notes JOIN chain ON supersedes = chain.id WHERE supersedes != '')
		SELECT id FROM chain) ORDER BY id != ?1, number DESC`, r.ID)
	return notesOf(rows), err
}
