package syntax

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	sitter "github.com/smacker/go-tree-sitter"
	"github.com/smacker/go-tree-sitter/golang"
	"github.com/smacker/go-tree-sitter/python"
)

// The C declarations in flatten.c are copied by hand, so check them against the binding.
func TestFlatTreeMatchesNodeAPI(t *testing.T) {
	paths, _ := filepath.Glob("*.go")
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		// Read as Python, Go gives trees full of errors.
		for _, language := range []*sitter.Language{golang.GetLanguage(), python.GetLanguage()} {
			root, err := NewGrammar(language).Parse(string(data), time.Minute)
			if err != nil {
				t.Fatal(err)
			}
			want, err := sitter.ParseCtx(context.Background(), data, language)
			if err != nil {
				t.Fatal(err)
			}
			compare(t, root, sitter.NewTreeCursor(want))
		}
	}
}

func compare(t *testing.T, got Node, cursor *sitter.TreeCursor) {
	want := cursor.CurrentNode()
	if got.Kind() != want.Type() || got.Start() != int(want.StartByte()) || got.End() != int(want.EndByte()) ||
		got.Named() != want.IsNamed() || got.HasError() != want.HasError() || got.Missing() != want.IsMissing() ||
		got.FieldName() != cursor.CurrentFieldName() {
		t.Fatalf("got %s at %d, want %s at %d", got.Kind(), got.Start(), want.Type(), want.StartByte())
	}
	child, previous := got.First(), Node{}
	if cursor.GoToFirstChild() {
		for more := true; more; more = cursor.GoToNextSibling() {
			if child.Parent() != got || child.Previous() != previous {
				t.Fatalf("a child of %s at %d has the wrong relatives", got.Kind(), got.Start())
			}
			compare(t, child, cursor)
			child, previous = child.Next(), child
		}
		cursor.GoToParent()
	}
	if child.Exists() {
		t.Fatalf("%s at %d has an extra child", got.Kind(), got.Start())
	}
}

func TestTimeoutLeavesTheNextParseSound(t *testing.T) {
	grammar := NewGrammar(python.GetLanguage())
	if _, err := grammar.Parse(strings.Repeat("x = [1, 2]\n", 50000), time.Microsecond); !errors.Is(err, ErrTimeout) {
		t.Fatalf("got %v, want a timeout", err)
	}
	if _, err := grammar.Parse("x\n", -time.Second); !errors.Is(err, ErrTimeout) {
		t.Fatalf("got %v with no time left", err)
	}
	root, err := grammar.Parse("def f(): pass\n", time.Minute)
	if name := root.First().Field("name").Text(); err != nil || name != "f" {
		t.Errorf("got %q, %v", name, err)
	}
	if absent := root.Field("none").Parent().Next().First(); absent.Exists() || absent.Text() != "" {
		t.Error("a step from an absent node found something")
	}
}
