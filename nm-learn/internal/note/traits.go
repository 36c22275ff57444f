package note

import (
	"encoding/binary"
	"math"
	"slices"
	"strings"
	"time"

	"neuralmind/schema/record"
)

// traits is what ranking needs to know of a note without reading it:
//
//	0     flags
//	1     kind<<4 | status, as places in their lists
//	2-3   length in terms
//	4-7   minute of creation
//	8-9   hash of the source
//	10-11 hash of the speaker, or zero
//	12-15 hash of the category
//	16-19 digest of the text
type traits []byte

const traitsSize = 20

type flag byte

const (
	present flag = 1 << iota
	embedded
	// asking marks a speaker's question, which the next note may answer.
	asking
	// timed marks a speaker's saying when, as in "last week".
	timed
)

func (t traits) describe(r row, length int) {
	speaker := speakerOf(r.Text)
	t[0] = t[0]&byte(embedded) | byte(present)
	if speaker != 0 && strings.Contains(r.Text, "?") {
		t[0] |= byte(asking)
	}
	if speaker != 0 && tellsTime(r.Text) {
		t[0] |= byte(timed)
	}
	t[1] = byte(slices.Index(kinds, r.Kind)<<4 | slices.Index(statuses, r.Status))
	binary.LittleEndian.PutUint16(t[2:], uint16(min(length, math.MaxUint16)))
	binary.LittleEndian.PutUint32(t[4:], uint32(r.created.Unix()/60))
	binary.LittleEndian.PutUint16(t[8:], uint16(hash(r.Source)>>48))
	binary.LittleEndian.PutUint16(t[10:], speaker)
	binary.LittleEndian.PutUint32(t[12:], categoryHash(r.Category))
	binary.LittleEndian.PutUint32(t[16:], digest(r.Text))
}

func categoryHash(category string) uint32 { return uint32(hash(strings.ToUpper(category))) }

func (t traits) has(f flag) bool    { return t[0]&byte(f) != 0 }
func (t traits) length() float64    { return float64(binary.LittleEndian.Uint16(t[2:])) }
func (t traits) minute() int64      { return int64(binary.LittleEndian.Uint32(t[4:])) }
func (t traits) created() time.Time { return time.Unix(60*t.minute(), 0) }
func (t traits) source() uint16     { return binary.LittleEndian.Uint16(t[8:]) }
func (t traits) speaker() uint16    { return binary.LittleEndian.Uint16(t[10:]) }
func (t traits) category() uint32   { return binary.LittleEndian.Uint32(t[12:]) }
func (t traits) digest() uint32     { return binary.LittleEndian.Uint32(t[16:]) }

// table is the traits of all notes, by number.
type table []byte

func (s Store) table() (all table, err error) {
	if current, err := s.current(); err != nil {
		return nil, err
	} else if !current {
		var some bool
		if err := s.tx.QueryRow("SELECT EXISTS (SELECT 1 FROM notes)").Scan(&some); err != nil || !some {
			return nil, err
		}
		if err := s.edit(func(*editor) error { return nil }); err != nil {
			return nil, err
		}
	}
	var size int
	if err := s.tx.QueryRow("SELECT coalesce(max(block * ? + length(traits)), 0) FROM note_blocks", blockSize*traitsSize).Scan(&size); err != nil {
		return nil, err
	}
	all = make(table, size)
	return all, s.eachBlock("traits", func(first int, blob []byte) { copy(all[first*traitsSize:], blob) })
}

func (all table) len() int             { return len(all) / traitsSize }
func (all table) of(number int) traits { return traits(all[number*traitsSize:][:traitsSize]) }

// allowed marks the notes that pass a filter.
func (all table) allowed(f Filter) []bool {
	var states [256]bool
	for k, kind := range kinds {
		for s, status := range statuses {
			states[k<<4|s] = slices.Contains(orAll(f.Kinds, kinds), kind) && slices.Contains(orAll(f.Statuses, statuses), status)
		}
	}
	category, allowed := categoryHash(f.Category), make([]bool, all.len())
	for number := range allowed {
		t := all.of(number)
		allowed[number] = t.has(present) && states[t[1]] && (f.Category == "" || t.category() == category)
	}
	return allowed
}

// census counts the notes, and those that have a vector.
func (all table) census() (c record.Notes) {
	for number := range all.len() {
		if t := all.of(number); t.has(present) {
			c.Total++
			if t.has(embedded) {
				c.Embedded++
			}
		}
	}
	return c
}

// lengths returns how many notes there are, and their mean length.
func (all table) lengths() (notes, mean float64) {
	for number := range all.len() {
		if t := all.of(number); t.has(present) {
			notes, mean = notes+1, mean+t.length()
		}
	}
	return notes, max(1, mean/max(1, notes))
}

func (all table) withDigest(digest uint32) (numbers []int) {
	for number := range all.len() {
		if all.of(number).digest() == digest {
			numbers = append(numbers, number)
		}
	}
	return numbers
}
