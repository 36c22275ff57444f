package store_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"neuralmind/nm-index/internal/table/read"
	"neuralmind/nm-index/internal/table/store"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// sourceOf returns a source called t, in a new project.
func sourceOf(t *testing.T, name, content string) (project.Project, store.Source) {
	t.Setenv("HOME", t.TempDir())
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	p, err := project.Find(t.TempDir())
	check(t, err)
	check(t, os.WriteFile(filepath.Join(p.Root, name), []byte(content), 0o600))
	return p, store.Source{Name: "t", Path: name}
}

// dump spells each table's columns and rows, then the notes; or else the error.
func dump(t *testing.T, p project.Project, source store.Source) string {
	data, err := source.Open(t.Context(), p, nil)
	if err != nil {
		return "error: " + err.Error()
	}
	defer data.Close()
	var out strings.Builder
	for _, table := range data.Tables {
		var cells []string
		for _, c := range table.Columns {
			fmt.Fprintf(&out, "%s:%s%s%s ", c.Name, c.Kind, c.Unit, map[bool]string{true: "!"}[c.Personal])
			cells = append(cells, "quote("+store.Quote(c.Name)+")")
		}
		var rows string
		query := fmt.Sprintf("SELECT coalesce(group_concat(%s, '|'), '') FROM %s", strings.Join(cells, "||','||"), store.Quote(table.Name))
		if err := data.DB.QueryRow(query).Scan(&rows); err != nil {
			t.Error(err)
		}
		fmt.Fprintf(&out, "= %s.\n", rows)
	}
	return out.String() + strings.Join(data.Notes, "\n")
}

func expect(t *testing.T, got string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(got, want) {
			t.Errorf("want %q in\n%s", want, got)
		}
	}
}

func TestAnEditThatKeepsSizeAndTimeIsSeenAndAMissingFileIsAnError(t *testing.T) {
	p, source := sourceOf(t, "t.csv", "n\n1\n")
	expect(t, dump(t, p, source), "= 1.")
	path := filepath.Join(p.Root, "t.csv")
	before, err := os.Stat(path)
	check(t, err)
	check(t, os.WriteFile(path, []byte("n\n2\n"), 0o600))
	check(t, os.Chtimes(path, before.ModTime(), before.ModTime()))
	expect(t, dump(t, p, source), "= 2.")
	check(t, os.Remove(path))
	expect(t, dump(t, p, source), "error: t.csv: the file is gone")
}

func TestAProjectsFileNeverLeadsOutOfIt(t *testing.T) {
	p, source := sourceOf(t, "t.csv", "n\n1\n")
	outside := filepath.Join(t.TempDir(), "other.csv")
	check(t, os.WriteFile(outside, []byte("n\n2\n"), 0o600))
	check(t, os.Symlink(filepath.Dir(outside), filepath.Join(p.Root, "linked")))
	linked, err := store.Spell(p, filepath.Join(p.Root, "linked", "other.csv"))
	check(t, err)
	above, err := filepath.Rel(p.Root, outside)
	check(t, err)
	for _, source.Path = range []string{linked, above} {
		expect(t, dump(t, p, source), "leads out of the project")
	}
	source.Path = outside
	expect(t, dump(t, p, source), "= 2.")
}

func TestConcurrentLoadsAllSucceed(t *testing.T) {
	p, source := sourceOf(t, "t.csv", "n\n1\n")
	check(t, p.Prepare())
	var group sync.WaitGroup
	for i := range 6 {
		group.Go(func() {
			expect(t, dump(t, p, source), "= 1.")
			if err := store.Add(t.Context(), p, store.Source{Name: fmt.Sprint(i)}); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	if sources, err := store.List(p); len(sources) != 6 {
		t.Errorf("listed %v, %v", sources, err)
	}
}

func TestAnInterruptedLoadLeavesTheOldTable(t *testing.T) {
	p, source := sourceOf(t, "t.csv", "n\n1\n")
	expect(t, dump(t, p, source), "= 1.")
	path := filepath.Join(p.Root, "t.csv")
	check(t, os.WriteFile(path, []byte("n\n"+strings.Repeat("2\n", 25_000)), 0o600))
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if _, err := source.Open(ctx, p, func(record.Progress) { cancel() }); err == nil {
		t.Fatal("the load went on")
	}
	check(t, os.WriteFile(path, []byte("n\n1\n"), 0o600))
	data, err := source.Open(t.Context(), p, nil)
	check(t, err)
	defer data.Close()
	if data.Reloaded {
		t.Error("the old table was lost")
	}
	if _, err := data.DB.Exec("DELETE FROM t"); err == nil {
		t.Error("the table can be written")
	}
}

func TestADatabaseIsReadWithItsWriteAheadLog(t *testing.T) {
	p, source := sourceOf(t, "t.db", "")
	db, err := read.OpenDatabase(filepath.Join(p.Root, "t.db"), "_pragma=journal_mode(wal)")
	check(t, err)
	defer db.Close()
	_, err = db.Exec(`CREATE TABLE "a b" (day DATE, n REAL); INSERT INTO "a b" VALUES ('2019-03-04', 1.234)`)
	check(t, err)
	expect(t, dump(t, p, source), "day:date n:number = '2019-03-04',1.234.")
	_, err = db.Exec(`UPDATE "a b" SET n = NULL`)
	check(t, err)
	expect(t, dump(t, p, source), "= '2019-03-04',NULL.")
}
