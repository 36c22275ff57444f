package main

import (
	"database/sql"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/tidwall/gjson"
	_ "modernc.org/sqlite"
)

const (
	// soakPatience is generous, since detached jobs run at the lowest priority.
	soakPatience = 5 * time.Minute
	userData     = ".local/share/neuralmind"
)

var (
	markPattern   = regexp.MustCompile(`mark\d+`)
	litterPattern = regexp.MustCompile(`^(tmp|staged|blocks)-`)
)

// ledger holds the writes that were tried. Each carries a mark of its own, to be found by.
type ledger struct {
	mu    sync.Mutex
	tried []*triedWrite
}

type triedWrite struct {
	what, mark   string
	acknowledged bool
}

func (l *ledger) try(what string, write func(mark string) (acknowledged bool)) {
	l.mu.Lock()
	w := &triedWrite{what: what, mark: fmt.Sprint("mark", len(l.tried))}
	l.tried = append(l.tried, w)
	l.mu.Unlock()
	w.acknowledged = write(w.mark)
}

func (l *ledger) acknowledged() (count int) {
	for _, w := range l.tried {
		if w.acknowledged {
			count++
		}
	}
	return count
}

// expectNoProcess stops the daemon, and waits for detached jobs to end by themselves.
func (s *soak) expectNoProcess() {
	for deadline := time.Now().Add(soakPatience); ; time.Sleep(50 * time.Millisecond) {
		left := s.herd.members()
		if len(left) == 0 {
			return
		}
		if time.Now().After(deadline) {
			s.t.Fatalf("these processes are left: %v", left)
		}
		if _, err := os.Stat(filepath.Join(s.home, userData, "daemon.json")); err == nil {
			s.checkouts[0].command("neuralmind daemon stop").Run() // a busy one is asked again
		}
	}
}

// expectEveryWrite finds each acknowledged write once, and no other twice.
func (s *soak) expectEveryWrite() {
	w := s.checkouts[0]
	stored := []string{
		gjson.Get(w.must("nm-learn session events"), "..#.[text,path]").Raw,
		gjson.Get(w.must("neuralmind lessons list --json"), "#.content").Raw,
		gjson.Get(w.must("neuralmind decisions list --json"), "#.title").Raw,
		w.must("neuralmind facts export"),
		gjson.Get(w.must("neuralmind transcripts export"), "..#.text").Raw,
		// A link that feedback made twice has a count of two.
		s.askMemory(`SELECT coalesce(group_concat(replace(hex(zeroblob(count)), '00', target || ' ')), '') FROM synapses
			WHERE kind = 'edge' AND source = 'duty_py' AND target GLOB 'mark*_liked_py'`),
	}
	found := map[string]int{}
	for _, mark := range markPattern.FindAllString(strings.Join(stored, "\n"), -1) {
		found[mark]++
	}
	for _, write := range s.writes.tried {
		if times := found[write.mark]; times > 1 || times == 0 && write.acknowledged {
			s.t.Errorf("%+v is stored %d times", *write, times)
		}
	}
}

func (s *soak) askMemory(query string) (answer string) {
	db, err := sql.Open("sqlite", filepath.Join(s.checkouts[0].root, memoryFile))
	if err == nil {
		defer db.Close()
		err = db.QueryRow(query).Scan(&answer)
	}
	if err != nil {
		s.t.Errorf("%s: %v", query, err)
	}
	return answer
}

func (s *soak) expectWholeMemory() {
	if verdict := s.askMemory("PRAGMA integrity_check"); verdict != "ok" {
		s.t.Errorf("the memory's integrity check says: %s", verdict)
	}
	if orphans := s.askMemory("SELECT count(*) FROM pragma_foreign_key_check"); orphans != "0" {
		s.t.Errorf("%s rows of the memory refer to nothing", orphans)
	}
}

func (s *soak) expectCalmLogs() {
	logs := []string{filepath.Join(s.home, userData, "daemon.log")}
	for _, c := range s.checkouts {
		logs = append(logs, filepath.Join(c.root, hookLogFile), filepath.Join(c.root, hookLogFile+".1"), filepath.Join(c.root, ".neuralmind/vectors.error"))
	}
	for _, path := range logs {
		text, _ := os.ReadFile(path) // most runs have few of them
		for line := range strings.Lines(string(text)) {
			s.expectCalm(path, line)
		}
	}
}

// expectNoLitter lets a day pass for what killed writers left, and expects ordinary work to clear it.
// Few kills fall in the instant that leaves a file, so every folder is also given one.
func (s *soak) expectNoLitter() {
	s.walkState(func(path string, entry fs.DirEntry) {
		if entry.IsDir() {
			os.WriteFile(filepath.Join(path, "tmp-1234"), nil, 0o600)
		}
	})
	yesterday := time.Now().Add(-24 * time.Hour)
	for _, path := range s.litter() {
		os.Chtimes(path, yesterday, yesterday)
	}
	for _, c := range s.checkouts {
		c.must("echo 'def later(): pass' > later.py && neuralmind search later")
	}
	inTemp, _ := filepath.Glob(filepath.Join(s.temp, "*"))
	if left := append(s.litter(), inTemp...); len(left) > 0 {
		s.t.Errorf("these are never cleared away:\n%s", strings.Join(left, "\n"))
	}
}

func (s *soak) litter() (paths []string) {
	s.walkState(func(path string, entry fs.DirEntry) {
		if litterPattern.MatchString(entry.Name()) {
			paths = append(paths, path)
		}
	})
	return paths
}

func (s *soak) walkState(visit func(path string, entry fs.DirEntry)) {
	first, second := s.checkouts[0].root, s.checkouts[1].root
	for _, folder := range []string{first + "/.neuralmind", second + "/.neuralmind", first + "/.git/neuralmind", filepath.Join(s.home, userData)} {
		filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.Name() == "projects" { // those of the clean builds
				return fs.SkipDir
			}
			visit(path, entry)
			return nil
		})
	}
}
