//go:build unix

package main

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// snippet is some text of a page, and the line where it starts.
type snippet struct {
	line int
	text string
}

// step is one shell command of a page.
type step struct {
	snippet
	exit int
	// compared says that it must print what is shown.
	compared bool
	shown    []string
}

type page struct {
	steps []step
	// snippets are all that may name our commands, run or not.
	snippets []snippet
}

var (
	markStart  = regexp.MustCompile(`^\s*<!-- (not run|exit|file|set-up):`)
	fenceStart = regexp.MustCompile("^( *)(```+)(\\w*)")
	inlineCode = regexp.MustCompile("`((?:neuralmind|nm-)[^`]*)`")
)

func parsePage(text string) (*page, error) {
	p, lines := new(page), strings.Split(text, "\n")
	marks := map[string]string{}
	for i := 0; i < len(lines); i++ {
		line, start := lines[i], i+1
		var err error
		if mark := markStart.FindStringSubmatch(line); mark != nil {
			for !strings.Contains(lines[i], "-->") && i+1 < len(lines) {
				i++
			}
			value, _, _ := strings.Cut(strings.Join(lines[start-1:i+1], "\n")[len(mark[0]):], "-->")
			switch value = strings.TrimSpace(value); {
			case value == "":
				err = fmt.Errorf("%q needs a value", mark[1])
			case mark[1] == "set-up":
				err = p.addScript(snippet{start, value}, 0)
			case i+1 == len(lines) || !fenceStart.MatchString(lines[i+1]) && !markStart.MatchString(lines[i+1]):
				err = fmt.Errorf("the mark is not right above a block")
			default:
				marks[mark[1]] = value
			}
		} else if fence := fenceStart.FindStringSubmatch(line); fence != nil {
			var body []string
			for i++; i < len(lines) && strings.TrimSpace(lines[i]) != fence[2]; i++ {
				body = append(body, strings.TrimPrefix(lines[i], fence[1]))
			}
			err = p.addBlock(fence[3], snippet{start + 1, strings.Join(body, "\n")}, marks)
			clear(marks)
		} else {
			for _, code := range inlineCode.FindAllStringSubmatch(line, -1) {
				p.snippets = append(p.snippets, snippet{start, strings.ReplaceAll(code[1], `\|`, "|")})
			}
		}
		if err != nil {
			return nil, fmt.Errorf("%d: %w", start, err)
		}
	}
	return p, nil
}

func (p *page) addBlock(language string, block snippet, marks map[string]string) (err error) {
	exit := 0
	if code, marked := marks["exit"]; marked {
		if exit, err = strconv.Atoi(code); err != nil {
			return err
		}
	}
	var typed []step
	if language == "console" {
		typed = transcript(block, exit)
	}
	for _, command := range typed {
		p.snippets = append(p.snippets, command.snippet)
	}
	if slices.Contains([]string{"sh", "make", "yaml"}, language) {
		p.snippets = append(p.snippets, block)
	}
	switch {
	case marks["not run"] != "":
	case marks["file"] != "":
		write := fmt.Sprintf("mkdir -p \"$(dirname %[1]s)\" && cat >%[1]s <<'END OF BLOCK'\n%s\nEND OF BLOCK", marks["file"], block.text)
		p.steps = append(p.steps, step{snippet: snippet{block.line, write}})
	case language == "sh":
		return p.addScript(block, exit)
	default:
		p.steps = append(p.steps, typed...)
	}
	return nil
}

// addScript makes each statement a step, since "set -e" overlooks a failure before &&. The last one has the exit code.
func (p *page) addScript(script snippet, exit int) error {
	parsed, err := syntax.NewParser().Parse(strings.NewReader(script.text), "the block")
	if err != nil {
		return err
	}
	for i, statement := range parsed.Stmts {
		var text strings.Builder
		if err := syntax.NewPrinter().Print(&text, statement); err != nil {
			return err
		}
		s := step{snippet: snippet{script.line + int(statement.Pos().Line()) - 1, text.String()}}
		if i == len(parsed.Stmts)-1 {
			s.exit = exit
		}
		p.steps = append(p.steps, s)
	}
	return nil
}

var goesOn = regexp.MustCompile(`(\\|\||&&)$`)

// transcript splits a console block into commands, each with the output under it.
func transcript(block snippet, exit int) (steps []step) {
	for i, line := range strings.Split(block.text, "\n") {
		command, typed := strings.CutPrefix(line, "$ ")
		if typed || i == 0 {
			steps = append(steps, step{snippet: snippet{block.line + i, command}, exit: exit, compared: true})
		} else if last := &steps[len(steps)-1]; goesOn.MatchString(last.text) {
			last.text += "\n" + line
		} else {
			last.shown = append(last.shown, line)
		}
	}
	return steps
}
