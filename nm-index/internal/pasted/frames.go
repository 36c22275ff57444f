// Package pasted reads what programs print and people paste: stack traces,
// compilers' errors and messages with their values filled in.
package pasted

import (
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// maxFrames bounds the work spent on a runaway recursion.
const maxFrames = 400

// Frame is a place in a file, as some program on some machine named it.
type Frame struct {
	// Path has forward slashes.
	Path string
	Line int
	// Function is as printed. It is empty when unknown or anonymous.
	Function string
	// Source is the line's text, where the trace quotes it.
	Source string
	// Installed is set when the path may well be that of a library or runtime.
	Installed bool
	// Inline is set for a bare "path:line", which may be part of a sentence.
	Inline bool
	// Start and End are the bytes of the text that the frame takes up.
	Start, End int
}

// format is one way to print a frame. Its groups are named path, line, function, source and package.
type format struct {
	// hint is text without which the pattern is not worth compiling.
	hint          string
	pattern       func() *regexp.Regexp
	innermostLast bool
}

func pattern(text string) func() *regexp.Regexp {
	text = strings.NewReplacer(
		"PATH", `(?P<path>(?:[A-Za-z]:|[a-z-]+://)?[^\s"'\x60:()<>\[\]=,]+\.[A-Za-z]\w*)`,
		"SPACED", `(?P<path>[^\n"()]+?\.[A-Za-z]\w*)`,
		"LINE", `(?P<line>\d{1,7})`,
		"REST", `[^\n]*`,
	).Replace(text)
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("(?m)" + text) })
}

// formats are tried in order, and the first to claim some text keeps it. The last is the inline one.
var formats = []format{
	// Python, then pytest.
	{`File "`, pattern(`File "(?P<path>[^"\n]+)", line LINE(?:, in (?P<function>\S+))?(?:\r?\n {4}(?P<source>[^\n"]*(?:"[^,\n][^\n"]*)*)$)?`), true},
	{".py:", pattern(`^PATH:LINE:(?: in (?P<function>\S+)| \w*(?:Error|Exception))? *\r?$`), true},
	// Go, then Rust: the function is on the line before.
	{".go:", pattern(`^[ \t]*(?:created by )?(?P<function>\S+?)(?:\([^()\n]*\)| in goroutine \d+)?\r?\n[ \t]+SPACED:LINE(?: \+0x\w+REST)?\r?$`), false},
	{".rs:", pattern(`^ *\d+: +(?:0x\w+ - )?(?P<function>REST)\n\s+at SPACED:LINEREST`), false},
	// The JVM, .NET, V8, then Firefox and Safari.
	{"at ", pattern(`\bat (?:\S*/)?(?P<package>(?:[a-z_]\w*\.)*)(?P<function>[\w$<>.-]+)\((?P<path>[\w$]+\.\w+):LINE\)REST`), false},
	{":line ", pattern(`\bat (?P<function>[^\s(]+)\([^\n]*\) in SPACED:line LINE`), false},
	{"at ", pattern(`\bat (?:(?P<function>[^\n(]+) \()SPACED(?:\?[^\s:]*)?:LINE:\d+\)`), false},
	{"@", pattern(`^[ \t]*(?P<function>[\w$.#/<*]*)@(?P<path>[a-z-]+://\S+?\.\w+)(?:\?[^\s:]*)?:LINE:\d+`), false},
	// Ruby and Lua.
	{":in ", pattern("(?:from )?PATH:LINE:in [`'](?P<function>[^'\n]+)'"), false},
	{": in ", pattern(`PATH:LINE: in (?:main chunk|\w+ (?:'(?P<function>[^'\n]+)'|<REST))`), false},
	// PHP names the function that a frame calls, not the one that it is in.
	{".php(", pattern(`#\d+ SPACED\(LINE\): REST`), false},
	{"", pattern(`PATH(?::|\(|:line |,? (?:on )?line )LINE(?:[:,]\d+)?\)?`), false},
}

// Frames returns the frames in text, innermost first.
func Frames(text string) []Frame {
	if !strings.Contains(text, ".") || !strings.ContainsAny(text, "123456789") {
		return nil
	}
	var frames []Frame
	depths := map[int]int{}
	for _, f := range formats {
		if !strings.Contains(text, f.hint) {
			continue
		}
		for _, match := range f.pattern().FindAllStringSubmatchIndex(text, -1) {
			overlaps := func(other Frame) bool { return other.Start < match[1] && match[0] < other.End }
			if len(frames) == maxFrames && f.innermostLast {
				frames = frames[1:]
			}
			if len(frames) < maxFrames && !slices.ContainsFunc(frames, overlaps) {
				frames, depths[match[0]] = append(frames, f.read(text, match)), f.depth(text, match[0])
			}
		}
	}
	slices.SortFunc(frames, func(a, b Frame) int { return depths[a.Start] - depths[b.Start] })
	return frames
}

// depth orders frames by where they start. A later "Caused by" is nearer the root of the trouble.
func (f format) depth(text string, start int) int {
	if f.innermostLast {
		return -start
	}
	return start - len(text)*strings.Count(text[:start], "Caused by: ")
}

func (f format) read(text string, match []int) Frame {
	group := func(name string) string {
		if i := f.pattern().SubexpIndex(name); i > 0 && match[2*i] >= 0 {
			return strings.TrimSpace(text[match[2*i]:match[2*i+1]])
		}
		return ""
	}
	frame := Frame{
		Path: strings.ReplaceAll(group("path"), `\`, "/"), Function: group("function"), Source: group("source"),
		Inline: f.hint == "", Start: match[0], End: match[1],
	}
	frame.Line, _ = strconv.Atoi(group("line")) // the pattern admits only digits
	frame.Path = path.Join(strings.ReplaceAll(group("package"), ".", "/"), frame.Path)
	frame.Installed = group("package") != "" || slices.ContainsFunc(installFolders, func(folder string) bool {
		return strings.Contains("/"+frame.Path, folder)
	})
	if name := frame.Function; strings.HasPrefix(name, "<") && strings.HasSuffix(name, ">") || strings.HasSuffix(name, "<anonymous>") {
		frame.Function = ""
	}
	return frame
}

var installFolders = []string{
	"-packages/", "/lib/python", "/Lib/", "/node_modules/", "/node:", "/pkg/mod/", "/go/src/", "/libexec/", "/gems/", "/lib/ruby/",
	"/.cargo/", "/rustc/", "/vendor/", "/usr/lib/", "/usr/include/", "/usr/share/",
}
