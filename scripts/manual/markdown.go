package main

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"neuralmind/schema/cli"
)

// sharedFrom is how many commands must have a flag, with one meaning, for it to be told once for all.
const sharedFrom = 5

const preface = `# Commands

<!-- Generated from the commands' declarations by "make docs". -->

` + "`neuralmind COMMAND --help` and `man neuralmind-COMMAND` add details and examples, and `neuralmind help --json` gives the same to programs.\n" +
	"Exit codes are 0 for success, 1 for failure and 2 for bad arguments. [Output](reference/output.md) has the exceptions, and the JSON keys.\n"

func commandsPage(programs []cli.Declaration) string {
	var page strings.Builder
	page.WriteString(preface)
	groups, shared := grouped(programs[0].Verbs), sharedFlags(programs[0])
	writeIndex(&page, groups)
	writeSharedFlags(&page, shared)
	for _, group := range groups {
		fmt.Fprintf(&page, "\n## %s\n\n", group[0].Group)
		for _, family := range group {
			for _, command := range family.All() {
				writeCommand(&page, command, shared)
			}
		}
	}
	writeStages(&page, programs[1:])
	return page.String()
}

// grouped splits the commands as --help does.
func grouped(commands []cli.Declaration) (groups [][]cli.Declaration) {
	for i, command := range commands {
		if i == 0 || command.Group != commands[i-1].Group {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], command)
	}
	return groups
}

func writeIndex(page *strings.Builder, groups [][]cli.Declaration) {
	page.WriteString("\n| To | Commands |\n|---|---|\n")
	for _, group := range groups {
		writeRow(page, fmt.Sprintf("[%s](#%s)", group[0].Group, anchor(group[0].Group)), words(group))
	}
}

var notInAnchors = regexp.MustCompile(`[^\pL\pN _-]`)

// anchor is the name that GitHub gives a heading.
func anchor(heading string) string {
	return strings.ReplaceAll(strings.ToLower(notInAnchors.ReplaceAllString(heading, "")), " ", "-")
}

func words(commands []cli.Declaration) string {
	var words []string
	for _, command := range commands {
		words = append(words, "`"+command.Word()+"`")
	}
	return strings.Join(words, " ")
}

func writeSharedFlags(page *strings.Builder, shared []sharedFlag) {
	page.WriteString("\n## Shared flags\n\nEvery command takes those in bold, unless it says otherwise. The others are named where they apply.\n\n| Flag | Meaning |\n|---|---|\n")
	for _, flag := range shared {
		spelling := "`" + flag.Spelling() + "`"
		if flag.usual {
			spelling = "**" + spelling + "**"
		}
		writeRow(page, spelling, plain(flag.Meaning()))
	}
}

type sharedFlag struct {
	cli.Flag
	count int
	// usual says that most commands have it.
	usual bool
}

func (s sharedFlag) is(flag cli.Flag) bool {
	return s.Spelling() == flag.Spelling() && s.Meaning() == flag.Meaning()
}

// sharedFlags lists the flags that many commands have, the commonest first.
func sharedFlags(program cli.Declaration) []sharedFlag {
	var flags []sharedFlag
	for _, command := range program.All() {
		for _, flag := range command.Flags {
			if i := slices.IndexFunc(flags, func(s sharedFlag) bool { return s.is(flag) }); i >= 0 {
				flags[i].count++
				flags[i].usual = flags[i].count > len(program.All())/2
			} else {
				flags = append(flags, sharedFlag{Flag: flag, count: 1})
			}
		}
	}
	slices.SortStableFunc(flags, func(a, b sharedFlag) int { return b.count - a.count })
	return slices.DeleteFunc(flags, func(s sharedFlag) bool { return s.count < sharedFrom })
}

func writeCommand(page *strings.Builder, command cli.Declaration, shared []sharedFlag) {
	if !command.Runs {
		return
	}
	usage := strings.TrimPrefix(command.Name, driver+" ") + strings.TrimPrefix(command.Usage, "[OPTIONS]")
	fmt.Fprintf(page, "- **`%s`**: %s%s\n", usage, plain(sentence(command.Summary)), sharing(command, shared))
	for _, flag := range command.Flags {
		if !slices.ContainsFunc(shared, func(s sharedFlag) bool { return s.is(flag) }) {
			fmt.Fprintf(page, "  - `%s`: %s\n", flag.Spelling(), plain(flag.Meaning()))
		}
	}
}

// sharing says how a command's shared flags differ from the usual ones.
func sharing(command cli.Declaration, shared []sharedFlag) string {
	var takes, lacks []string
	for _, flag := range shared {
		named := func(own cli.Flag) bool { return own.Long == flag.Long || slices.Contains(own.Aliases, flag.Long) }
		switch {
		case flag.usual && !slices.ContainsFunc(command.Flags, named):
			lacks = append(lacks, "`--"+flag.Long+"`")
		case !flag.usual && slices.ContainsFunc(command.Flags, flag.is):
			takes = append(takes, "`--"+flag.Long+"`")
		}
	}
	text := ""
	if len(takes) > 0 {
		text += " Takes " + strings.Join(takes, ", ") + "."
	}
	if len(lacks) > 0 {
		text += " Has no " + strings.Join(lacks, ", ") + "."
	}
	return text
}

func writeStages(page *strings.Builder, programs []cli.Declaration) {
	page.WriteString("\n## Other programs\n\nEach has its own `--help` and man page.\n\n| Program | What it does | Verbs |\n|---|---|---|\n")
	for _, program := range programs {
		summary, _, _ := strings.Cut(program.Summary, "\n\n")
		writeRow(page, "`"+program.Name+"`", plain(sentence(summary)), words(program.Verbs))
	}
}

func writeRow(page *strings.Builder, cells ...string) {
	for _, cell := range cells {
		page.WriteString("| " + strings.ReplaceAll(cell, "|", `\|`) + " ")
	}
	page.WriteString("|\n")
}

// plain keeps help's words from being read as Markdown.
func plain(text string) string {
	return strings.NewReplacer(`\`, `\\`, "*", `\*`, "<", `\<`, "$", `\$`, "~", `\~`, "\n", " ").Replace(text)
}
