package shell

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// The lines of each program's log that say only how far it has got.
const (
	pipProgress = `^\s*(Collecting|Downloading|Using cached) \S` +
		`|^\s*[━╸╺]+ +[\d.]+/[\d.]+ ` +
		`|^Requirement already satisfied: .*\(from [^-]` +
		`|^\s*(Installing (build|backend) dependencies|Getting requirements to build|Preparing (editable )?metadata|Building wheel for) ?.*(started|done'?)\s*$`
	buildProgress = `^[A-Za-z ]+ (\[[#-]+\] [\d,]+/)?[\d,]+\s*$`
	// trouble marks a line that is always kept.
	trouble = `(?i)error|warn|fail|deprecat`
)

// Trimmer returns a function that shortens the log of a command, or nil unless
// the whole output is that of one "pip install" or "neuralmind build".
func Trimmer(command string) func(log string) string {
	calls, ok := plainCalls(parse(command))
	if !ok || len(calls) == 0 {
		return nil
	}
	for _, setUp := range calls[:len(calls)-1] {
		if len(setUp) > 0 && !slices.Contains([]string{"cd", "source", "."}, setUp[0]) {
			return nil
		}
	}
	argv := calls[len(calls)-1]
	if len(argv) > 2 && programName(argv[0]) == "python" && argv[1] == "-m" {
		argv = argv[2:]
	}
	if len(argv) < 2 {
		return nil
	}
	progress, noisy := map[string]string{"pip install": pipProgress, "neuralmind build": buildProgress}[programName(argv[0])+" "+argv[1]]
	if !noisy {
		return nil
	}
	return func(log string) string { return elide(log, regexp.MustCompile(progress)) }
}

// programName drops the folder and the version, as of "venv/bin/pip3.12".
func programName(path string) string { return strings.TrimRight(filepath.Base(path), "0123456789.") }

// plainCalls lists simple commands joined by "&&" or ";", and returns false for
// anything else. One that only sets variables has no words.
func plainCalls(statements []*syntax.Stmt) (calls [][]string, ok bool) {
	ok = true
	for _, statement := range statements {
		syntax.Walk(statement, func(node syntax.Node) bool {
			switch node := node.(type) {
			case *syntax.CallExpr:
				calls = append(calls, new(walker).arguments(node.Args))
			case *syntax.DeclClause:
				calls, ok = append(calls, nil), ok && node.Variant.Value == "export"
			case *syntax.BinaryCmd:
				ok = ok && node.Op == syntax.AndStmt
			case *syntax.Redirect:
				ok = ok && node.Op == syntax.DplOut && node.Word.Lit() == "1"
			case *syntax.Stmt:
				ok = ok && !node.Background
			case syntax.Command, *syntax.CmdSubst, *syntax.ProcSubst:
				ok = false
			}
			return ok
		})
	}
	return calls, ok
}

// elide puts one marker in place of each run of progress lines.
func elide(log string, progress *regexp.Regexp) string {
	keep := regexp.MustCompile(trouble)
	var out strings.Builder
	var run []string
	endRun := func() {
		if len(run) > 1 {
			fmt.Fprintf(&out, "[neuralmind: %d progress lines elided: %.60s …]\n", len(run), strings.TrimSpace(run[0]))
		} else {
			out.WriteString(first(run))
		}
		run = nil
	}
	for line := range strings.Lines(log) {
		if progress.MatchString(line) && !keep.MatchString(line) {
			run = append(run, line)
			continue
		}
		endRun()
		out.WriteString(line)
	}
	endRun()
	return out.String()
}
