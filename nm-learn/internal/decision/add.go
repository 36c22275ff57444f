package decision

import (
	"cmp"
	"slices"
	"strings"

	"github.com/google/uuid"

	"neuralmind/nm-learn/internal/memory"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

// addAll stores the decisions whose ids are new, and returns those. They come newest first.
func (s Store) addAll(offered []record.Decision) (added []record.Decision, err error) {
	for _, d := range slices.Backward(offered) {
		var known bool
		if d.Trailer {
			known, err = s.seeTrailer(d)
		} else if d.ID == "" {
			d, err = s.recorded(d)
		} else {
			known, err = s.has(d.ID)
		}
		if err == nil && !known {
			d, err = s.add(d)
			d.Outcome = record.DecisionImported
			added = append(added, d)
		}
		if err != nil {
			return nil, err
		}
	}
	return added, nil
}

func (s Store) has(id string) (known bool, err error) {
	err = s.tx.QueryRow("SELECT EXISTS (SELECT 1 FROM notes WHERE id = ?)", id).Scan(&known)
	return known, err
}

// recorded checks a new decision, and gives it an id.
func (s Store) recorded(d record.Decision) (record.Decision, error) {
	if strings.TrimSpace(d.Title) == "" || strings.TrimSpace(d.Text) == "" {
		return d, cli.Usagef("a decision needs a title and a rationale")
	}
	if !slices.Contains(record.DecisionTypes, strings.ToUpper(cmp.Or(d.Category, record.DecisionTypes[0]))) {
		return d, cli.Usagef("the type must be one of %s, not %q", strings.Join(record.DecisionTypes, ", "), d.Category)
	}
	for i, id := range d.DependsOn {
		other, err := s.Get(id)
		if err != nil {
			return d, err
		}
		d.DependsOn[i] = other.ID
	}
	d.ID = uuid.NewString()
	return d, nil
}

// seeTrailer reports whether a trailer was imported before. One that has
// turned up in another commit, as after a rebase, is anchored to that.
func (s Store) seeTrailer(trailer record.Decision) (known bool, err error) {
	commits, err := memory.Strings(s.tx, "SELECT commit_id FROM decision_trailers WHERE id = ?", trailer.ID)
	if err != nil || slices.Contains(commits, trailer.Commit) {
		return true, err
	}
	if _, err := s.tx.Exec("INSERT INTO decision_trailers VALUES (?, ?)", trailer.ID, trailer.Commit); err != nil {
		return true, err
	}
	if stored, err := s.has(trailer.ID); err != nil || !stored {
		return len(commits) > 0, err
	}
	d, err := s.Get(trailer.ID)
	if err == nil && len(commits) > 0 && followsCode(d) {
		d.Commit, d.Anchors, d.Files = trailer.Commit, trailer.Anchors, nil
		_, err = s.update(d)
	}
	return true, err
}
