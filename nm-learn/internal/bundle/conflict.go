package bundle

import (
	"fmt"
	"strings"
)

// Conflict is a bundle that holds git's conflict markers.
type Conflict struct {
	line         int
	ours, theirs strings.Builder
}

func (c *Conflict) Error() string {
	return fmt.Sprintf("line %d starts a git conflict that is not resolved", c.line)
}

// Resolve returns the merge of both sides, or false if either is no bundle.
func (c *Conflict) Resolve() (*Bundle, bool) {
	ours, oursErr := parse(c.ours.String())
	theirs, theirsErr := parse(c.theirs.String())
	if oursErr != nil || theirsErr != nil {
		return nil, false
	}
	ours.Merge(theirs)
	return ours, true
}

// findConflict splits text into the two sides, or returns nil if it has no markers.
func findConflict(text string) *Conflict {
	if !strings.Contains(text, "<<<<<<<") {
		return nil
	}
	c, number, inOurs, inTheirs := new(Conflict), 0, true, true
	for line := range strings.Lines(text) {
		number++
		switch line[:min(len(line), len("<<<<<<<"))] {
		case "<<<<<<<":
			if inOurs, inTheirs = true, false; c.line == 0 {
				c.line = number
			}
		case "|||||||":
			inOurs, inTheirs = false, false
		case "=======":
			inOurs, inTheirs = false, true
		case ">>>>>>>":
			inOurs, inTheirs = true, true
		default:
			if inOurs {
				c.ours.WriteString(line)
			}
			if inTheirs {
				c.theirs.WriteString(line)
			}
		}
	}
	if c.line == 0 {
		return nil
	}
	return c
}
