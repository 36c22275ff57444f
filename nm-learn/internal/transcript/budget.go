package transcript

import (
	"slices"
	"strings"

	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

const (
	// bytesPerToken is on the safe side for code and logs.
	bytesPerToken = 3
	// What a passage's heading and a line's number take, in bytes.
	headingSize, numberSize = 90, 8
	// minBudget has room for any passage that a search quotes.
	minBudget = 500
)

type budget struct {
	Budget int `long:"budget" default:"2000" value-name:"TOKENS" description:"About the most to produce"`
}

// room is the bytes that are left.
type room int

func (b budget) room() (room, error) {
	if b.Budget < minBudget {
		return 0, cli.Usagef("--budget must be %d or more", minBudget)
	}
	return room(min(b.Budget, 1<<28) * bytesPerToken), nil
}

func (r *room) spend(bytes int) bool {
	if bytes > int(*r) {
		return false
	}
	*r -= room(bytes)
	return true
}

func (r *room) take(p record.Passage) bool {
	return r.spend(headingSize + len(p.Text) + numberSize*(1+strings.Count(p.Text, "\n")))
}

// page is a part of a list of results.
type page struct {
	budget
	Skip int `long:"skip" value-name:"N" description:"Pass over this many results"`
}

func (p page) room() (room, error) {
	if p.Skip < 0 {
		return 0, cli.Usagef("--skip must be 0 or more")
	}
	return p.budget.room()
}

type roles struct {
	Roles []record.TurnRole `long:"role" choices:"user assistant summary call result error" value-name:"ROLE" description:"Only turns of this role; may be repeated"`
}

func (r roles) allow(turn record.Turn) bool {
	return len(r.Roles) == 0 || slices.Contains(r.Roles, turn.Role)
}
