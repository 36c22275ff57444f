package segment

import (
	"cmp"
	"encoding/binary"
	"iter"
	"math"
	"slices"
	"sort"
	"strings"

	"neuralmind/nm-index/internal/pack"
)

const (
	keysPerGroup = 16
	// slabSize is how many small things are allocated at once, which spares the collector most of its work.
	slabSize = 256
)

type keyGroup struct{ Keys, Postings uint32 }

// postingList collects one key's postings. Rows must be added in ascending order.
type postingList struct {
	previous, row, count uint32
	// number is the key's place among the segment's keys, once they are encoded.
	number int32
	data   []byte
	key    string
	// inNames is the same term's list in [FieldName], once that was needed.
	inNames *postingList
}

func (l *postingList) add(row, count uint32) {
	if row != l.row {
		l.settle()
	}
	l.row, l.count = row, l.count+count
}

func (l *postingList) settle() {
	gap := int(l.row-l.previous) * 2
	switch l.count {
	case 0:
		return
	case 1:
		l.data = appendInt(l.data, gap)
	default:
		l.data = appendInt(appendInt(l.data, gap+1), int(l.count))
	}
	l.previous, l.count = l.row, 0
}

// keyWriter collects the postings of every key.
type keyWriter struct {
	lists   map[string]*postingList
	scratch []byte
	// spare and spelt are the slabs that lists and their keys come from.
	spare []postingList
	spelt strings.Builder
}

func (w *keyWriter) list(field Field, key string) *postingList {
	w.scratch = append(append(w.scratch[:0], field...), key...)
	if list := w.lists[string(w.scratch)]; list != nil {
		return list
	}
	if w.spelt.Cap()-w.spelt.Len() < len(w.scratch) {
		w.spelt = strings.Builder{}
		w.spelt.Grow(16*slabSize + len(w.scratch))
	}
	w.spelt.Write(w.scratch)
	return w.create(w.spelt.String()[w.spelt.Len()-len(w.scratch):])
}

// get is list for a key that starts with its field.
func (w *keyWriter) get(key string) *postingList {
	if list := w.lists[key]; list != nil {
		return list
	}
	return w.create(key)
}

func (w *keyWriter) create(key string) *postingList {
	if len(w.spare) == 0 {
		w.spare = make([]postingList, slabSize)
	}
	list := &w.spare[0]
	list.key, w.lists[key], w.spare = key, list, w.spare[1:]
	return list
}

// sortedList has eight bytes of its key at hand, which spares following pointers in comparisons.
type sortedList struct {
	word uint64
	*postingList
}

// sorted settles the lists and returns those that have postings, by key.
func (w *keyWriter) sorted() (lists []sortedList, bytes int) {
	lists = make([]sortedList, 0, len(w.lists))
	for _, list := range w.lists {
		if list.settle(); len(list.data) > 0 {
			lists, bytes = append(lists, sortedList{postingList: list}), bytes+len(list.data)
		}
	}
	sortFrom(lists, 0)
	return lists, bytes
}

// sortFrom sorts lists whose keys agree before an offset, eight bytes at a time.
func sortFrom(lists []sortedList, offset int) {
	longest := 0
	for i, list := range lists {
		var word [8]byte
		copy(word[:], list.key[min(offset, len(list.key)):])
		lists[i].word, longest = binary.BigEndian.Uint64(word[:]), max(longest, len(list.key))
	}
	if longest <= offset { // they differ only in how many zero bytes they end with
		slices.SortFunc(lists, func(a, b sortedList) int { return len(a.key) - len(b.key) })
		return
	}
	slices.SortFunc(lists, func(a, b sortedList) int { return cmp.Compare(a.word, b.word) })
	for same := 0; len(lists) > 0; lists = lists[same:] {
		for same = 1; same < len(lists) && lists[same].word == lists[0].word; {
			same++
		}
		if same > 1 {
			sortFrom(lists[:same], offset+8)
		}
	}
}

func (w *keyWriter) encode() (keys []byte, groups []keyGroup, postings []byte) {
	lists, size := w.sorted()
	postings = make([]byte, 0, size)
	for group := range slices.Chunk(lists, keysPerGroup) {
		groups = append(groups, keyGroup{uint32(len(keys)), uint32(len(postings))})
		previous := ""
		for i, list := range group {
			list.number = int32((len(groups)-1)*keysPerGroup + i)
			keys = appendInt(appendAfter(keys, previous, list.key), len(list.data))
			postings, previous = append(postings, list.data...), list.key
		}
	}
	return keys, append(groups, keyGroup{uint32(len(keys)), uint32(len(postings))}), postings
}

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
