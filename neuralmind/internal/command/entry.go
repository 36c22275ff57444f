package command

import (
	"slices"
	"strings"

	"github.com/jessevdk/go-flags"

	"neuralmind/schema/cli"
)

// placeless are the commands that are about no one project.
var placeless = []string{"build-all", "project", "daemon", "license", "team license", "team seats", "uninstall"}

// within reports whether a command is one of the given ones, or under one.
func within(name string, families []string) bool {
	return slices.ContainsFunc(families, func(family string) bool { return strings.HasPrefix(name+" ", family+" ") })
}

// entry is what the command line's doors know beyond a command's own flags.
type entry struct {
	name  string
	place *place
}

// place is the flag that every command about a project has.
type place struct {
	Project string `long:"project" value-name:"PATH" description:"The project (default: the one around here)"`
}

func (e *entry) entrance() *entry { return e }

// MoreFlags implements [cli.Extended].
func (e *entry) MoreFlags() any {
	if e.place == nil {
		return nil
	}
	return e.place
}

// Introduce tells the commands their names, by which the policy and the audit log
// know them, and gives --project to those that have none of their own.
func Introduce(family string, verbs []cli.Verb) []cli.Verb {
	verbs = slices.Clone(verbs)
	for i, verb := range verbs {
		name := strings.TrimSpace(family + " " + verb.Name)
		if verbs[i].Verbs = Introduce(name, verb.Verbs); verb.New == nil {
			continue
		}
		verbs[i].New = func() cli.Command {
			command := verb.New()
			if d, ok := command.(interface{ entrance() *entry }); ok {
				d.entrance().name = name
				if !within(name, placeless) && !slices.ContainsFunc(verb.Options(), namesProject) {
					d.entrance().place = new(place)
				}
			}
			return command
		}
	}
	return verbs
}

func namesProject(o *flags.Option) bool {
	return o.LongName == "project" || o.LongName == "project-path"
}

// begin returns the session that a command of the command line runs in. Declared is the struct of its flags.
func (e *entry) begin(std cli.IO, command Command, declared any) (*Session, error) {
	session, err := NewSession(std, *command.CommonFlags())
	if err != nil {
		return nil, err
	}
	if e.place != nil {
		session.named = e.place.Project
	}
	session.output = outputOf(declared)
	session.enter(e.name, command)
	return session, nil
}

// outputOf returns the value of a command's --output, if it has one.
func outputOf(declared any) string {
	if option := flags.NewParser(declared, flags.None).FindOptionByLongName("output"); option != nil {
		return option.Value().(string)
	}
	return ""
}
