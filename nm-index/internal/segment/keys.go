package segment

import (
	"iter"
	"math"
	"sort"
	"strings"

	"neuralmind/nm-index/internal/pack"
)

const keysPerGroup = 16

type keyGroup struct{ Keys, Postings uint32 }

// Postings are the rows that one key points at.
type Postings struct {
	file         *pack.File
	offset, size int
	// row is the one that the first gap counts from.
	row uint32
}

// All yields each row with its count, in ascending order.
func (p Postings) All() iter.Seq2[uint32, int] {
	return func(yield func(uint32, int) bool) {
		rest := p
		rest.Take(0, math.MaxUint32)(yield)
	}
}

// Take yields the rows from first up to end, and drops all those before end
// from p, so that ascending ranges cost one reading together.
func (p *Postings) Take(first, end uint32) iter.Seq2[uint32, int] {
	return func(yield func(uint32, int) bool) {
		if p.size == 0 {
			return
		}
		data, row, at := p.file.Range(sectionPostings, p.offset, p.size), p.row, 0
		for more := true; more && at < len(data); {
			gap, count, next := int(data[at]), 1, at+1
			if gap&0x81 != 0 { // most postings are one small gap
				gap, count, next = longPosting(data, at)
			}
			if row+uint32(gap>>1) >= end {
				break
			}
			row, at = row+uint32(gap>>1), next
			more = row < first || yield(row, count)
		}
		p.offset, p.size, p.row = p.offset+at, p.size-at, row
	}
}

func longPosting(data []byte, at int) (gap, count, next int) {
	rest := cursor(data[at:])
	if gap, count = rest.int(), 1; gap%2 == 1 {
		count = rest.int()
	}
	return gap, count, len(data) - len(rest)
}

// Lookup returns a key's postings, which are empty if the segment lacks the key.
func (s *Segment) Lookup(field Field, key string) Postings {
	for found, postings := range s.WithPrefix(field, key) {
		if found == key {
			return postings
		}
		break
	}
	return Postings{}
}

func (s *Segment) keyGroup(i int) cursor {
	groups := table(s, &s.groups, sectionKeyGroups)
	if i < 0 || i+1 >= len(groups) {
		pack.Fail("a key is missing")
	}
	return s.file.Range(sectionKeys, int(groups[i].Keys), int(groups[i+1].Keys-groups[i].Keys))
}

// key returns the key with the given number, field included.
func (s *Segment) key(number int) string {
	data, key := s.keyGroup(number/keysPerGroup), make([]byte, 0, 256)
	for range uint(number)%keysPerGroup + 1 {
		key = key[:data.shared(len(key))]
		key = append(key, data.bytes()...)
		data.int()
	}
	return string(key)
}

// WithPrefix yields, in order, the keys of a field that start with prefix.
func (s *Segment) WithPrefix(field Field, prefix string) iter.Seq2[string, Postings] {
	prefix = string(field) + prefix
	return func(yield func(string, Postings) bool) {
		groups := table(s, &s.groups, sectionKeyGroups)
		past := sort.Search(len(groups)-1, func(i int) bool {
			data := s.keyGroup(i)
			return data.after("") > prefix
		})
		for i := max(past-1, 0); i < len(groups)-1; i++ {
			key, offset := "", int(groups[i].Postings)
			for data := s.keyGroup(i); len(data) > 0; {
				key = data.after(key)
				postings := Postings{file: s.file, offset: offset, size: data.int()}
				offset += postings.size
				if key >= prefix && (!strings.HasPrefix(key, prefix) || !yield(key[len(field):], postings)) {
					return
				}
			}
		}
	}
}
