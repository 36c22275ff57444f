package fix

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// tellingLines is how many lines identify an error.
const tellingLines = 2

type patterns struct{ decoration, telling, summary, incidental, stock *regexp.Regexp }

var compiled = sync.OnceValue(func() patterns {
	return patterns{
		decoration: regexp.MustCompile(`\x1b\[[0-9;?]*[A-Za-z]|(?m)^(npm (ERR!|error)|E  |\S*sh: (line \d+:|\d+:)?) *`),
		telling: regexp.MustCompile(`(?i)error|exception|fatal|panic|fail|denied|refused|reject|unable|invalid|unknown|unrecognized|missing|undefined|` +
			`unsupported|requires|conflict|cannot|can't|\bnot\b|\bno (such|module|rule|required|go files)`),
		summary: regexp.MustCompile(`(?i)^(make\S*: \*\*\* \[|FAIL\b|FAILED\b|ERROR \S+$|[=!_-]{3}|at |throw |raise |warn)|complete log|exit (status|code)|\d+ (errors?|failed)`),
		// In this order: paths, file names, dates, hashes, and numbers with their units.
		incidental: regexp.MustCompile(`[^\s'"(]*[/\\][^\s'":)]*|[\w.-]+\.(py|[cm]?[jt]sx?|go|rs|rb|java|c|cpp|h|sh|log|txt)\b|` +
			`\b(mon|tue|wed|thu|fri|sat|sun)\b,? (\d+ )?[a-z]{3}\b|\b[0-9a-f]{7,}\b|\b\d[\w.:+-]*`),
		stock: regexp.MustCompile(`error|fatal|failed|permission denied|no such file or directory|(command )?not found|\PL`),
	}
})

// complaint returns the last few lines of a command's output that say what went wrong, as they were printed.
func complaint(output string) (lines []string) {
	p := compiled()
	output = p.decoration.ReplaceAllString(p.decoration.ReplaceAllString(output, ""), "") // a colour may come before a prefix
	var last []string
	for line := range strings.Lines(output) {
		if line = strings.TrimSpace(line); line == "" || p.summary.MatchString(line) {
			continue
		}
		if last = []string{line}; p.telling.MatchString(line) && !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	if len(lines) == 0 {
		return last
	}
	return lines[max(0, len(lines)-tellingLines):]
}

// Signature names an error, whatever paths, numbers, times and colours it came with. It is empty if nothing was said.
func Signature(command, output string) string {
	p, said := compiled(), strings.ToLower(strings.Join(complaint(output), "\n"))
	if said == "" {
		return ""
	}
	gist := p.incidental.ReplaceAllString(said, "")
	if calls := parse(command).calls; p.stock.ReplaceAllString(gist, "") == "" && len(calls) > 0 {
		gist += calls[len(calls)-1].program() // any program may say "permission denied"
	}
	return fmt.Sprintf("%.8x", sha256.Sum256([]byte(strings.Join(strings.Fields(gist), " "))))
}
