package transcript

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"neuralmind/nm-learn/internal/note"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

type peek struct {
	where
	budget
	roles
	Lines  string `long:"lines" value-name:"FIRST-LAST" description:"The lines to read; without LAST, to the end"`
	Around *int   `long:"around" value-name:"LINE" description:"Read the place around this line, as ID:LINE does"`
	Radius int    `long:"radius" default:"15" value-name:"N" description:"The lines to read on each side of it"`
	Args   struct {
		ID string `positional-arg-name:"ID" required:"yes"`
	} `positional-args:"yes"`
}

func (c *peek) answer(r request) error {
	room, err := c.room()
	if err != nil {
		return err
	}
	name, written, err := c.locate(r)
	if err != nil {
		return err
	}
	return r.with(name, func(k *kept) error {
		if written.ID != "" && c.Lines == "" && c.Around == nil {
			line, err := k.origin(written)
			if c.Around = &line; err != nil {
				return err
			}
		}
		first, last, err := c.span(k, room)
		if err != nil {
			return err
		}
		r.emit(k.Transcript)
		return c.read(r, k, first, last, room)
	})
}

// locate finds the transcript that is meant, and the note that led to it if one did.
func (c *peek) locate(r request) (name string, written record.Note, err error) {
	id := c.Args.ID
	name, missing := r.find(id)
	if exit, ok := errors.AsType[*cli.ExitError](missing); !ok || exit.Code != cli.ExitNotFound {
		return name, written, missing
	}
	if at := strings.LastIndexByte(id, ':'); at > 0 && c.Around == nil {
		if line, err := strconv.Atoi(id[at+1:]); err == nil {
			c.Args.ID, c.Around = id[:at], &line
			return c.locate(r)
		}
	}
	err = note.Read(r.ctx, r.project, func(notes note.Store) (err error) {
		written, err = notes.Get(id)
		return err
	})
	switch {
	case err != nil && !note.Unknown(err):
		return "", written, err
	case written.ID == "":
		return "", written, missing
	case written.Source == "":
		return "", written, cli.Exitf(cli.ExitNotFound, "the %s %s names no session as its source, so it has no transcript", written.Kind, written.ID)
	}
	name, err = r.find(written.Source)
	return name, written, err
}

// origin returns the line that reads most like a note, or else that of the last turn before it was written.
func (k *kept) origin(written record.Note) (line int, err error) {
	ranking := newRanking(written.Title + " " + written.Text)
	if err := ranking.gather(k); err != nil {
		return 0, err
	}
	if matches := ranking.best(); len(matches) > 0 {
		found, err := ranking.quote(k, matches[0])
		return found.Line, err
	}
	created, _ := time.Parse(time.RFC3339, written.Created) // the memory's own
	err = k.turns(1, func(turn record.Turn) bool {
		said, _ := time.Parse(time.RFC3339, turn.Time) // one without a time counts as earlier
		if said.After(created) {
			return false
		}
		line = turn.Line
		return true
	})
	return max(1, line), err
}

// span returns the lines that were asked for.
func (c *peek) span(k *kept, room room) (first, last int, err error) {
	total := k.Transcript.Lines
	switch {
	case c.Around != nil && c.Lines != "":
		return 0, 0, cli.Usagef("give --lines or a line to read around, not both")
	case c.Around != nil && (*c.Around < 1 || *c.Around > total || c.Radius < 0):
		return 0, 0, cli.Usagef("the line must be from 1 to %d, and --radius 0 or more", total)
	case c.Around != nil:
		first, err = k.leadUp(*c.Around, min(c.Radius, total), room/2)
		return first, min(total, *c.Around+min(c.Radius, total)), err
	}
	from, to, ranged := strings.Cut(cmp.Or(c.Lines, "1-"), "-")
	if !ranged {
		to = from
	}
	first, firstErr := strconv.Atoi(from)
	last, lastErr := strconv.Atoi(cmp.Or(to, strconv.Itoa(total)))
	if firstErr != nil || lastErr != nil || first < 1 || first > min(last, total) {
		return 0, 0, cli.Usagef("--lines must be like 20-60 or 20-, and start within the transcript's %d lines", total)
	}
	return first, min(last, total), nil
}

// leadUp returns where to start so that the lines before one fit in the room, and that line is not the one cut.
func (k *kept) leadUp(line, radius int, room room) (first int, err error) {
	first = max(1, line-radius)
	var sizes []int
	err = k.turns(first, func(turn record.Turn) bool {
		for i, text := range split(turn.Text) {
			if number := turn.Line + i; first <= number && number < line {
				sizes = append(sizes, numberSize+len(text))
				if i == 0 {
					sizes[len(sizes)-1] += headingSize
				}
			}
		}
		return turn.Line < line
	})
	for first = line; len(sizes) > 0 && room.spend(sizes[len(sizes)-1]); first-- {
		sizes = sizes[:len(sizes)-1]
	}
	return first, err
}

func (c *peek) read(r request, k *kept, first, last int, room room) error {
	return k.turns(first, func(turn record.Turn) bool {
		if turn.Line > last || !c.allow(turn) {
			return turn.Line <= last
		}
		start, lines := max(first, turn.Line), split(turn.Text)
		lines = lines[start-turn.Line : min(len(lines), last-turn.Line+1)]
		fit := 0
		for headed := room.spend(headingSize); headed && fit < len(lines) && room.spend(numberSize+len(lines[fit])); {
			fit++
		}
		if fit > 0 {
			r.emit(k.passage(turn, start, lines[:fit]))
		}
		if fit < len(lines) {
			r.emit(record.Rest{Left: last - start - fit + 1, Lines: fmt.Sprintf("%d-%d", start+fit, last)})
		}
		return fit == len(lines)
	})
}
