package syntax

import (
	"cmp"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	sitter "github.com/smacker/go-tree-sitter"
	"github.com/smacker/go-tree-sitter/bash"
	"github.com/smacker/go-tree-sitter/c"
	"github.com/smacker/go-tree-sitter/cpp"
	"github.com/smacker/go-tree-sitter/csharp"
	"github.com/smacker/go-tree-sitter/elixir"
	"github.com/smacker/go-tree-sitter/golang"
	"github.com/smacker/go-tree-sitter/java"
	"github.com/smacker/go-tree-sitter/javascript"
	"github.com/smacker/go-tree-sitter/kotlin"
	"github.com/smacker/go-tree-sitter/php"
	"github.com/smacker/go-tree-sitter/python"
	"github.com/smacker/go-tree-sitter/ruby"
	"github.com/smacker/go-tree-sitter/rust"
	"github.com/smacker/go-tree-sitter/scala"
	"github.com/smacker/go-tree-sitter/swift"
	"github.com/smacker/go-tree-sitter/typescript/tsx"
	"github.com/smacker/go-tree-sitter/typescript/typescript"
	lua "github.com/tree-sitter-grammars/tree-sitter-lua/bindings/go"
)

var byExtension = map[string]*sitter.Language{
	".sh": bash.GetLanguage(), ".c": c.GetLanguage(), ".cpp": cpp.GetLanguage(), ".cc": cpp.GetLanguage(),
	".cs": csharp.GetLanguage(), ".ex": elixir.GetLanguage(), ".go": golang.GetLanguage(), ".java": java.GetLanguage(),
	".js": javascript.GetLanguage(), ".kt": kotlin.GetLanguage(), ".lua": sitter.NewLanguage(lua.Language()),
	".php": php.GetLanguage(), ".py": python.GetLanguage(), ".rb": ruby.GetLanguage(), ".rs": rust.GetLanguage(),
	".scala": scala.GetLanguage(), ".swift": swift.GetLanguage(), ".ts": typescript.GetLanguage(), ".tsx": tsx.GetLanguage(),
}

// tally counts the bytes that were tried, those that the direct parser took, and each parser's time.
type tally struct {
	grammar         *Grammar
	tried, taken    int
	direct, library time.Duration
}

func (y *tally) compare(t *testing.T, name, text string) {
	start := time.Now()
	got := y.grammar.parseDirectly(text, time.Minute)
	y.tried, y.direct = y.tried+len(text), y.direct+time.Since(start)
	if !got.Exists() {
		return
	}
	start = time.Now()
	want := y.grammar.parseWithLibrary(text, time.Minute)
	y.taken, y.library = y.taken+len(text), y.library+time.Since(start)
	if slices.Equal(got.tree.entries, want.tree.entries) {
		return
	}
	for node := range got.Walk() {
		if other := want.at(node.index); node.Kind() != other.Kind() || node.Start() != other.Start() || node.FieldName() != other.FieldName() {
			t.Errorf("%s: at byte %d, got %s %.60q, want %s %.60q (errors: %v)", name, node.Start(), node.Kind(), node.Text(), other.Kind(), other.Text(), want.HasError())
			return
		}
	}
	t.Errorf("%s: the trees differ", name)
}

// variants yields a text, then the same with other line endings, with wide characters, and with pieces cut out.
func variants(text string, random *rand.Rand) []string {
	all := []string{text, "", strings.ReplaceAll(text, "\n", "\r\n"), strings.ReplaceAll(text, "a", "é"), strings.TrimSpace(text)}
	for range 8 {
		from := random.IntN(len(text) + 1)
		all = append(all, text[:from]+text[min(from+random.IntN(8), len(text)):])
	}
	return all
}

// NEURALMIND_BENCH_TREE names another folder to compare the parsers on, as its files are.
func TestTheDirectParserGivesTheLibrarysTreeOrNone(t *testing.T) {
	other, random, tallies := os.Getenv("NEURALMIND_BENCH_TREE"), rand.New(rand.NewPCG(1, 2)), map[string]*tally{}
	err := filepath.WalkDir(cmp.Or(other, ".."), func(path string, entry fs.DirEntry, err error) error {
		extension := filepath.Ext(path)
		if err != nil || !entry.Type().IsRegular() || byExtension[extension] == nil || other == "" && !strings.Contains(path, "testdata") {
			return err
		}
		if tallies[extension] == nil {
			tallies[extension] = &tally{grammar: NewGrammar(byExtension[extension])}
		}
		data, err := os.ReadFile(path)
		texts := []string{string(data)}
		if other == "" {
			texts = variants(texts[0], random)
		}
		for _, text := range texts {
			tallies[extension].compare(t, path, text)
		}
		return err
	})
	if err != nil || len(tallies) == 0 {
		t.Fatalf("no files were read: %v", err)
	}
	for extension, y := range tallies {
		t.Logf("%s: took %d%% of %d KB in %v; the library read those in %v", extension, 100*y.taken/max(y.tried, 1), y.tried>>10, y.direct, y.library)
	}
	for _, extension := range []string{".go", ".php", ".py"} {
		if y := tallies[extension]; other == "" && (y == nil || y.taken == 0) {
			t.Errorf("the direct parser took no %s file", extension)
		}
	}
}
