package shell

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"neuralmind/nm-hook/internal/patch"
	"neuralmind/schema/record"
)

// The options that take a value.
const (
	grepValued = "e f m A B C d D regexp file max-count after-context before-context context include exclude exclude-dir"
	rgValued   = "e f m A B C g t T M j r E d regexp file max-count after-context before-context context " +
		"glob iglob type type-not max-columns max-depth max-filesize threads replace encoding color sort sortr"
)

var edit = Action{Kind: record.EventEdit}

// run notes what one program does. input is its here-document.
func (w *walker) run(program string, args []string, input string) {
	switch program {
	case "cd", "pushd", "popd":
		w.enter(first(split(args, "").operands))
	case "sh", "bash", "zsh", "dash":
		if o := split(args, "o"); o.get("c") != nil {
			dir := w.dir
			w.script(first(o.operands))
			w.dir = dir
		}
	case "cat", "less", "more", "bat":
		w.read(nil, split(args, "").operands)
	case "nl":
		w.read(nil, split(args, "b n s v w").operands)
	case "tail":
		w.read(nil, split(args, "n c lines bytes").operands)
	case "head":
		w.head(args)
	case "sed", "gsed":
		w.sed(args)
	case "perl":
		w.perl(args)
	case "grep", "egrep", "fgrep":
		w.search(split(args, grepValued))
	case "rg", "ag", "ack":
		w.search(split(args, rgValued))
	case "git":
		if len(args) > 0 && slices.Contains([]string{"grep", "mv", "rm"}, args[0]) {
			w.run(args[0], args[1:], "")
		}
	case "tee":
		w.redirect(split(args, "").operands)
	case "rm":
		if o := split(args, ""); o.get("r", "R", "recursive") == nil { // whole folders are mostly build output
			w.add(edit, o.operands...)
		}
	case "mv", "cp":
		w.transfer(split(args, "t target-directory"), program == "mv")
	case "apply_patch", "applypatch":
		for _, file := range patch.Parse(input + first(args)) {
			w.add(Action{Kind: record.EventEdit, Hunks: file.Hunks}, file.Path)
		}
	case "xargs", "parallel", "watch", "stdbuf": // what else they start gets its files from elsewhere
		if i := slices.IndexFunc(args, isCommandWord); i >= 0 && isOurs(args[i]) {
			w.run(filepath.Base(args[i]), args[i+1:], "")
		}
	default:
		if isOurs(program) {
			w.Own = append(w.Own, program+" "+first(args))
		}
	}
}

// isCommandWord is false of an option, and of the number or placeholder that may follow one.
func isCommandWord(word string) bool { return strings.IndexAny(word, "-0123456789{%") != 0 }

func isOurs(program string) bool {
	switch filepath.Base(program) {
	case "neuralmind", "neuralmind-mcp", "neuralmind-serve", "nm-graph", "nm-embed", "nm-index", "nm-index-pg", "nm-learn", "nm-select", "nm-hook", "nm-report", "nm-pdf", "nm-table":
		return true
	}
	return false
}

func first(words []string) string {
	if len(words) == 0 {
		return ""
	}
	return words[0]
}

// enter follows a "cd". Some agents report the folder that a command ended in, which is then already the target.
func (w *walker) enter(target string) {
	dir := w.resolve(target)
	if _, err := os.Stat(dir); err == nil || !strings.HasSuffix(w.dir, string(filepath.Separator)+filepath.Clean(target)) {
		w.dir = dir
	}
}

// read notes reads of files or, without any, narrows the read that is piped in.
func (w *walker) read(lines []record.Span, files []string) {
	if len(files) == 0 && w.feeder != nil {
		w.Actions[*w.feeder].Lines = lines
	}
	w.add(Action{Kind: record.EventRead, Lines: lines}, files...)
}

func (w *walker) head(args []string) {
	count := "10"
	if old, ok := strings.CutPrefix(first(args), "-"); ok && lineNumber(old) > 0 { // "head -20"
		count, args = old, args[1:]
	}
	o := split(args, "n c lines bytes")
	if given := o.get("n", "lines"); given != nil {
		count = given[0]
	}
	var lines []record.Span
	if last := lineNumber(count); last > 0 && o.get("c", "bytes") == nil {
		lines = []record.Span{{1, last}}
	}
	w.read(lines, o.operands)
}

func lineNumber(text string) int {
	n, _ := strconv.ParseUint(text, 10, 31) // 0 for anything else
	return int(n)
}

func (w *walker) search(o options) {
	patterns, files := o.program("e", "regexp")
	action := Action{Kind: record.EventSearch, Pattern: strings.Join(patterns, "|")}
	switch {
	case action.Pattern == "" || strings.Contains(action.Pattern, unknown) || o.get("files", "f", "file") != nil:
	case len(files) == 0 && w.feeder != nil:
		action.Path = w.Actions[*w.feeder].Path
		w.Actions[*w.feeder] = action
	case len(files) == 0 && w.piped: // it filters another command's output
	case len(files) == 1:
		w.add(action, files[0])
	default:
		w.Actions = append(w.Actions, action)
	}
}

// transfer notes a copy or a move, which has already happened.
func (w *walker) transfer(o options, moved bool) {
	sources, target := o.operands, first(o.get("t", "target-directory"))
	if target == "" && len(sources) > 1 {
		sources, target = sources[:len(sources)-1], sources[len(sources)-1]
	}
	if moved {
		w.add(edit, sources...)
	}
	if info, err := os.Stat(w.resolve(target)); err != nil || !info.IsDir() {
		w.add(edit, target)
		return
	}
	for _, source := range sources {
		inside := filepath.Join(target, filepath.Base(source))
		if _, err := os.Lstat(w.resolve(inside)); err != nil {
			inside = target // the source was a folder, and took this name
		}
		w.add(edit, inside)
	}
}
