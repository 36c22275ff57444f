package activity

import (
	"crypto/rand"
	"database/sql"
	"encoding/json"
	"time"

	"neuralmind/nm-learn/internal/lesson"
	"neuralmind/nm-learn/internal/memory"
	"neuralmind/nm-learn/internal/synapse"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
)

const maxQuestions = 5000

// Question is a question that was answered, as it is stored.
type Question struct {
	// ID is set once it is stored.
	ID                                   int64
	Identity                             []byte
	At                                   int64
	Origin, Session, Checkout, Namespace string
	Text, Model                          string
	Vector                               []byte
	Hits                                 []Shown
	Tokens                               int
	Millis                               int64
}

// Shown is a hit that an answer held.
type Shown struct {
	Path string `json:"path"`
	ID   string `json:"id"`
}

// NewQuestion returns the question for a query that is being answered now.
func NewQuestion(p project.Project, header record.Stream, query record.Query) Question {
	return Question{
		Identity: []byte(rand.Text()), At: time.Now().UnixMicro(), Checkout: p.Root, Namespace: synapse.Active(p, header),
		Text: keptText(query.Text), Model: query.Model, Vector: lesson.Quantize(query.Vector), Hits: []Shown{},
	}
}

// Cause returns the question as something to learn about.
func (q Question) Cause(at time.Time) lesson.Cause {
	return lesson.Cause{Name: lesson.QuestionCause(q.ID), Text: q.Text, At: at.UnixMicro(), Wording: lesson.Wording{Model: q.Model, Vector: q.Vector}}
}

func ask(tx *sql.Tx, q Question) error {
	hits, err := json.Marshal(q.Hits)
	if err != nil {
		return err
	}
	_, err = tx.Exec(`INSERT INTO questions (identity, at, origin, session, checkout, namespace, text, model, vector, hits, tokens, millis)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, coalesce(?, x''), ?, ?, ?) ON CONFLICT DO NOTHING`,
		q.Identity, q.At, q.Origin, q.Session, q.Checkout, q.Namespace, q.Text, q.Model, q.Vector, string(hits), q.Tokens, q.Millis)
	if err == nil {
		_, err = tx.Exec("DELETE FROM questions WHERE id <= (SELECT max(id) FROM questions) - ?", maxQuestions)
	}
	return err
}

// LastQuestion returns the latest in a project, apart from prompts that got no block. Its ID is 0 if there is none.
func LastQuestion(tx *sql.Tx, p project.Project) (q Question, err error) {
	var hits []byte
	found, err := memory.Select(tx, func(q *Question) []any { return []any{&q.ID, &q.At, &q.Text, &q.Model, &q.Vector, &hits} }, `
		SELECT id, at, text, model, vector, hits FROM questions WHERE checkout = ? AND (origin != ? OR hits != '[]') ORDER BY at DESC LIMIT 1`,
		p.Root, lesson.OriginPrompt)
	if len(found) == 0 {
		return q, err
	}
	q = found[0]
	err = json.Unmarshal(hits, &q.Hits)
	return q, err
}
