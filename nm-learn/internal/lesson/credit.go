package lesson

import (
	"database/sql"
	"errors"
	"fmt"
	"time"

	"neuralmind/nm-learn/internal/memory"
	"neuralmind/schema/words"
)

// How long after a prompt, and after a question to a command or a tool, work is still put down to it.
const (
	promptLasts   = 3 * time.Hour
	questionLasts = 5 * time.Minute
	// maxFollowUps is how many prompts such as "yes, go on" are looked past.
	maxFollowUps = 5
)

// OriginPrompt is the origin of a question that a hook answered.
const OriginPrompt = "prompt"

// Cause is a prompt or a question.
type Cause struct {
	// Name is the same for each outcome of it.
	Name, Text string
	At         int64
	Wording
}

// Outcome is a place that a cause led to.
type Outcome struct {
	// Kind is read, edit, good or bad.
	Path, Kind string
	// Node or Anchor says where in the file, if either is set.
	Node   string
	Anchor Anchor
}

const questionPrefix = "question "

// QuestionCause names a stored question as a cause.
func QuestionCause(id int64) string { return fmt.Sprint(questionPrefix, id) }

// Teach notes that a cause led to some outcomes.
func Teach(tx *sql.Tx, namespace string, c Cause, outcomes ...Outcome) error {
	var id int64
	err := tx.QueryRow(`INSERT INTO lessons (cause, namespace, at, terms, model, vector) VALUES (?, ?, ?, coalesce(?, x''), ?, coalesce(?, x''))
		ON CONFLICT DO UPDATE SET at = excluded.at RETURNING id`,
		c.Name+" in "+namespace, namespace, c.At, Terms(c.Text), c.Model, c.Vector).Scan(&id)
	for _, o := range outcomes {
		if err == nil {
			_, err = tx.Exec(`DELETE FROM outcomes WHERE lesson = ?1 AND path = ?2 AND kind || ?3 IN ('goodbad', 'badgood');
				INSERT OR IGNORE INTO outcomes (lesson, path, kind, node, anchor) VALUES (?1, ?2, ?3, ?4, ?5)`, id, o.Path, o.Kind, o.Node, o.Anchor)
		}
	}
	return err
}

// credit puts a read or an edit down to its prompt, and to the question that was asked since. It returns those.
func credit(tx *sql.Tx, e event) ([]Cause, error) {
	prompt, err := promptOf(tx, e)
	if err != nil {
		return nil, err
	}
	causes, err := questionOf(tx, e)
	if prompt.Name != "" {
		causes = append(causes, prompt)
	}
	for _, cause := range causes {
		if cause.At = e.at; err == nil {
			err = Teach(tx, e.namespace, cause, e.outcomes()...)
		}
	}
	return causes, err
}

// promptOf returns the last prompt before an event that said what to work on, with the vector that its hook computed.
func promptOf(tx *sql.Tx, e event) (Cause, error) {
	prompts, err := memory.Select(tx, func(c *Cause) []any { return []any{&c.Name, &c.Text, &c.At} }, `
		SELECT iif(teaches, 'prompt ' || id, ''), text, at FROM events
		WHERE session = ? AND kind = 'prompt' AND at BETWEEN ? AND ? ORDER BY at DESC LIMIT ?`, e.session, e.before(promptLasts), e.at, maxFollowUps+1)
	for _, c := range prompts {
		if words.IsChat(c.Text) {
			continue
		}
		err := tx.QueryRow("SELECT model, vector FROM questions WHERE at BETWEEN ? AND ? AND text = ? ORDER BY length(vector) DESC",
			c.At-time.Minute.Microseconds(), e.at, c.Text).Scan(&c.Model, &c.Vector)
		if errors.Is(err, sql.ErrNoRows) {
			err = nil
		}
		return c, err
	}
	return Cause{}, err
}

// questionOf returns the last question to a command or a tool before an event, if that was in the same turn.
func questionOf(tx *sql.Tx, e event) ([]Cause, error) {
	var id int64
	causes, err := memory.Select(tx, func(c *Cause) []any { return []any{&id, &c.Text, &c.Model, &c.Vector} }, `
		SELECT id, text, model, vector FROM questions q WHERE at BETWEEN ?1 AND ?2 AND origin != ?3 AND namespace = ?4 AND NOT EXISTS
			(SELECT 1 FROM events WHERE session = ?5 AND kind IN ('prompt', 'start') AND at BETWEEN q.at AND ?2)
		ORDER BY at DESC LIMIT 1`, e.before(questionLasts), e.at, OriginPrompt, e.namespace, e.session)
	for i := range causes {
		causes[i].Name = QuestionCause(id)
	}
	return causes, err
}
