package anchor

import (
	"cmp"
	"context"
	"crypto/sha1"
	"fmt"
	"slices"
	"strings"

	"neuralmind/nm-graph/internal/outline"
	"neuralmind/schema/cli"
	"neuralmind/schema/git"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/redact"
	"neuralmind/schema/settings"
	"neuralmind/schema/stream"
)

const (
	maxTitle     = 80
	maxRationale = 4000
	// maxAnchored is the most files that a trailer is about. A larger commit says little about each.
	maxAnchored = 50
	// trailerSpace is the UUID namespace in which the Python NeuralMind names a trailer by its words.
	trailerSpace = "\x5d\x0c\x2f\x43\x8a\x8e\x4f\x55\x9a\x0b\x6c\x1e\x2b\x7d\x9f\x10"
)

// logOptions keep the repository's configuration from changing what a log prints, or starting a program.
var logOptions = []string{"--no-notes", "--no-color", "--encoding=UTF-8", "--no-patch"}

// Trailers declares "nm-graph trailers".
var Trailers = cli.Verb{
	Name:    "trailers",
	Usage:   "[PATH]",
	Summary: `List the "Decision:" trailers of the latest commits`,
	Details: `
Reads no input. Produces a decision record for each, newest first, anchored to its
commit's files. Its tags are "trailer", the names after "Subjects:" and those in backticks.`,
	Example: "nm-graph trailers . | nm-learn decision inherit",
	New:     func() cli.Command { return new(trailers) },
}

type trailers struct {
	Since string                `long:"since" value-name:"COMMIT" description:"Leave out this commit and its ancestors"`
	Args  struct{ Path string } `positional-args:"yes"`
}

func (t *trailers) Run(ctx context.Context, std cli.IO) error {
	return produce(ctx, std, t.Args.Path, func(c *checkout, pipe *stream.Pipe) { c.emitTrailers(pipe, t.Since) })
}

// produce runs a verb that has no input.
func produce(ctx context.Context, std cli.IO, path string, emit func(*checkout, *stream.Pipe)) error {
	p, err := project.Find(path)
	if err != nil {
		return err
	}
	c, err := open(ctx, p)
	if err != nil {
		return err
	}
	pipe := stream.Begin(std.Out, p)
	emit(c, pipe)
	if err := cmp.Or(c.close(), ctx.Err()); err != nil {
		return err
	}
	return pipe.Close()
}

func (c *checkout) emitTrailers(pipe *stream.Pipe, since string) {
	const fields = 4
	log := strings.Split(c.trailerLog(since), "\x00")
	for ; len(log) > fields; log = log[fields:] {
		commit, created, author, message := log[0], log[1], log[2], log[3]
		for _, d := range parseTrailers(message) {
			d.Commit, d.Created, d.Author, d.Anchors = commit, created, author, c.anchorsOf(commit)
			d.Evidence = []string{fmt.Sprintf("Decision: trailer on commit %.7s", commit)}
			pipe.Emit(d)
		}
	}
}

// trailerLog names the commits first, because with --grep git would limit the matches and not the search.
func (c *checkout) trailerLog(since string) string {
	if c.head == "" {
		return ""
	}
	latest := []string{"rev-list", fmt.Sprint("--max-count=", settings.Get(c.project, settings.HistoryCommits).Int()), c.head}
	if since != "" && c.commit(since) != "" {
		latest = append(latest, "^"+c.commit(since))
	}
	commits := c.ask(append(latest, "--")...)
	if commits == "" {
		return ""
	}
	command := git.Command(c.ctx, c.top, c.top, slices.Concat([]string{"log", "-z", "--stdin", "--no-walk=unsorted", "--basic-regexp",
		"--regexp-ignore-case", "--grep=^Decision:", "--format=%H%x00%cI%x00%an%x00%B"}, logOptions)...)
	command.Stdin = strings.NewReader(commits)
	log, err := command.Output()
	if err != nil {
		c.err = cmp.Or(c.err, fmt.Errorf("git could not read the commits' messages: %w", err))
	}
	return string(log)
}

func (c *checkout) anchorsOf(commit string) (anchors []record.Anchor) {
	for _, changed := range c.diff(commit) {
		if !changed.deleted {
			anchors = append(anchors, record.Anchor{Path: changed.path, Commit: commit})
		}
	}
	if len(anchors) > maxAnchored {
		return nil
	}
	return anchors
}

// parseTrailers reads each "Decision:" line with the indented lines after it.
// "Subjects:" belongs to the decision before it, or else to the first.
func parseTrailers(message string) (decisions []record.Decision) {
	texts, subjects := []string{""}, []string{""}
	var open *string
	for line := range strings.Lines(message) {
		key, value, _ := strings.Cut(line, ":")
		switch {
		case strings.EqualFold(key, "Decision"):
			if texts[len(texts)-1] != "" {
				texts, subjects = append(texts, ""), append(subjects, "")
			}
			open, line = &texts[len(texts)-1], value
		case strings.EqualFold(key, "Subjects"):
			open, line = &subjects[len(subjects)-1], ","+value
		case strings.TrimSpace(line) == "" || line[0] != ' ' && line[0] != '\t':
			open = nil
		}
		if open != nil {
			*open += " " + line
		}
	}
	for i, text := range texts {
		if strings.TrimSpace(text) != "" {
			decisions = append(decisions, trailer(text, subjects[i]))
		}
	}
	return decisions
}

func trailer(text, subjects string) record.Decision {
	id := trailerID(text)
	text = outline.OneLine(redact.Mask(text), maxRationale)
	tags := []string{"trailer"}
	for _, subject := range append(strings.Split(redact.Mask(subjects), ","), backticked(text)...) {
		subject = strings.TrimSuffix(strings.Trim(outline.OneLine(subject, maxTitle), "`"), "()")
		if subject != "" && !slices.Contains(tags, subject) {
			tags = append(tags, subject)
		}
	}
	sentence, _, _ := strings.Cut(text, ". ")
	return record.Decision{Trailer: true, Note: record.Note{
		ID: id, Kind: record.NoteDecision, Status: record.NoteActive, Title: outline.OneLine(sentence, maxTitle), Text: text, Tags: tags,
	}}
}

func backticked(text string) (names []string) {
	for parts := strings.Split(text, "`"); len(parts) > 2; parts = parts[2:] {
		names = append(names, parts[1])
	}
	return names
}

// trailerID is a version 5 UUID of the words, so it survives a rebase.
func trailerID(text string) string {
	sum := sha1.Sum([]byte(trailerSpace + strings.ToLower(strings.Join(strings.Fields(text), " "))))
	sum[6], sum[8] = sum[6]&0x0f|0x50, sum[8]&0x3f|0x80
	return fmt.Sprintf("%x-%x-%x-%x-%x", sum[:4], sum[4:6], sum[6:8], sum[8:10], sum[10:16])
}
