package note

import (
	"cmp"
	"database/sql"
	"fmt"

	"neuralmind/nm-learn/internal/memory"
	"neuralmind/schema/words"
)

const (
	// derivation changes whenever the same notes give different postings or traits.
	derivation = 2
	versionKey = "note_derivation"
)

// editor changes notes, and keeps what is derived from them in step. It holds
// one block's changes back, so that a run of notes costs one write for each term.
type editor struct {
	Store
	statements map[string]*sql.Stmt
	vocabulary vocabulary
	block      *block
	model      string
}

// edit runs work with an editor, after deriving everything anew if an older release derived it.
func (s Store) edit(work func(*editor) error) error {
	e := &editor{Store: s, statements: map[string]*sql.Stmt{}, vocabulary: vocabulary{}}
	defer func() {
		for _, statement := range e.statements {
			statement.Close()
		}
	}()
	current, err := s.current()
	if err == nil {
		e.model, err = memory.Meta(s.tx, modelKey)
	}
	if err == nil && !current {
		err = e.rederive()
	}
	if err == nil {
		err = work(e)
	}
	if err != nil {
		return err
	}
	return e.flush()
}

func version() string { return fmt.Sprint(derivation, ".", words.Version) }

func (s Store) current() (bool, error) {
	stored, err := memory.Meta(s.tx, versionKey)
	return stored == version(), err
}

func (e *editor) rederive() error {
	if _, err := e.tx.Exec("DELETE FROM note_postings; DELETE FROM note_blocks"); err != nil {
		return err
	}
	if err := e.each("true", e.index); err != nil {
		return err
	}
	if err := e.resign(); err != nil {
		return err
	}
	return memory.SetMeta(e.tx, versionKey, version())
}

// statement compiles a query only once.
func (e *editor) statement(query string) (*sql.Stmt, error) {
	if e.statements[query] == nil {
		statement, err := e.tx.Prepare(query)
		if err != nil {
			return nil, err
		}
		e.statements[query] = statement
	}
	return e.statements[query], nil
}

func (e *editor) exec(query string, args ...any) (sql.Result, error) {
	statement, err := e.statement(query)
	if err != nil {
		return nil, err
	}
	return statement.Exec(args...)
}

func (r row) columns() []any {
	return []any{r.ID, r.Kind, r.Category, r.Title, r.Text, jsonList(r.Tags), r.Confidence, r.Status, r.created.UnixMicro(), r.updated.UnixMicro(), r.Source, r.Supersedes}
}

const columns = "(id, kind, category, title, text, tags, confidence, status, created, updated, source, supersedes)"

func (e *editor) insert(r *row) error {
	result, err := e.exec("INSERT INTO notes "+columns+" VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", r.columns()...)
	if err != nil {
		return err
	}
	number, err := result.LastInsertId()
	if err != nil {
		return err
	}
	r.number = int(number)
	return e.derive(*r)
}

func (e *editor) replace(old row, r *row) error {
	r.number = old.number
	if err := e.unindex(old, old.wording() != r.wording()); err != nil {
		return err
	}
	if _, err := e.exec("UPDATE notes SET "+columns+" = (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) WHERE number = ?", append(r.columns(), r.number)...); err != nil {
		return err
	}
	if _, err := e.exec("DELETE FROM note_files WHERE note = ?", r.number); err != nil {
		return err
	}
	return e.derive(*r)
}

func (e *editor) remove(old row) error {
	if err := e.unindex(old, true); err != nil {
		return err
	}
	_, err := e.exec("DELETE FROM notes WHERE number = ?", old.number)
	return err
}

func (e *editor) derive(r row) error {
	for _, path := range r.Files {
		if _, err := e.exec("INSERT OR IGNORE INTO note_files (path, note) VALUES (?, ?)", memory.Stored(e.project, path), r.number); err != nil {
			return err
		}
	}
	// One note is no reason to drop the vectors that another model gave all the rest.
	if err := e.index(r); err != nil || len(r.Vector) == 0 || cmp.Or(e.model, r.Model) != r.Model {
		return err
	}
	return e.setVector(r.number, r.Embedding)
}
