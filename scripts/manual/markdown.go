package main

import (
	"fmt"
	"slices"
	"strings"

	"neuralmind/schema/cli"
)

// sharedFrom is how many commands must have a flag, with one meaning, for it to be told once for all.
const sharedFrom = 5

const preface = `# Commands

<!-- Generated from the commands' declarations by "make docs". -->

` + "`neuralmind COMMAND --help` and `man neuralmind-COMMAND` say more, and `neuralmind help --json` gives the same to programs.\n" +
	"Exit codes are 0 for success, 1 for failure and 2 for bad arguments.\n"

func commandsPage(programs []cli.Declaration) string {
	var page strings.Builder
	page.WriteString(preface)
	shared := sharedFlags(programs[0])
	page.WriteString("\n## Shared flags\n\nEvery command takes those in bold, unless it says otherwise. The others are named where they apply.\n\n| Flag | Meaning |\n|---|---|\n")
	for _, flag := range shared {
		spelling := "`" + flag.Spelling() + "`"
		if flag.usual {
			spelling = "**" + spelling + "**"
		}
		writeRow(&page, spelling, plain(flag.Meaning()))
	}
	group := ""
	for _, family := range programs[0].Verbs {
		if family.Group != group {
			group = family.Group
			fmt.Fprintf(&page, "\n## %s\n", group)
		}
		fmt.Fprintf(&page, "\n### %s\n", family.Word())
		for _, command := range family.All() {
			writeCommand(&page, command, shared)
		}
	}
	writeStages(&page, programs[1:])
	return page.String()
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
	usage := strings.TrimSpace(command.Name + strings.TrimPrefix(command.Usage, "[OPTIONS]"))
	fmt.Fprintf(page, "\n`%s`: %s%s\n", usage, plain(sentence(command.Summary)), sharing(command, shared))
	own := slices.DeleteFunc(slices.Clone(command.Flags), func(flag cli.Flag) bool {
		return slices.ContainsFunc(shared, func(s sharedFlag) bool { return s.is(flag) })
	})
	if len(own) > 0 {
		page.WriteString("\n")
	}
	for _, flag := range own {
		fmt.Fprintf(page, "- `%s`: %s\n", flag.Spelling(), plain(flag.Meaning()))
	}
	example, _, _ := strings.Cut(command.Example, "\n")
	if example != "" && example != command.Name {
		fmt.Fprintf(page, "\n```sh\n%s\n```\n", example)
	}
}

// sharing says how a command's shared flags differ from the usual ones.
func sharing(command cli.Declaration, shared []sharedFlag) string {
	var takes, lacks []string
	for _, flag := range shared {
		named := func(own cli.Flag) bool { return own.Long == flag.Long }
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
		var verbs []string
		for _, verb := range program.Verbs {
			verbs = append(verbs, "`"+verb.Word()+"`")
		}
		writeRow(page, "`"+program.Name+"`", plain(program.Summary), strings.Join(verbs, " "))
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
