package anchor

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"neuralmind/nm-graph/internal/outline"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/redact"
	"neuralmind/schema/stream"
)

const (
	maxNames   = 4
	maxBlamed  = 3
	maxCommits = 3
	maxSubject = 200
)

// Why declares "nm-graph why".
var Why = cli.Verb{
	Name:    "why",
	Usage:   "TEXT [PATH]",
	Summary: "Gather what git knows about the code that a question names",
	Details: `
Reads no input. Produces a query, a blame record for each file or symbol that the
text names, and the decision records of "nm-graph trailers". It needs no index.`,
	Example: "nm-graph why resolveOrgId | nm-learn decision about",
	New:     func() cli.Command { return new(why) },
}

type why struct {
	Args struct {
		Text string `required:"yes"`
		Path string
	} `positional-args:"yes"`
}

func (w *why) Run(ctx context.Context, std cli.IO) error {
	return produce(ctx, std, w.Args.Path, func(c *checkout, pipe *stream.Pipe) {
		pipe.Emit(record.Query{Text: w.Args.Text, Embedding: record.Embedding{Embed: true}})
		var places []record.Anchor
		for _, name := range names(w.Args.Text) {
			places = append(places, c.named(name)...)
		}
		for i, place := range places {
			blame := record.Blame{Path: place.Path, Symbol: place.Symbol}
			if i < maxBlamed {
				blame.Commits = c.lastChanges(place)
			}
			pipe.Emit(blame)
		}
		c.emitTrailers(pipe, "")
	})
}

// names picks the words of a question that are written as code is, or its only word.
func names(text string) (found []string) {
	words := strings.Fields(text)
	for _, word := range words {
		name := strings.TrimRight(strings.Trim(word, "`'\"?!,;()"), ".:`")
		if name == "" || len(found) == maxNames || slices.Contains(found, name) {
			continue
		}
		if len(words) == 1 || strings.ContainsAny(word, "`(") || strings.ContainsAny(name, "_./#:") || strings.ContainsFunc(name[1:], unicode.IsUpper) {
			found = append(found, name)
		}
	}
	return found
}

// named finds the file, FILE#SYMBOL or symbols that a name stands for.
func (c *checkout) named(name string) []record.Anchor {
	if c.working(name).exists() {
		return []record.Anchor{{Path: c.local(c.fromTop(name))}}
	}
	if at := strings.IndexAny(name, "#:"); at > 0 && c.working(name[:at]).exists() {
		if found := c.definitions(name[at+1:], []string{name[:at]}); len(found) > 0 {
			return found
		}
		return c.named(name[:at])
	}
	return c.definitions(name, c.mentioning(name))
}

func (c *checkout) lastChanges(a record.Anchor) (commits []record.Commit) {
	file := c.committed(c.head, a.Path).file
	scope := []string{"--follow", "--", c.fromTop(a.Path)}
	if a.Symbol != "" {
		if file == nil || len(file.Find(a.Symbol)) == 0 {
			return nil
		}
		lines := file.Find(a.Symbol)[0].Lines
		scope = []string{fmt.Sprintf("-L%d,%d:%s", lines.First(), lines.Last(), c.fromTop(a.Path))}
	}
	log := c.ask(slices.Concat([]string{"log", fmt.Sprint("--max-count=", maxCommits), "--no-merges", "--format=%H%x00%ct%x00%s"}, logOptions, scope)...)
	for line := range strings.Lines(log) {
		if fields := strings.Split(line, "\x00"); len(fields) == 3 {
			seconds, _ := strconv.ParseInt(fields[1], 10, 64) // a broken date is no reason to lose the commit
			commits = append(commits, record.Commit{ID: fields[0], Time: seconds, Subject: outline.OneLine(redact.Mask(fields[2]), maxSubject)})
		}
	}
	return commits
}
