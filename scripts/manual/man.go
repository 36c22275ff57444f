package main

import (
	"cmp"
	"fmt"
	"strings"

	"neuralmind/schema/cli"
)

// manPages returns the pages by file name. A command whose page would have a program's name shares that program's.
func manPages(programs []cli.Declaration) map[string]string {
	pages := map[string]string{}
	for _, command := range programs[0].Verbs {
		pages[pageName(command)+".1"] = manPage(command, programs[:1])
	}
	pages[driver+".1"] = manPage(programs[0], programs[1:])
	for _, program := range programs[1:] {
		pages[pageName(program)+".1"] = manPage(program, programs[:1])
	}
	return pages
}

func pageName(d cli.Declaration) string { return strings.ReplaceAll(d.Name, " ", "-") }

func manPage(d cli.Declaration, related []cli.Declaration) string {
	var page roff
	// The version stands for the date, so that a page is the same whenever it is built.
	page.request(`.TH "%s" 1 "" "NeuralMind %s" "NeuralMind Manual"`, escape(strings.ToUpper(pageName(d))), cli.Version)
	page.request(".nh\n.ad l\n.SH NAME\n%s \\- %s", escape(pageName(d)), escape(strings.TrimSuffix(d.Summary, ".")))
	page.request(".SH SYNOPSIS\n\\fB%s\\fR %s", escape(d.Name), escape(d.Usage))
	page.request(".SH DESCRIPTION")
	page.prose(sentence(d.Summary) + "\n\n" + d.Details)
	if len(d.Flags) > 0 {
		page.request(".SH OPTIONS")
		page.flags(d.Flags)
	}
	switch {
	case d.Name == driver:
		page.index(d.Verbs)
	case len(d.Verbs) > 0:
		page.request(".SH COMMANDS")
		for _, verb := range d.All()[1:] {
			page.verb(verb)
		}
	}
	if d.Example != "" {
		page.request(".SH EXAMPLES")
		page.verbatim(d.Example)
	}
	var references []string
	for _, other := range related {
		references = append(references, `\fB`+escape(other.Name)+`\fR(1)`)
	}
	page.request(".SH SEE ALSO\n%s", strings.Join(references, ",\n"))
	return page.String()
}

// roff is a page in the man macros.
type roff struct{ strings.Builder }

func (r *roff) request(format string, args ...any) { fmt.Fprintf(r, format+"\n", args...) }

// index lists commands that have pages of their own.
func (r *roff) index(commands []cli.Declaration) {
	r.request(".SH COMMANDS")
	group := ""
	for _, command := range commands {
		if command.Group != group {
			group = command.Group
			r.request(".SS %s", escape(group))
		}
		r.request(".TP\n\\fB%s\\fR(1)\n%s", escape(pageName(command)), escape(command.Summary))
	}
	r.request(".SH EXIT STATUS")
	r.prose("0 for success, 1 for failure and 2 for bad arguments.")
}

func (r *roff) verb(d cli.Declaration) {
	r.request(".SS %s %s", escape(d.Name), escape(d.Usage))
	r.prose(sentence(d.Summary) + "\n\n" + d.Details)
	r.flags(d.Flags)
	if d.Example != "" {
		r.request(".PP\nExample:")
		r.verbatim(d.Example)
	}
}

func (r *roff) flags(flags []cli.Flag) {
	for _, flag := range flags {
		r.request(".TP\n\\fB%s\\fR\n%s", escape(flag.Spelling()), escape(cmp.Or(flag.Meaning(), "-")))
	}
}

// prose fills paragraphs, but keeps the lines of those that are laid out as tables.
func (r *roff) prose(text string) {
	for i, paragraph := range strings.Split(strings.TrimSpace(text), "\n\n") {
		if i > 0 {
			r.request(".PP")
		}
		if laidOut(paragraph) {
			r.request(".nf\n%s\n.fi", escape(paragraph))
		} else {
			r.request("%s", escape(paragraph))
		}
	}
}

func (r *roff) verbatim(text string) { r.request(".RS 4\n.nf\n%s\n.fi\n.RE", escape(text)) }

func laidOut(paragraph string) bool { return strings.Contains(paragraph, "  ") }

func sentence(text string) string { return strings.TrimSuffix(text, ".") + "." }

// escape keeps text from being read as requests or made typographic, so that it can be pasted into a shell.
func escape(text string) string {
	var escaped strings.Builder
	for i, r := range text {
		special := map[rune]string{'\\': `\e`, '-': `\-`, '\'': `\(aq`, '"': `\(dq`, '`': `\(ga`, '~': `\(ti`, '^': `\(ha`}[r]
		switch {
		case special != "":
			escaped.WriteString(special)
		case r == '.' && (i == 0 || text[i-1] == '\n'):
			escaped.WriteString(`\&.`)
		case r > '~':
			fmt.Fprintf(&escaped, `\[u%04X]`, r)
		default:
			escaped.WriteRune(r)
		}
	}
	return escaped.String()
}
