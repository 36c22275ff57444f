package declared

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"neuralmind/nm-select/internal/route/question"
	"neuralmind/schema/record"
)

// element is a word, a slot or a choice between sequences. An optional part has an empty sequence as its last choice.
type element struct {
	word    string
	slot    string
	choices [][]element
}

// step is a trigger's word or slot with what may follow it, or a mere fork. Nil is the trigger's end.
type step struct {
	word string
	// tensed is set for a word that may be a verb, and so stand in another tense.
	tensed bool
	// slot is the argument's index plus one.
	slot int
	next []*step
}

// trigger is one phrasing of a probe.
type trigger struct {
	text     string
	elements []element
	start    *step
	// placed says which arguments have a slot. The others are found anywhere.
	placed []bool
}

const marks = "()[]|"

func parseTrigger(text string, probe record.Probe) (*trigger, error) {
	var spaced strings.Builder
	for _, r := range text {
		switch {
		case strings.ContainsRune(marks, r):
			spaced.WriteString(" " + string(r) + " ")
		case r == '{':
			spaced.WriteString(" {")
		case r == '}':
			spaced.WriteString("} ")
		default:
			spaced.WriteRune(r)
		}
	}
	elements, rest, err := parseSequence(strings.Fields(spaced.String()))
	if err == nil && len(rest) > 0 {
		err = fmt.Errorf("its %q is outside any brackets", rest[0])
	}
	if err == nil && len(elements) == 0 {
		err = errors.New("it has no words")
	}
	if err != nil {
		return nil, err
	}
	t := &trigger{text: text, elements: elements, placed: make([]bool, len(probe.Arguments))}
	t.start, err = t.link(append(loosened(elements), sourcePhrase(probe.Source)...), nil, probe.Arguments)
	return t, err
}

func parseSequence(fields []string) (sequence []element, rest []string, err error) {
	for len(fields) > 0 && !strings.Contains(")]|", fields[0]) {
		field := fields[0]
		switch fields = fields[1:]; {
		case field == "(" || field == "[":
			var group element
			if group, fields, err = parseGroup(field == "[", fields); err != nil {
				return nil, nil, err
			}
			sequence = append(sequence, group)
		case field[0] == '{' && strings.HasSuffix(field, "}") && len(field) > len("{}"):
			sequence = append(sequence, element{slot: field[1 : len(field)-1]})
		case strings.ContainsAny(field, "{}"):
			return nil, nil, errors.New("a slot is written {name}")
		default:
			sequence = append(sequence, literal(field)...)
		}
	}
	return sequence, fields, nil
}

func parseGroup(optional bool, fields []string) (group element, rest []string, err error) {
	for {
		var choice []element
		if choice, fields, err = parseSequence(fields); err != nil {
			return group, nil, err
		}
		switch group.choices = append(group.choices, choice); {
		case len(fields) > 0 && fields[0] == "|":
			fields = fields[1:]
		case len(fields) > 0 && fields[0] == ")" && !optional:
			return group, fields[1:], nil
		case len(fields) > 0 && fields[0] == "]" && optional:
			return element{choices: append(group.choices, nil)}, fields[1:], nil
		default:
			return group, nil, errors.New("a bracket is not closed")
		}
	}
}

func literal(text string) (elements []element) {
	if !strings.ContainsFunc(text, func(r rune) bool { return r < 'a' || r > 'z' }) {
		return []element{{word: text}}
	}
	for _, token := range question.New(text).Tokens {
		for _, part := range uncontracted(token) {
			elements = append(elements, element{word: part.Word})
		}
	}
	return elements
}

func optional(sequence ...element) element { return element{choices: [][]element{sequence, nil}} }

// loosened lets a question leave out empty words, and a slot with its preposition. Words in brackets stay as written.
func loosened(sequence []element) (loose []element) {
	for i := 0; i < len(sequence); i++ {
		e := sequence[i]
		last := i == len(sequence)-1
		opening := i == 0 && requests.has(e.word) || i == 1 && requests.has(sequence[0].word) && askers.has(e.word)
		switch {
		case prepositions.has(e.word) && !links.has(e.word) && !last && sequence[i+1].slot != "":
			loose = append(loose, optional(e, sequence[i+1]))
			i++
		case e.slot != "", opening, links.has(e.word) && !last, empty.has(e.word) && (i > 0 || !openers.has(e.word)):
			loose = append(loose, optional(e))
		default:
			loose = append(loose, e)
		}
	}
	return loose
}

// sourcePhrase lets a question end by naming the source, to choose between probes that are alike.
func sourcePhrase(source string) []element {
	if source == "" {
		return nil
	}
	preposition := element{choices: [][]element{literal("in"), literal("from")}}
	return []element{optional(append([]element{preposition}, literal(source)...)...)}
}

// link turns a sequence into steps that lead on to next.
func (t *trigger) link(sequence []element, next *step, arguments []record.Argument) (*step, error) {
	for i, e := range slices.Backward(sequence) {
		s := &step{word: e.word}
		// Before a noun a word is an adjective, and "open tickets" are not "opened tickets".
		s.tensed = i == len(sequence)-1 || sequence[i+1].word == "" || prepositions.has(sequence[i+1].word)
		if e.slot != "" {
			index := slices.IndexFunc(arguments, func(a record.Argument) bool { return a.Name == e.slot })
			if index < 0 {
				return nil, fmt.Errorf("{%s} is none of the probe's arguments", e.slot)
			}
			s.slot, t.placed[index] = index+1, true
		}
		for _, choice := range e.choices {
			first, err := t.link(choice, next, arguments)
			if err != nil {
				return nil, err
			}
			s.next = append(s.next, first)
		}
		if e.choices == nil {
			s.next = []*step{next}
		}
		next = s
	}
	return next, nil
}

// takes reports whether a question's word is the step's. A passive never stands for an active: "is called" is not "calls".
func (s *step) takes(w word) bool {
	if w.Quoted {
		return false
	}
	return sameNumber(s.word, w.Word) || s.tensed && !w.passive && tenseOf(s.word, w.Word)
}
