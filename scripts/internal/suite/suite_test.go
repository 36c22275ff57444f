package suite

import (
	"math"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"neuralmind/schema/record"
)

func write(t *testing.T, folder, name, content string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestLoadMakesPathsRelativeToTheRoot(t *testing.T) {
	folder, commit := t.TempDir(), strings.Repeat("a", 40)
	write(t, folder, "repos.tsv", "\ufeffquestions_file\tgithub\tcommit\troot\tsemble_ndcg10\r\nsemble-a-b.jsonl\to/n\t"+commit+"\tsrc\t0.5\r\n")
	write(t, folder, "semble-a-b.jsonl", `{"id":"1","q":"why","gold":["src/a.go:3-9"],"also":["b.go"]}`)
	sets, err := Load(folder)
	want := []Set{{
		Family: Semble, Name: "a-b", Repository: Repository{"o/n", commit}, Root: "src", SembleNDCG: 0.5,
		Questions: []Question{{ID: "1", Text: "why", Gold: []Target{{"a.go", record.Span{3, 9}}}, Also: []Target{{Path: "../b.go"}}}},
	}}
	if err != nil || !reflect.DeepEqual(sets, want) {
		t.Errorf("got %+v, %v; want %+v", sets, err, want)
	}
	write(t, folder, "semble-a-b.jsonl", `{"id":"1","q":"why"}`)
	if _, err := Load(folder); err == nil || !strings.Contains(err.Error(), "question 1") {
		t.Errorf("a question without gold gave %v", err)
	}
}

func TestMetrics(t *testing.T) {
	question := Question{Gold: []Target{{"a", record.Span{10, 20}}}, Also: []Target{{Path: "b"}}}
	hits := []Hit{{Path: "x"}, {Path: "x"}, {Path: "a", Lines: record.Span{1, 9}}, {Path: "a", Lines: record.Span{20, 30}}, {Path: "b"}}
	files := Files(hits)
	ideal := 1 + 1/math.Log2(3)
	for name, pair := range map[string][2]float64{
		"files":        {question.FileNDCG(files), (1/math.Log2(3) + 1/math.Log2(4)) / ideal},
		"hits":         {question.HitNDCG(hits), (1/math.Log2(5) + 1/math.Log2(6)) / ideal},
		"past the end": {question.FileNDCG(append(make([]string, Depth), "a")), 0},
		"rank":         {question.ReciprocalRank(files), 0.5},
		"hit@1":        {question.HitAt(1, files), 0},
		"hit@5":        {question.HitAt(5, files), 1},
		"recall":       {question.Recall([]string{"b"}), 0},
		"median":       {Median([]float64{9, 1, 2, 4}), 3},
	} {
		if math.Abs(pair[0]-pair[1]) > 1e-9 {
			t.Errorf("%s: got %v, want %v", name, pair[0], pair[1])
		}
	}
}

func TestCheckoutLeavesOutABlobThatTheMirrorLacks(t *testing.T) {
	t.Setenv("HOME", t.TempDir())
	repos := t.TempDir()
	mirror := filepath.Join(repos, "o+n")
	git := func(folder string, args ...string) string {
		output, err := Git(folder, append([]string{"-c", "user.name=test", "-c", "user.email=test@example.com"}, args...)...)
		if err != nil {
			t.Fatal(err)
		}
		return strings.TrimSpace(output)
	}
	git(repos, "init", "o+n")
	write(t, mirror, "big", "big")
	write(t, mirror, "small", "small")
	git(mirror, "add", ".")
	git(mirror, "commit", "-m", "Start")
	blob := git(mirror, "rev-parse", "HEAD:big")
	if err := os.Remove(filepath.Join(mirror, ".git", "objects", blob[:2], blob[2:])); err != nil {
		t.Fatal(err)
	}
	checkout, err := Workspace{Folder: t.TempDir(), Repos: repos}.Checkout(Repository{"o/n", git(mirror, "rev-parse", "HEAD")})
	if err != nil {
		t.Fatal(err)
	}
	if status := git(checkout, "status", "--short"); status != "D big" {
		t.Errorf("the checkout differs from the commit by %q", status)
	}
}
