// Package fix tells, without a model, when a command that worked is the remedy
// for one that failed. It would rather miss a remedy than invent one.
package fix

import (
	"fmt"
	"slices"
	"strings"

	"neuralmind/schema/record"
)

// maxCommand is the longest command line that is worth repeating, in bytes.
const maxCommand = 200

// Fix is a failure and what got past it.
type Fix struct {
	Failure record.Event
	// Steps are the command lines that worked, in order.
	Steps []string
}

// Find looks at one conversation's commands and edits, oldest first, for a failure that the last of them put right.
func Find(events []record.Event) (Fix, bool) {
	last := events[len(events)-1]
	if !mayMend(last) {
		return Fix{}, false
	}
	worked, steps := parse(last.Text), []string{last.Text}
	for _, event := range slices.Backward(events[:len(events)-1]) {
		earlier := parse(event.Text)
		same := slices.EqualFunc(earlier.calls, worked.calls, call.equal)
		switch {
		case event.Kind != record.EventCommand || len(earlier.calls) == 0 || len(event.Text) > maxCommand:
			return Fix{}, false // an edit, or what may have been one, explains it as well
		case earlier.onlyLooks():
		case event.ExitCode == 0:
			if same || !all(earlier.calls, call.prepares) {
				return Fix{}, false
			}
			steps = slices.Insert(steps, 0, event.Text)
		case same && len(steps) > 1, !same && mends(earlier.calls, worked.calls, event.Error):
			return Fix{event, steps}, len(complaint(event.Error)) > 0
		case same:
			return Fix{}, false // it was only tried again
		}
	}
	return Fix{}, false
}

// mayMend reports whether an event is a command that did some work, and surely did it well.
func mayMend(e record.Event) bool {
	if e.Kind != record.EventCommand || e.ExitCode != 0 || len(e.Text) > maxCommand {
		return false
	}
	l := parse(e.Text)
	return l.vouched && !l.onlyLooks()
}

func (f Fix) remedy() string { return "`" + strings.Join(f.Steps, "` and then `") + "` worked" }

// Text words the fix as a lesson.
func (f Fix) Text() string {
	const maxSaid = 160
	said := complaint(f.Failure.Error)
	return fmt.Sprintf("When `%s` failed, %s. The error: %.*s", f.Failure.Text, f.remedy(), maxSaid, said[len(said)-1])
}
