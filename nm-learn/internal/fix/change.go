package fix

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// mends reports whether a line that worked is the one that failed, put right.
func mends(failed, worked []call, complaint string) bool {
	extra := len(worked) - len(failed)
	if extra < 0 || !all(worked[:extra], call.prepares) {
		return false
	}
	changed := extra > 0
	for i, before := range failed {
		if after := worked[extra+i]; !before.equal(after) {
			if changed = true; !corrects(before, after, complaint) {
				return false
			}
		}
	}
	return changed
}

// corrects reports whether one call does the work of another in a different way.
func corrects(before, after call, complaint string) bool {
	if before.looks() || after.looks() || among("rm rmdir mv cp kill", after.program()) || slices.ContainsFunc(without(after.variables, before.variables), dodges) {
		return false
	}
	if slices.Equal(before.words, after.words) {
		return len(without(after.variables, before.variables)) > 0
	}
	return wraps(before, after) || swapsProgram(before, after, complaint) || changesFlags(before, after, complaint)
}

// wraps: "pytest" becomes "uv run pytest".
func wraps(before, after call) bool {
	const runners = "env npx bunx uvx bash sh python python3 node ruby xvfb-run sudo"
	extra := len(after.words) - len(before.words)
	if extra < 1 || !slices.Equal(after.words[extra+1:], before.words[1:]) || (call{words: after.words[extra:]}).program() != before.program() {
		return false
	}
	return among(runners, after.program()) && (extra == 1 || after.words[extra-1] == "-m" || after.program() == "env") ||
		extra > 1 && among("run exec", after.words[1])
}

// swapsProgram: "python x.py" becomes "python3 x.py", and "docker-compose up" becomes "docker compose up".
func swapsProgram(before, after call, complaint string) bool {
	from, to := before.program(), after.program()
	if len(after.words) > 1 && from == to+"-"+after.words[1] {
		return slices.Equal(before.words[1:], after.words[2:])
	}
	if !slices.Equal(before.words[1:], after.words[1:]) {
		return false
	}
	const versions, managers = "0123456789.w", "npm pnpm yarn bun"
	missing := strings.Contains(complaint, from+": command not found") || strings.Contains(complaint, from+": not found") ||
		strings.Contains(complaint, "command not found: "+from)
	return strings.TrimRight(from, versions) == strings.TrimRight(to, versions) ||
		among(managers, from) && among(managers, to) || missing && len(before.words) > 1
}

var refusal = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)unknown|unrecognized|unexpected|invalid|not defined|no such (option|command)|missing script|no rule|is not a`)
})

// changesFlags: a flag is added, or a word that the program refused is dropped or respelled.
func changesFlags(before, after call, complaint string) bool {
	added, removed := without(after.words, before.words), without(before.words, after.words)
	if before.words[0] != after.words[0] || len(removed) > 1 || slices.ContainsFunc(added, dodges) {
		return false
	}
	if len(removed) == 0 {
		return len(added) > 0 && isFlag(added[0])
	}
	word, _, _ := strings.Cut(removed[0], "=")
	refused := slices.ContainsFunc(strings.Split(complaint, "\n"), func(line string) bool {
		return strings.Contains(line, strings.TrimLeft(word, "-")) && refusal().MatchString(line)
	})
	if isFlag(word) {
		return refused && (len(added) == 0 || isFlag(added[0]))
	}
	const alike = 3
	return refused && len(added) == 1 && len(word) >= alike && !strings.ContainsAny(word, "./") && strings.HasPrefix(added[0], word[:alike])
}

func isFlag(word string) bool { return strings.HasPrefix(word, "-") }

// dodging matches the flags and variables that do less, skip a check, overwrite something or only print more.
var dodging = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^(-[kmtxsnfquv]|-vv+|-run|-short|-count|--lf|--fix|--write|--quiet|--silent|--version)(=|$)|` +
		`^--?(help|co|list|list-?tests|no-(run|tests?|check)|dryrun|fail-never)(=|$)|` +
		`^[^=]*(skip|ignore|exclude|deselect|filter|grep|only|dry-run|verify|force|insecure|pattern|pass-?with|exit-zero|update|` +
		`verbose|debug|trace|retries|rerun|break-system|husky)`)
})

func dodges(word string) bool { return dodging().MatchString(word) }

// without returns the words that are not among others, less any "--".
func without(words, others []string) []string {
	return slices.DeleteFunc(slices.Clone(words), func(word string) bool { return word == "--" || slices.Contains(others, word) })
}
