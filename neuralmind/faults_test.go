//go:build unix

package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

const modules = 12

// workbench is a folder of Python modules that use each other, edited at random.
type workbench struct {
	t      *testing.T
	root   string
	env    []string
	random *rand.Rand
}

func newWorkbench(t *testing.T, seed uint64) *workbench {
	t.Parallel()
	bin := fromCheckout(t, "NEURALMIND_TEST_BIN", "../bin")
	w := &workbench{t: t, root: t.TempDir(), random: rand.New(rand.NewPCG(seed, 1)), env: []string{
		"PATH=" + bin + ":" + os.Getenv("PATH"), "HOME=" + t.TempDir(), "NEURALMIND_VECTORS=off", "GORACE=" + os.Getenv("GORACE"),
	}}
	for range 2 * modules {
		w.edit()
	}
	w.must("neuralmind build")
	return w
}

func (w *workbench) command(line string) *exec.Cmd {
	cmd := exec.Command("sh", "-c", line)
	cmd.Dir, cmd.Env = w.root, w.env
	return cmd
}

func (w *workbench) must(line string) string {
	w.t.Helper()
	output, err := w.command(line).CombinedOutput()
	if err != nil {
		w.t.Errorf("%s: %v: %s", line, err, output)
	}
	return string(output)
}

func (w *workbench) edit() {
	pick := func() int { return w.random.IntN(modules) }
	name := func() int { return w.random.IntN(3) }
	path := func() string { return filepath.Join(w.root, fmt.Sprintf("m%d.py", pick())) }
	switch w.random.IntN(8) {
	case 0:
		os.Remove(path())
	case 1:
		os.Rename(path(), path())
	default:
		class, maker := name(), name()
		os.WriteFile(path(), fmt.Appendf(nil,
			"from m%d import C%d as Base, make%d as other\nfrom m%d import *\n%sclass C%d(Base):\n    def run%d(self):\n        return other().run%d()\n\n"+
				"def make%d() -> C%d:\n    return make%d()\n",
			pick(), name(), name(), pick(), strings.Repeat("\n", name()), class, name(), name(), maker, name(), name()), 0o644)
	}
}

// stored is the index's content, without what differs between two builds of the same files.
func (w *workbench) stored() string {
	return regexp.MustCompile(`(?m)^\{"type":"(stream|base)".*\n|"stat":"[^"]*",?`).ReplaceAllString(w.must("nm-index dump"), "")
}

// clean is what a first build of the files as they are now would store.
func (w *workbench) clean() string {
	fresh := &workbench{t: w.t, root: w.t.TempDir(), env: w.env}
	fresh.must("cp '" + w.root + "'/*.py . && nm-graph files | nm-graph extract | nm-graph link | nm-index write")
	return fresh.stored()
}

func (w *workbench) expectClean(when string) {
	w.t.Helper()
	if got, want := w.stored(), w.clean(); got != want {
		w.t.Fatalf("%s, the index differs from a clean build:\n%s\n%s", when, got, want)
	}
}

func TestRandomEditsEqualACleanBuild(t *testing.T) {
	w := newWorkbench(t, 1)
	calls := 0
	for round := range 25 {
		for range 1 + w.random.IntN(3) {
			w.edit()
		}
		w.must("neuralmind search run")
		w.expectClean(fmt.Sprint("after round ", round))
		calls += strings.Count(w.stored(), `"relation":"calls"`)
	}
	if calls == 0 {
		t.Error("the modules never called each other, so little was tested")
	}
}

func TestKillingABuildLeavesTheOldIndexOrTheNew(t *testing.T) {
	w := newWorkbench(t, 2)
	start := time.Now()
	w.must("neuralmind build --rebuild-index")
	whole := time.Since(start)
	for round := range 15 {
		before := w.stored()
		w.edit()
		build := w.command([]string{"exec neuralmind build", "exec neuralmind build --rebuild-index"}[round%2])
		delay := time.Duration(w.random.Float64() * float64(whole))
		if round%3 == 2 { // the stage that writes, which would otherwise get to tidy up
			build.Env = append(build.Environ(), fmt.Sprintf(
				`NEURALMIND_STAGE_INDEX=[ "$1" = write ] || exec nm-index "$@"; exec 3<&0; nm-index "$@" <&3 & sleep %f; kill -9 $!; wait $!`, delay.Seconds()))
			build.Run()
		} else {
			if err := build.Start(); err != nil {
				t.Fatal(err)
			}
			time.Sleep(delay)
			build.Process.Signal(syscall.SIGKILL)
			build.Wait()
		}
		after := w.clean()
		healthy := w.command("neuralmind health").Run() == nil
		if got := w.stored(); got != after && (got != before || healthy) {
			t.Fatalf("round %d: healthy is %v, with this index:\n%s", round, healthy, got)
		}
		w.must("neuralmind search run")
		w.expectClean(fmt.Sprint("after kill ", round))
	}
}

func TestAFullDiskKeepsTheOldIndex(t *testing.T) {
	w := newWorkbench(t, 3)
	before := w.stored()
	os.WriteFile(filepath.Join(w.root, "added.py"), []byte("def added(): pass\n"), 0o644)
	for _, blocks := range []int{0, 1} {
		limited := fmt.Sprintf("ulimit -f %d; exec neuralmind ", blocks)
		if output, err := w.command(limited + "build --rebuild-index").CombinedOutput(); err == nil || !strings.Contains(string(output), "file too large") {
			t.Errorf("got %v: %s", err, output)
		}
		if w.stored() != before {
			t.Fatal("a failed build changed the index")
		}
	}
	if answer := w.must("ulimit -f 0; exec neuralmind search run"); !strings.Contains(answer, "added.py: changed since") || !strings.Contains(answer, "run") {
		t.Errorf("got %s", answer)
	}
	w.must("neuralmind search added")
	w.expectClean("once there is room")
}

func TestAnyStateFileMayBeCutShort(t *testing.T) {
	w := newWorkbench(t, 4)
	for round := range 12 {
		var files []string
		filepath.Walk(filepath.Join(w.root, ".neuralmind"), func(path string, info os.FileInfo, _ error) error {
			if !info.IsDir() && info.Size() > 2 && w.random.IntN(3) == 0 {
				files = append(files, path)
				os.Truncate(path, w.random.Int64N(info.Size()))
			}
			return nil
		})
		w.edit()
		w.must("neuralmind search run")
		w.expectClean(fmt.Sprint("in round ", round, " after cutting ", files))
	}
}

func TestReadersAndBuildersTogether(t *testing.T) {
	w := newWorkbench(t, 5)
	var group sync.WaitGroup
	for _, line := range []string{"neuralmind build", "neuralmind build --rebuild-index", "neuralmind search run", "neuralmind query make"} {
		group.Go(func() {
			for range 6 {
				if output := w.must(line); strings.Contains(output, "damaged") {
					t.Errorf("busy was read as damaged: %s", output)
				}
			}
		})
	}
	for range 20 {
		w.edit()
		time.Sleep(20 * time.Millisecond)
	}
	group.Wait()
	w.must("neuralmind search run")
	w.expectClean("at the end")
}
