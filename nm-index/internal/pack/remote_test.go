package pack

import (
	"bytes"
	"errors"
	"path/filepath"
	"slices"
	"testing"
)

func TestARemotePackFetchesEachPageOnceAndChecksIt(t *testing.T) {
	path, content := filepath.Join(t.TempDir(), "pack"), bytes.Repeat([]byte("abc"), 2*pageSize)
	if err := Write(path, content); err != nil {
		t.Fatal(err)
	}
	local, err := Open(path, 1)
	if err != nil {
		t.Fatal(err)
	}
	defer local.Close()
	stored, tail := local.Split()
	stored[4] = nil
	var fetched []int
	var failure error
	remote, err := OpenRemote("pack", local.Size(), tail, 1, func(pages []Page) error {
		for _, page := range pages {
			fetched = append(fetched, page.Number)
			copy(page.Content, stored[page.Number])
		}
		return failure
	})
	if err != nil {
		t.Fatal(err)
	}
	for range 2 {
		if got := remote.Range(0, 2*pageSize-5, 10); !bytes.Equal(got, content[2*pageSize-5:][:10]) || !slices.Equal(fetched, []int{1, 2}) {
			t.Fatalf("got %q from the pages %v", got, fetched)
		}
	}
	verify := func() error { remote.Verify(); return nil }
	if err := Guard(verify); !errors.Is(err, ErrDamaged) {
		t.Errorf("a missing page gave %v", err)
	}
	failure = errors.New("the line is down")
	if err := Guard(verify); err != failure {
		t.Errorf("a failed fetch gave %v", err)
	}
	if _, err := OpenRemote("pack", 1<<50, tail, 1, nil); !errors.Is(err, ErrDamaged) {
		t.Errorf("a wrong size gave %v", err)
	}
}
