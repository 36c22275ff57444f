package httpserver

import (
	"context"
	"flag"
	"fmt"
	"net"
	"os"
	"strings"
	"testing"

	"neuralmind/neuralmind/internal/launch"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
)

var update = flag.Bool("update", false, "rewrite testdata/parameters.txt")

func TestEveryFlagOfARouteWasReviewed(t *testing.T) {
	const golden = "testdata/parameters.txt"
	var listed strings.Builder
	for _, r := range routes() {
		names := map[bool][]string{}
		for _, p := range declared(r.verb) {
			if !isAmong(p.name, "json print_pipeline no_progress") || p.isAllowed() {
				names[p.isAllowed()] = append(names[p.isAllowed()], p.name)
			}
		}
		fmt.Fprintln(&listed, r.path, r.methods(), "takes", names[true], "withholds", names[false])
	}
	if *update {
		if err := os.WriteFile(golden, []byte(listed.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	reviewed, err := os.ReadFile(golden)
	for line := range strings.Lines(listed.String()) {
		if !strings.Contains(string(reviewed), line) {
			t.Errorf("%v: %scheck that nothing it takes names a file, program or project (see allowed.go), then run with -update", err, line)
		}
	}
}

func TestEditorCommand(t *testing.T) {
	for editor, want := range map[string]string{
		"cursor":                "cursor|--goto|/f:3",
		`"/my apps/subl" -n`:    "/my apps/subl|-n|/f:3",
		"/opt/idea.sh":          "/opt/idea.sh|--line|3|/f",
		"gvim":                  "gvim|+3|/f",
		"vim --remote-silent":   "vim|--remote-silent|+3|/f",
		"xterm -e nvim":         "xterm|-e|nvim|+3|/f",
		"emacsclient -n":        "emacsclient|-n|+3|/f",
		"unheard-of":            "unheard-of|/f",
		"":                      "no editor is set",
		"/usr/bin/vim.basic -n": "vim needs a terminal",
		"emacs -nw":             "emacs needs a terminal",
		"code; echo":            `the editor "code; echo" cannot be read`,
		"$(echo code)":          `the editor "$(echo code)" cannot be read`,
	} {
		words, err := editorCommand(editor, "/f", 3)
		if got := strings.Join(words, "|"); err == nil && got != want || err != nil && !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %q (%v), want %q", editor, got, err, want)
		}
	}
}

func TestAHostBeyondLoopbackIsWarnedOfAndReachedByAddress(t *testing.T) {
	for host, exposed := range map[string]bool{"127.0.0.1": false, "::1": false, "0.0.0.0": true} {
		var said strings.Builder
		g := &gate{host: host, address: &net.TCPAddr{IP: net.ParseIP(host), Port: 1}}
		(&Command{launch.ServeOptions{Host: host, NoBrowser: true}}).announce(cli.IO{Out: &said, Err: &said}, project.Project{}, g)
		if strings.Contains(said.String(), "warning") != exposed || g.knowsHost("192.0.2.1:1") != exposed || g.knowsHost("other.example:1") || !g.knowsHost("[::1]:1") {
			t.Errorf("%s: %s", host, &said)
		}
	}
}

func TestFeedDropsASlowListenerAndStopsWithTheLast(t *testing.T) {
	var f feed
	source := make(chan record.Activity)
	follow := func(ctx context.Context, ready func(), tell func(record.Activity)) error {
		for ready(); ; {
			select {
			case a := <-source:
				tell(a)
			case <-ctx.Done():
				return nil
			}
		}
	}
	slow, _, _ := f.listen(t.Context(), follow)
	quick, leave, _ := f.listen(t.Context(), follow)
	for i := range maxLag + 2 {
		if source <- (record.Activity{Tokens: i}); (<-quick).Tokens != i {
			t.Fatalf("activity %d was lost", i)
		}
	}
	kept := 0
	for range slow {
		kept++
	}
	late, leaveLate, _ := f.listen(t.Context(), follow)
	if kept != maxLag || len(late) != 0 {
		t.Errorf("the slow listener got %d, and the late one %d", kept, len(late))
	}
	leave()
	leaveLate()
	f.running.Wait()
}
