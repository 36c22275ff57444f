package mcpserver

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"
)

// several is declared as one text, which keeps the list of tools short. A client may send a list of them, or a switch.
type several string

// separator joins the values of a list. No path or name holds it.
const separator = "\x00"

func (s *several) UnmarshalJSON(data []byte) error {
	var list []string
	var on bool
	switch {
	case json.Unmarshal(data, &list) == nil:
		*s = several(strings.Join(list, separator))
	case json.Unmarshal(data, &on) == nil:
		*s = several(strconv.FormatBool(on))
	default:
		return json.Unmarshal(data, (*string)(s))
	}
	return nil
}

func (s several) as(flag string) (flags []string) {
	for value := range strings.SplitSeq(string(s), separator) {
		if value != "" {
			flags = append(flags, flag+"="+value)
		}
	}
	return flags
}

type places struct {
	Path several `json:"path,omitempty" jsonschema:"Folder or glob"`
	Lang several `json:"lang,omitempty"`
}

func (p places) flags() []string { return slices.Concat(p.Path.as("--path"), p.Lang.as("--lang")) }

type filters struct {
	places
	Changed several `json:"changed,omitempty" jsonschema:"Since this git ref"`
}

func (f filters) flags() []string { return append(f.places.flags(), f.Changed.as("--changed")...) }

// reach is where a question is asked.
type reach struct {
	filters
	Projects several `json:"projects,omitempty" jsonschema:"Several: a,b or * for all"`
}

func (r reach) flags() []string {
	if r.Projects == "*" {
		return append(r.filters.flags(), "--all-projects")
	}
	return append(r.filters.flags(), r.Projects.as("--projects")...)
}

// words are the command's arguments, which name the call's project unless several are asked.
func (r reach) words(c *call, question string) []string {
	if r.Projects != "" {
		return []string{question}
	}
	return []string{c.project.Root, question}
}
