package sharing

import (
	"cmp"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/schema/record"
)

func describeCounts(synapses, transitions int) string {
	return command.Plural(synapses, "synapse") + " and " + command.Plural(transitions, "transition")
}

func describeMerge(m record.Merged) string {
	text := describeCounts(m.Synapses, m.Transitions)
	if m.Namespace != "" {
		text += " into " + m.Namespace
	}
	return text + remarks(
		remark{m.Unresolved, "naming what this checkout lacks"},
		remark{m.Pending, `waiting in "neuralmind memory review-list"`},
		remark{m.Retracted, "retracted"},
		remark{m.LeftOut, "left out as private or over the limit"},
	)
}

// remark is a count that is worth telling unless it is 0.
type remark struct {
	count int
	what  string
}

func remarks(all ...remark) string {
	var told []string
	for _, r := range all {
		if r.count > 0 {
			told = append(told, command.Count(r.count)+" "+r.what)
		}
	}
	if len(told) == 0 {
		return ""
	}
	return " (" + strings.Join(told, "; ") + ")"
}

func describeLeftOut(left record.LeftOut) string {
	return remarks(
		remark{left.BelowThreshold, "left out as below the threshold"},
		remark{left.Retracted, "left out as retracted"},
		remark{left.Private, "left out as ignored or outside the project"},
		remark{left.OverLimit, "left out as over the limit"},
	)
}

// describeEdge names files by their paths and symbols by their ids. The commands take either.
func describeEdge(e record.SharedEdge) string {
	name := func(id, path string) string {
		if strings.Contains(id, "__") {
			return id
		}
		return cmp.Or(path, id)
	}
	return name(e.Source, e.SourcePath) + " <-> " + name(e.Target, e.TargetPath)
}
