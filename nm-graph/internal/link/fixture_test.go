package link

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"neuralmind/nm-graph/internal/scratch"
)

var (
	rewrite = flag.Bool("update", false, "rewrite the expected edges of the fixtures")
	steps   = flag.Int("steps", 20, "how many updates each fixture goes through")
)

const edgesHeading = "-- edges --\n"

// fixture is a txtar archive: a project's files, and last the edges expected of them.
type fixture struct {
	files         map[string]string
	source, edges string
}

func readFixture(t *testing.T, path string) fixture {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	f := fixture{files: map[string]string{}}
	f.source, f.edges, _ = strings.Cut(string(data), edgesHeading)
	name := ""
	for line := range strings.Lines(f.source) {
		if strings.HasPrefix(line, "-- ") && strings.HasSuffix(line, " --\n") {
			name, line = strings.Fields(line)[1], ""
		}
		if name != "" {
			f.files[name] += line
		}
	}
	return f
}

func eachFixture(t *testing.T, test func(t *testing.T, path string, f fixture)) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	if len(paths) == 0 {
		t.Fatal("no fixtures")
	}
	for _, path := range paths {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".txtar"), func(t *testing.T) { test(t, path, readFixture(t, path)) })
	}
}

// describeEdges writes each as "LINE SOURCE RELATION TARGET (EVIDENCE)", under its file.
func describeEdges(output string) string {
	var text strings.Builder
	names, file := map[string]string{}, ""
	for line := range strings.Lines(output) {
		get := func(key string) string { return gjson.Get(line, key).String() }
		if kind := get("type"); kind == "symbol" {
			names[get("id")] = get("qualified")
		} else if kind == "edge" || kind == "possible" {
			if get("path") != file {
				file = get("path")
				text.WriteString(file + "\n")
			}
			what := "may call " + get("name")
			if target := names[get("target")]; kind == "edge" {
				if get("target_path") != file {
					target = strings.TrimSuffix(get("target_path")+":"+target, ":")
				}
				what = fmt.Sprintf("%s %s (%s)", get("relation"), target, get("evidence"))
			}
			fmt.Fprintf(&text, "  %s %s\n", get("line"), strings.TrimSpace(names[get("source")]+" "+what))
		}
	}
	return text.String()
}

func panicked(output string) bool {
	return strings.Contains(output, "the parser failed") || strings.Contains(output, "the linker failed")
}

func TestEdges(t *testing.T) {
	eachFixture(t, func(t *testing.T, path string, f fixture) {
		x := newIndex(scratch.New(t, f.files))
		output := x.refresh()
		if panicked(output) {
			t.Errorf("a rule panicked: %s", output)
		}
		if got := describeEdges(output); *rewrite {
			x.Must(os.WriteFile(path, []byte(f.source+edgesHeading+got), 0o644))
		} else if got != f.edges {
			t.Errorf("the edges differ from those in %s; review them with -update and git diff:\n%s", path, got)
		}
	})
}

// mutate changes a file of a fixture. Swapping its words for each other renames
// symbols, and changes result types, bases and re-exports, often into cycles.
func mutate(x *index, f fixture, random *rand.Rand) {
	paths := slices.Sorted(maps.Keys(f.files))
	i := random.IntN(len(paths))
	path, text := paths[i], f.files[paths[i]]
	words := regexp.MustCompile(`\w{3,}`).FindAllStringIndex(text, -1)
	switch choice := random.IntN(10); {
	case choice == 0:
		x.Must(os.RemoveAll(x.Abs(path)))
	case choice == 1:
		x.Write(path, f.files[paths[(i+1)%len(paths)]])
	case choice == 2:
		x.Write(strings.ReplaceAll(path, ".", "_."), text) // a second definition, and a colliding id
	case choice == 3:
		x.Write(path, "\n"+text)
	case choice < 8 && words != nil:
		old, other := words[random.IntN(len(words))], words[random.IntN(len(words))]
		x.Write(path, text[:old[0]]+text[other[0]:other[1]]+text[old[1]:])
	default:
		x.Write(path, text)
	}
}

func TestIncrementalEqualsClean(t *testing.T) {
	relinks := 0
	eachFixture(t, func(t *testing.T, _ string, f fixture) {
		x := newIndex(scratch.New(t, f.files))
		x.refresh()
		random := rand.New(rand.NewPCG(3, 4))
		for step := range *steps {
			for range 1 + random.IntN(3) {
				mutate(x, f, random)
			}
			relinks += strings.Count(x.refresh(), `"relink"`)
			clean := newIndex(x.Folder)
			if output := clean.refresh(); panicked(output) {
				t.Fatalf("step %d: a panic: %s", step, output)
			}
			if !reflect.DeepEqual(x.edges, clean.edges) {
				t.Fatalf("step %d:\nincremental %v\nclean       %v", step, x.edges, clean.edges)
			}
		}
		if out := x.refresh(); strings.Contains(out, `"linked"`) {
			t.Errorf("an update without changes gave %s", out)
		}
	})
	if relinks == 0 {
		t.Error("no edit affected another file")
	}
}
