package ledger

import (
	"database/sql"
	"fmt"
	"os"
	"reflect"
	"testing"
	"time"

	"neuralmind/nm-learn/internal/memory"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
)

var now = time.Date(2026, 3, 3, 0, 30, 0, 0, time.UTC)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func prepared(t *testing.T) project.Project {
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	p := project.Project{Root: t.TempDir()}
	check(t, p.Prepare())
	return p
}

// after returns the last three days of the ledger as work leaves it.
func after(t *testing.T, p project.Project, work func(*sql.Tx)) record.Ledger {
	book := NewBook(now, 3)
	check(t, memory.Use(t.Context(), p, memory.Access{}, func(tx *sql.Tx) error {
		work(tx)
		return book.Read(tx)
	}))
	return book.Ledger()
}

func query(id int, ago time.Duration) Use {
	return Use{
		Identity: fmt.Append(nil, id), At: now.Add(-ago).UnixMicro(), Micros: int64(id) * 1000,
		Kind: record.UseQuery, Outcome: record.UseAnswered, Tokens: 10, Baseline: 30,
	}
}

func TestUsesCountOnceOnTheirOwnDay(t *testing.T) {
	l := after(t, prepared(t), func(tx *sql.Tx) {
		for i := range 200 {
			check(t, Add(tx, query(1+i%100, 0)))
		}
		check(t, Add(tx, query(500, time.Hour)))
		check(t, Add(tx, query(900, 3*day)))
	})
	if total := l.Lifetime[0]; len(l.Lifetime) != 1 || total.Count != 102 || total.Tokens != 1020 || total.Last != float64(now.Unix()) {
		t.Errorf("the lifetime is %+v", l.Lifetime)
	}
	if len(l.Days) != 3 || l.Days[0].Day != "2026-03-01" || l.Days[0].Tallies != nil || l.Days[1].P50 != 500 || l.Days[2].Latency != (record.Latency{P50: 50, P95: 95, P99: 99}) {
		t.Errorf("the days are %+v", l.Days)
	}
}

func TestTotalsOutlastTheUsesThatAreDropped(t *testing.T) {
	l := after(t, prepared(t), func(tx *sql.Tx) {
		check(t, Add(tx, query(1, day)))
		check(t, Add(tx, query(2, 0)))
		_, err := tx.Exec("UPDATE uses SET id = ? WHERE id = 2", maxUses)
		check(t, err)
		check(t, Add(tx, query(3, 0)))
	})
	if len(l.Recent) != 2 || l.Lifetime[0].Count != 3 || l.Days[1].Tallies[0].Count != 1 {
		t.Errorf("got %+v", l)
	}
}

func TestQuestionsFromBeforeTheLedgerCountAndClaimNoSaving(t *testing.T) {
	const insert = `INSERT INTO questions (identity, at, origin, session, checkout, namespace, text, model, vector, hits, tokens, millis)
		VALUES (?, 1000000, ?, '', '', '', 'why', '', x'', ?, ?, 2)`
	p := prepared(t)
	released, err := os.ReadFile("../memory/testdata/version3.sqlite")
	check(t, err)
	check(t, os.WriteFile(memory.Path(p), released, 0o600))
	db, err := sql.Open("sqlite", memory.Path(p))
	check(t, err)
	_, err = db.Exec("DELETE FROM questions")
	check(t, err)
	for i, row := range [][]any{{"query", "[{}]", 70}, {"query", "[]", 9}, {"prompt", "[]", 0}} {
		_, err = db.Exec(insert, append([]any{[]byte{byte(i)}}, row...)...)
		check(t, err)
	}
	check(t, db.Close())
	l := after(t, p, func(tx *sql.Tx) {
		_, err := tx.Exec(insert, []byte("queued"), "prompt", "[{}]", 40)
		check(t, err)
		check(t, AddQuestion(tx, []byte("queued")))
		check(t, AddQuestion(tx, []byte{0}))
	})
	one := func(kind record.UseKind, outcome record.Ending, tokens, baseline, hits int) record.Tally {
		return record.Tally{Kind: kind, Outcome: outcome, Count: 1, Tokens: tokens, Baseline: baseline, Hits: hits, Millis: 2, Last: 1}
	}
	want := []record.Tally{
		one(record.UseQuery, record.UseAnswered, 70, 70, 1), one(record.UseQuery, record.UseUnanswered, 9, 0, 0),
		one(record.UseRecall, record.UseInjected, 40, 0, 1), one(record.UseRecall, record.UseSilent, 0, 0, 0),
	}
	if !reflect.DeepEqual(l.Lifetime, want) {
		t.Errorf("got %+v", l.Lifetime)
	}
}
