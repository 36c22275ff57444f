package cli

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/jessevdk/go-flags"
)

// nearest returns the one of known that typed is likely a slip for, or nothing.
func nearest(typed string, known []string) (best string) {
	typed = strings.ToLower(typed)
	least := min(len(typed)/3, 2) + 1
	for _, word := range known {
		slips := levenshtein.ComputeDistance(typed, word)
		switch {
		case slips == 2 && slices.Equal(letters(typed), letters(word)):
			slips = 1 // two letters changed places
		case len(typed) >= 3 && strings.HasPrefix(word, typed):
			slips = min(slips, 1)
		}
		if slips < least {
			best, least = word, slips
		}
	}
	return best
}

func letters(word string) []rune { return slices.Sorted(slices.Values([]rune(word))) }

func (t Tool) unknownCommand(typed string) error {
	var words, nested []string
	for _, verb := range t.Declare().Verbs {
		words = append(words, verb.Word())
		for _, inner := range verb.All()[1:] {
			if inner.Word() == typed {
				nested = append(nested, inner.Name)
			}
		}
	}
	word := nearest(typed, words)
	switch {
	case isFlag(typed):
		return Usagef("name a command before %s; \"%s --help\" lists the commands", typed, t.Name)
	case len(nested) == 1:
		return Usagef("unknown command %q; did you mean %q?", typed, nested[0])
	case word != "":
		return Usagef("unknown command %q; did you mean %q?", typed, t.Name+" "+word)
	}
	return Usagef("unknown command %q; \"%s --help\" lists the commands", typed, t.Name)
}

// reword puts what the parser says of args in the user's terms, and not in Go's.
func reword(err error, verb Verb, args []string) string {
	refusal, ok := errors.AsType[*flags.Error](err)
	if !ok {
		return numberWanted(err.Error())
	}
	if refusal.Type == flags.ErrUnknownFlag {
		_, name, _ := strings.Cut(strings.TrimSuffix(refusal.Message, "'"), "`")
		return unknownFlag(name, verb, args)
	}
	if refusal.Type == flags.ErrInvalidChoice && strings.HasSuffix(refusal.Message, ": ") { // the parser omits an only choice
		for _, option := range verb.Options() {
			if strings.Contains(refusal.Message, "`"+option.String()+"'") {
				refusal.Message += option.Choices[0]
			}
		}
	}
	// The parser writes `-n, --limit' for a flag and `Name` for an argument.
	message := regexp.MustCompile("`(?:-., )?(-[^`']*)'").ReplaceAllString(refusal.Message, "$1")
	message = regexp.MustCompile("`[A-Z]\\w*( \\(.*?\\))?`").ReplaceAllStringFunc(message, func(name string) string {
		return strings.ToUpper(strings.Fields(strings.Trim(name, "`"))[0])
	})
	return numberWanted(strings.NewReplacer("`", "", "' for option", " for", "Invalid", "invalid", ". Allowed values are:", "; choose").Replace(message))
}

func numberWanted(message string) string {
	found := regexp.MustCompile(`^(?:invalid argument for flag (\S+) .*)?strconv\.Parse(\w+): parsing (".*"): (.*)$`).FindStringSubmatch(message)
	if found == nil {
		return message
	}
	subject, kind, typed, why := found[1], found[2], found[3], found[4]
	wanted := map[string]string{"Int": "a whole number", "Uint": "a whole number from 0 up", "Float": "a number", "Bool": "true or false"}[kind]
	if why == "value out of range" {
		wanted = "a smaller number"
	}
	if subject == "" {
		return fmt.Sprintf("expected %s, not %s", wanted, typed)
	}
	return fmt.Sprintf("%s takes %s, not %s", subject, wanted, typed)
}

func unknownFlag(name string, verb Verb, args []string) string {
	typed := "-" + name
	if i := slices.IndexFunc(args, func(arg string) bool { return isFlag(arg) && strings.Contains(arg, name) }); i >= 0 {
		typed, _, _ = strings.Cut(args[i], "=")
	}
	if strings.ContainsRune(typed, ' ') {
		return fmt.Sprintf(`%q looks like a flag; put "--" before it`, typed)
	}
	known := []string{"help"}
	for _, option := range verb.Options() {
		known = append(append(known, option.LongName), aliases(option)...)
	}
	if flag := nearest(strings.TrimLeft(typed, "-"), known); flag != "" {
		return fmt.Sprintf("unknown flag %s (did you mean --%s?)", typed, flag)
	}
	return "unknown flag " + typed
}
