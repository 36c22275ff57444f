package note

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"neuralmind/nm-learn/internal/memory"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
)

func newProject(t *testing.T) project.Project {
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	return project.Project{Root: t.TempDir()}
}

// fixture is a store whose errors fail the test.
type fixture struct {
	Store
	*testing.T
}

func within(t *testing.T, p project.Project, work func(fixture)) {
	if err := Write(t.Context(), p, func(s Store) error { work(fixture{s, t}); return nil }); err != nil {
		t.Fatal(err)
	}
}

func (f fixture) check(_ any, err error) {
	if f.Helper(); err != nil {
		f.Fatal(err)
	}
}

func (f fixture) remember(text string) record.Remembered {
	result, err := f.Remember(record.Note{Text: text})
	f.check(result, err)
	return result
}

func (f fixture) recall(q Question) (texts []string) {
	notes, err := f.Recall(q)
	f.check(notes, err)
	for _, n := range notes {
		texts = append(texts, n.Text)
	}
	return texts
}

func asks(text string) Question {
	return Question{Query: record.Query{Text: text}, Filter: Filter{Statuses: Active}}
}

func (f fixture) derived() []string {
	rows, err := memory.Strings(f.tx, `SELECT key || ' ' || length(postings) FROM note_postings UNION ALL
		SELECT block || rtrim(hex(traits), '0') || ' ' || rtrim(hex(signs), '0') FROM note_blocks`)
	f.check(rows, err)
	return rows
}

func randomEmbedding(random *rand.Rand, model string) record.Embedding {
	vector := make([]float32, 384)
	for i := range vector {
		vector[i] = float32(random.NormFloat64())
	}
	return record.Embedding{Model: model, Vector: vector}
}

func TestAnyEditsLeaveWhatARebuildWould(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	text := func() string { return fmt.Sprint("word", random.IntN(9), " cache ", random.IntN(9)) }
	within(t, newProject(t), func(f fixture) {
		f.check(f.tx.Exec("INSERT INTO sqlite_sequence VALUES ('notes', ?)", blockSize-30))
		var ids []string
		for range 200 {
			switch i := random.IntN(len(ids) + 1); {
			case i == len(ids) || random.IntN(2) == 0:
				n, err := f.Add(record.Note{Kind: record.NoteLesson, Text: text(), Files: []string{"a/b.go"}, Embedding: randomEmbedding(random, "m")})
				f.check(n, err)
				ids = append(ids, n.ID)
			case i%3 == 0:
				f.check(f.Update(record.Note{ID: ids[i], Kind: record.NoteFact, Text: text()}))
			case i%3 == 1:
				f.check(f.SetStatus(ids[i], record.NoteStale))
			default:
				f.check(nil, f.Delete(ids[i]))
				ids = slices.Delete(ids, i, i+1)
			}
		}
		edited := f.derived()
		f.check(nil, memory.SetMeta(f.tx, versionKey, "older"))
		f.check(f.tx.Exec("DELETE FROM note_postings"))
		if found := f.recall(Question{Query: record.Query{Text: "cache"}, Filter: Filter{Limit: 999}}); len(found) != len(ids) {
			t.Errorf("recalled %d of %d", len(found), len(ids))
		}
		if !slices.Equal(edited, f.derived()) {
			t.Error("the edited index is not the rebuilt one")
		}
	})
}

func TestForgettingLeavesNoTrace(t *testing.T) {
	p := newProject(t)
	var id string
	within(t, p, func(f fixture) {
		f.remember("The zanzibar cluster needs a restart")
		id = f.remember("The zanzibar cluster always needs a manual restart").Note.ID
	})
	within(t, p, func(f fixture) {
		if gone, err := f.forget([]string{id[:4]}); len(gone) != 2 || len(f.derived()) > 0 {
			t.Errorf("forgot %v, %v, and left %v", gone, err, f.derived())
		}
	})
	if data, err := os.ReadFile(memory.Path(p)); err != nil || bytes.Contains(data, []byte("zanzibar")) {
		t.Errorf("the text is still in the file: %v", err)
	}
}

func TestANearVectorIsFoundAmongManyUntilTheModelChanges(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	within(t, newProject(t), func(f fixture) {
		var notes []row
		f.check(nil, f.edit(func(e *editor) error {
			for i := range 3 * shortlist {
				r, _ := prepare(record.Note{Kind: record.NoteLesson, Text: fmt.Sprint(i), Embedding: randomEmbedding(random, "m")})
				f.check(nil, e.insert(&r))
				notes = append(notes, r)
			}
			return nil
		}))
		q := Question{Query: record.Query{Text: "other words", Embedding: randomEmbedding(random, "m")}}
		for i := range q.Vector {
			q.Vector[i] += notes[7].Vector[i] / 2
		}
		if found := f.recall(q); !slices.Equal(found, []string{"7"}) {
			t.Errorf("recalled %q", found)
		}
		notes[0].Model = "new"
		f.check(nil, f.setVectors([]record.Note{notes[0].Note}))
		if census, err := f.Census(""); census.Embedded != 1 || census.Model != "new" || f.recall(q) != nil {
			t.Errorf("after a change of model: %+v, %v", census, err)
		}
	})
}

func TestImportNamesTheBadLine(t *testing.T) {
	const good = `{"content":"a lesson"}`
	for input, want := range map[string]string{
		good + "\r\n\r\n" + `{"content":"x",` + "\n" + good:   "line 3: expected a JSON object",
		good + "\n" + `{"content":"x","type":"hunch"}`:        `line 2: there is no type "hunch"`,
		good + "\n" + `{"content":"x","createdAt":"Tuesday"}`: `line 2: "Tuesday" is not a time`,
		"[\n" + good + ",\n\n" + `{"type":"GOTCHA"}]`:         "line 4: the lesson has no",
		"[\n" + good + "\n":                                     "expected a JSON object",
		good + "\n" + `{"content":"x","files":"a"}`:             `line 2: "files" cannot be of type string`,
		strings.Repeat(good+"\n", 999) + "words":                "line 1000: expected",
		good + "\n" + `{"content":"x","confidence":85}` + "\n}": "line 2: the confidence",
	} {
		p := newProject(t)
		err := Write(t.Context(), p, func(s Store) error { _, err := s.importLessons(strings.NewReader(input)); return err })
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
		within(t, p, func(f fixture) {
			if left, err := f.List(Filter{}); len(left) > 0 || err != nil {
				t.Errorf("%s: imported %v, %v", want, left, err)
			}
		})
	}
}
