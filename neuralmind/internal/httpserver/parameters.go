package httpserver

import (
	"cmp"
	"encoding/json"
	"maps"
	"net/http"
	"net/url"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"neuralmind/neuralmind/internal/serving"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
)

// parameter is a command's flag or positional argument.
type parameter struct {
	name string
	// flag is empty for a positional argument.
	flag, description string
	// kind is the type of one value, as JSON Schema calls it.
	kind           string
	list, required bool
	// filter is set for a flag that only chooses among the indexed files.
	filter            bool
	choices, defaults []string
}

type parameters []parameter

// parametersOf returns those that a request may give.
func parametersOf(verb cli.Verb) parameters {
	return slices.DeleteFunc(declared(verb), func(p parameter) bool { return !p.isAllowed() })
}

func declared(verb cli.Verb) (all parameters) {
	for _, field := range positionalFields(reflect.TypeOf(verb.New()).Elem()) {
		all = append(all, positional(field, verb.Usage))
	}
	for _, option := range verb.Options() {
		all = slices.DeleteFunc(all, func(p parameter) bool { return p.name == option.LongName }) // the same thing, given by position
		p := parameter{
			name: strings.ReplaceAll(option.LongName, "-", "_"), flag: "--" + option.LongName, description: option.Description,
			required: option.Required, choices: option.Choices, defaults: option.Default, filter: option.Field().Tag.Get("filter") != "",
		}
		p.kind, p.list = kindOf(option.Field().Type)
		all = append(all, p)
	}
	return all
}

func positionalFields(flags reflect.Type) (found []reflect.StructField) {
	for field := range flags.Fields() {
		switch {
		case field.Tag.Get("positional-args") != "":
			return slices.Collect(field.Type.Fields())
		case field.Type.Kind() == reflect.Struct && (field.IsExported() || field.Anonymous):
			found = append(found, positionalFields(field.Type)...)
		}
	}
	return found
}

// positional names an argument after its field. Words are the exception: they
// are "[PATH] THING", of which a request gives only the thing, under the usage's name for it.
func positional(field reflect.StructField, usage string) parameter {
	p := parameter{name: strings.ToLower(field.Name), required: field.Tag.Get("required") != ""}
	p.kind, p.list = kindOf(field.Type)
	if p.name == "words" {
		thing := strings.FieldsFunc(strings.ReplaceAll(usage, "[PATH]", ""), func(r rune) bool { return r < 'A' || r > 'Z' })
		p.name, p.list, p.required = strings.ToLower(thing[0]), false, true
	}
	return p
}

func kindOf(t reflect.Type) (kind string, list bool) {
	if list = t.Kind() == reflect.Slice; list || t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	switch t.Kind() {
	case reflect.Bool:
		return "boolean", list
	case reflect.Int, reflect.Uint:
		return "integer", list
	case reflect.Float64:
		return "number", list
	}
	return "string", list
}

// readValues returns a request's values as a query string would hold them.
func readValues(r *http.Request) (url.Values, error) {
	given, err := url.ParseQuery(r.URL.RawQuery)
	if err != nil {
		return nil, serving.Invalid("the query string is malformed: %v", err)
	}
	if r.Method != http.MethodPost {
		return given, nil
	}
	var body map[string]json.RawMessage
	if err := readBody(r, &body); err != nil {
		return nil, err
	}
	for name, raw := range body {
		var values []json.RawMessage
		if json.Unmarshal(raw, &values) != nil {
			values = []json.RawMessage{raw}
		}
		for _, value := range values {
			text := string(value)
			if strings.ContainsAny(text[:1], "{[n") {
				return nil, serving.Invalid("%q must be text, a number, true or false, or a list of those", name)
			}
			_ = json.Unmarshal(value, &text) // other values than strings stay as they are written
			given.Add(name, text)
		}
	}
	return given, nil
}

// commandLine joins each flag to its value and puts the arguments after "--", so that no value is read as a flag.
func (ps parameters) commandLine(p project.Project, given url.Values) ([]string, error) {
	if err := ps.refuseUnknown(given); err != nil {
		return nil, err
	}
	flags, words, skipped := []string{}, []string{"--"}, 0
	for _, parameter := range ps {
		values := given[parameter.name]
		if err := parameter.check(p, values); err != nil {
			return nil, err
		}
		switch {
		case parameter.flag != "":
			flags = append(flags, parameter.spell(values)...)
		case len(values) == 0:
			skipped++
		default:
			words, skipped = slices.Concat(words, make([]string, skipped), values), 0
		}
	}
	return append(flags, words...), nil
}

func (ps parameters) refuseUnknown(given url.Values) error {
	var names []string
	for _, p := range ps {
		names = append(names, p.name)
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if !slices.Contains(names, name) {
			return serving.Invalid("%q is not a parameter; this route takes %s", name, cmp.Or(strings.Join(names, ", "), "none"))
		}
	}
	return nil
}

func (p parameter) check(within project.Project, values []string) error {
	switch {
	case p.required && len(values) == 0:
		return serving.Invalid("%q is required", p.name)
	case !p.list && len(values) > 1:
		return serving.Invalid("%q takes one value", p.name)
	}
	for _, value := range values {
		if _, err := p.parse(value); err != nil {
			return serving.Invalid("%q must be of type %s, and %q is not", p.name, p.kind, value)
		}
		if err := checkValue(within, p.name, value); err != nil {
			return err
		}
	}
	return nil
}

func (p parameter) parse(value string) (any, error) {
	switch p.kind {
	case "boolean":
		return strconv.ParseBool(cmp.Or(value, "true")) // as in "?explain"
	case "integer":
		return strconv.Atoi(value)
	case "number":
		var number float64
		err := json.Unmarshal([]byte(value), &number) // which, unlike ParseFloat, refuses NaN
		return number, err
	}
	return value, nil
}

func (p parameter) spell(values []string) (flags []string) {
	for _, value := range values {
		switch parsed, _ := p.parse(value); {
		case parsed == true:
			flags = append(flags, p.flag)
		case parsed == false:
		case strings.HasPrefix(value, `"`): // the parser takes quotes off
			flags = append(flags, p.flag+"="+strconv.Quote(value))
		default:
			flags = append(flags, p.flag+"="+value)
		}
	}
	return flags
}
