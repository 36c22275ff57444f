package extract

import (
	"strings"
	"testing"

	"neuralmind/nm-graph/internal/source"
)

// filled repeats a line until the text is just over size.
func filled(line string, size int) string { return strings.Repeat(line, size/len(line)+1) }

func TestSizeLimits(t *testing.T) {
	comment := "// " + strings.Repeat("word ", 100) + "\n"
	root := files{
		"library.c":   filled(comment, source.MaxSize) + "int last(void) { return 1; }\n",
		"huge.c":      filled(comment, source.MaxCode),
		"registers.h": filled("#define REGISTER_MASK 0x00000001L\n", source.MaxSize),
		"book.md":     filled(comment, source.MaxSize),
	}.write(t)
	out := run(t, root, "library.c", "huge.c", "registers.h", "book.md")
	expect(t, pick(out, "symbol", "name"), "last")
	expect(t, pick(out, "skipped", "[path,reason]"), `["huge.c","too large"]`, `["registers.h","too large"]`, `["book.md","too large"]`)
}

func TestLineLimits(t *testing.T) {
	literal := func(size int) string { return "KEY = '" + strings.Repeat("a b ", size/4) + "'\n" }
	root := files{
		"long.py": literal(99_000), "longer.py": literal(101_000),
		"long.md": strings.Repeat("word ", 3900), "longer.md": strings.Repeat("word ", 4100),
	}.write(t)
	out := run(t, root, "long.py", "longer.py", "long.md", "longer.md")
	expect(t, pick(out, "file", "path"), "long.py", "long.md")
	expect(t, pick(out, "skipped", "reason"), "minified", "minified")
}

func TestWhatIsNestedTooDeepStaysSearchable(t *testing.T) {
	const levels = 3000
	root := files{
		"classes.cpp": strings.Repeat("struct A {\n", 30) + "int innermost;\n" + strings.Repeat("};\n", 30),
		"calls.py":    "def outer():\n  return " + strings.Repeat("f(\n", levels) + "innermost" + strings.Repeat(")\n", levels),
	}.write(t)
	for path, symbols := range map[string]int{"classes.cpp": 24, "calls.py": 1} {
		out := run(t, root, path)
		if got := len(pick(out, "symbol", "name")); got != symbols {
			t.Errorf("%s has %d symbols, want %d", path, got, symbols)
		}
		if !strings.Contains(strings.Join(pick(out, "chunk", "text"), ""), "innermost") {
			t.Errorf("the innermost text of %s is in no chunk", path)
		}
	}
}
