package pack

import (
	"bytes"
	"encoding/hex"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
)

func written(t *testing.T, sections ...[]byte) (path string, data []byte) {
	path = filepath.Join(t.TempDir(), "test.pack")
	if err := Write(path, sections...); err != nil {
		t.Fatal(err)
	}
	data, _ = os.ReadFile(path)
	return path, data
}

func TestLayout(t *testing.T) {
	_, data := written(t, []byte("abc"), Rows([]uint16{1, 2}))
	want := "6162630000000000" + "01000200" + // body
		"e0defb2e" + // its one page
		"0000000000000000" + "0300000000000000" + "0800000000000000" + "0400000000000000" + // sections
		"0c00000000000000" + "02000000" + "20e3ea81" + hex.EncodeToString([]byte(magic))
	if got := hex.EncodeToString(data); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func readAll(path string) (content []byte, err error) {
	f, err := Open(path, 2)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	err = Guard(func() error {
		content = bytes.Join([][]byte{f.Section(0), f.Section(1)}, nil)
		return nil
	})
	return content, err
}

func TestAnyDamageIsNoticed(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	first, second := bytes.Repeat([]byte("x"), pageSize+8), bytes.Repeat([]byte("y"), pageSize)
	path, whole := written(t, first, second)
	if content, err := readAll(path); err != nil || !bytes.Equal(content, append(first, second...)) {
		t.Fatalf("the whole file: %v", err)
	}
	for i := range 300 {
		damaged := bytes.Clone(whole)
		switch i % 3 {
		case 0:
			damaged = damaged[:random.IntN(len(whole))*min(i, 1)]
		case 1:
			damaged[random.IntN(len(whole))] ^= 1 << random.IntN(8)
		case 2:
			damaged[len(whole)-1-random.IntN(68)] ^= 1 << random.IntN(8)
		}
		if err := os.WriteFile(path, damaged, 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := readAll(path); !errors.Is(err, ErrDamaged) {
			t.Fatalf("round %d: got %v", i, err)
		}
	}
}

func TestAFileThatShrinksWhileMappedIsDamageNotACrash(t *testing.T) {
	path, _ := written(t, make([]byte, 4*pageSize))
	f, err := Open(path, 1)
	if err != nil {
		t.Fatal(err)
	}
	defer f.Close()
	if err := os.Truncate(path, 0); err != nil {
		t.Fatal(err)
	}
	if err := Guard(func() error { f.Verify(); return nil }); !errors.Is(err, ErrDamaged) {
		t.Errorf("got %v", err)
	}
}
