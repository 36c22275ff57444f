package memory

import (
	"bytes"
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// copyOf returns a copy of the file that a release at the given version wrote.
func copyOf(t *testing.T, version int) string {
	data, err := os.ReadFile(fmt.Sprintf("testdata/version%d.sqlite", version))
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "a b?#%20.sqlite")
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func ask(t *testing.T, path string, steps []string, query string) (answer []string, err error) {
	err = use(t.Context(), path, Access{}, steps, func(tx *sql.Tx) error {
		answer, err = Strings(tx, query)
		return err
	})
	return answer, err
}

func TestEveryReleasedVersionMigratesToTheSameTables(t *testing.T) {
	const tables, edits = "SELECT sql FROM sqlite_schema WHERE sql NOT NULL ORDER BY name", "SELECT path FROM events WHERE kind = 'edit'"
	steps := append(migrations(), "ALTER TABLE events ADD COLUMN later TEXT")
	want, err := ask(t, filepath.Join(t.TempDir(), "new"), steps, tables)
	if err != nil {
		t.Fatal(err)
	}
	for version := 1; version <= len(migrations()); version++ {
		path := copyOf(t, version)
		if got, err := ask(t, path, steps, tables); err != nil || !slices.Equal(got, want) {
			t.Errorf("version %d became %q, %v; a released migration must never change", version, got, err)
		}
		if got, err := ask(t, path, steps, edits); err != nil || !slices.Equal(got, []string{"shop/tax.py"}) {
			t.Errorf("version %d now holds %q, %v", version, got, err)
		}
	}
}

func TestAFileThatCannotBeUsedIsLeftAsItIs(t *testing.T) {
	const versionAt, applicationAt, pageSize = 60, 68, 4096
	for name, c := range map[string]struct {
		spoil func([]byte) []byte
		steps []string
		want  string
	}{
		"newer":     {func(b []byte) []byte { b[versionAt+3] = 99; return b }, nil, "version 99"},
		"foreign":   {func(b []byte) []byte { b[applicationAt]++; return b }, nil, "another program's"},
		"garbage":   {func([]byte) []byte { return bytes.Repeat([]byte("junk"), 999) }, nil, "damaged"},
		"cut short": {func(b []byte) []byte { return b[:2*pageSize] }, nil, "damaged"},
		"bad step":  {bytes.Clone, []string{"DELETE FROM events", "nonsense"}, "migrating to version"},
	} {
		path := copyOf(t, 1)
		before, _ := os.ReadFile(path)
		before = c.spoil(before)
		os.WriteFile(path, before, 0o600)
		_, err := ask(t, path, append(migrations(), c.steps...), "DELETE FROM events")
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v", name, err)
		}
		if after, _ := os.ReadFile(path); !bytes.Equal(before, after) {
			t.Errorf("%s: the file changed", name)
		}
	}
}

func TestReadingGoesOnBesideAWriter(t *testing.T) {
	path := copyOf(t, 1)
	count := func(tx *sql.Tx) error { _, err := Strings(tx, "SELECT count(*) FROM events"); return err }
	err := use(t.Context(), path, Access{}, migrations(), func(*sql.Tx) error {
		if err := use(t.Context(), path, Access{}, migrations(), count); !Busy(err) {
			t.Errorf("a second writer got %v", err)
		}
		return use(t.Context(), path, Access{ReadOnly: true}, migrations(), count)
	})
	if err != nil {
		t.Error(err)
	}
}

func TestALinkIsNotFollowed(t *testing.T) {
	link := filepath.Join(t.TempDir(), "link")
	if err := os.Symlink(copyOf(t, 1), link); err != nil {
		t.Fatal(err)
	}
	if _, err := ask(t, link, migrations(), "SELECT 1"); err == nil || !strings.Contains(err.Error(), "symbolic link") {
		t.Errorf("got %v", err)
	}
}

func TestANewMemoryWaitsForItsOtherMaker(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new")
	other, err := sql.Open("sqlite", path+"?_txlock=immediate")
	if err != nil {
		t.Fatal(err)
	}
	defer other.Close()
	held, err := other.Begin()
	if err != nil {
		t.Fatal(err)
	}
	nothing := func(*sql.Tx) error { return nil }
	if err := use(t.Context(), path, Access{}, migrations(), nothing); !Busy(err) {
		t.Errorf("with no patience, got %v", err)
	}
	time.AfterFunc(100*time.Millisecond, func() { _ = held.Rollback() })
	if err := use(t.Context(), path, Access{Patience: time.Minute}, migrations(), nothing); err != nil {
		t.Error(err)
	}
}

func TestAReaderOutwaitsAProcessThatHoldsTheWholeFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "memory")
	if _, err := ask(t, path, migrations(), "SELECT 1"); err != nil {
		t.Fatal(err)
	}
	other, err := sql.Open("sqlite", path)
	if err == nil {
		_, err = other.Exec("PRAGMA locking_mode = EXCLUSIVE; DELETE FROM events")
	}
	if err != nil {
		t.Fatal(err)
	}
	nothing := func(*sql.Tx) error { return nil }
	if err := use(t.Context(), path, Access{ReadOnly: true}, migrations(), nothing); !Busy(err) {
		t.Fatalf("with no patience, got %v", err)
	}
	time.AfterFunc(300*time.Millisecond, func() { other.Close() })
	if err := use(t.Context(), path, Reading, migrations(), nothing); err != nil {
		t.Error(err)
	}
}
