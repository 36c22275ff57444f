package registry

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
)

func store(t *testing.T, content string) {
	t.Setenv("HOME", t.TempDir())
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	if err := os.MkdirAll(filepath.Dir(Location()), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(Location(), []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestVersion1Opens(t *testing.T) {
	fixture, _ := os.ReadFile("testdata/version1.json")
	store(t, string(fixture))
	if list, err := Load(); err != nil || !slices.Equal(list, List{{"api", "/src/api"}, {"web", "/src/front end"}}) {
		t.Errorf("got %v, %v", list, err)
	}
}

func TestAFileThatCannotBeReadIsKept(t *testing.T) {
	for content, want := range map[string]string{`{"version":2,"projects":{}}`: "upgrade", `{"version":1,"proj`: "mend it", `[]`: "mend it"} {
		store(t, content)
		err := Update(t.Context(), func(List) (List, error) { return nil, nil })
		if after, _ := os.ReadFile(Location()); err == nil || !strings.Contains(err.Error(), want) || string(after) != content {
			t.Errorf("%s: got %v, and the file holds %s", content, err, after)
		}
	}
}

func TestRacingWritersLoseNothing(t *testing.T) {
	store(t, `{"version":1}`)
	const writers = 8
	var racing sync.WaitGroup
	for i := range writers {
		racing.Go(func() {
			root := fmt.Sprintf("/%d/app", i)
			if err := Update(t.Context(), func(l List) (List, error) { return append(l, Entry{l.FreeName(root), root}), nil }); err != nil {
				t.Error(err)
			}
		})
	}
	racing.Wait()
	list, err := Load()
	if list = slices.CompactFunc(list, func(a, b Entry) bool { return a.Name == b.Name }); err != nil || len(list) != writers {
		t.Errorf("got %v, %v", list, err)
	}
}
