package segment

import (
	"iter"
	"slices"
	"sort"
	"strings"

	"neuralmind/nm-index/internal/pack"
)

const keysPerGroup = 16

type keyGroup struct{ Keys, Postings uint32 }

// postingList collects one key's postings. Rows must be added in ascending order.
type postingList struct {
	key           string
	data          []byte
	previous, row uint32
	count         uint32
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
type keyWriter map[string]*postingList

func (w keyWriter) list(field Field, key string) *postingList {
	list := w[string(field)+key]
	if list == nil {
		list = &postingList{key: string(field) + key}
		w[list.key] = list
	}
	return list
}

func (w keyWriter) encode() (keys []byte, groups []keyGroup, postings []byte) {
	lists := make([]*postingList, 0, len(w))
	for _, list := range w {
		lists = append(lists, list)
	}
	slices.SortFunc(lists, func(a, b *postingList) int { return strings.Compare(a.key, b.key) })
	for group := range slices.Chunk(lists, keysPerGroup) {
		groups = append(groups, keyGroup{uint32(len(keys)), uint32(len(postings))})
		previous := ""
		for _, list := range group {
			list.settle()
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
}

// All yields each row with its count, in ascending order.
func (p Postings) All() iter.Seq2[uint32, int] {
	return func(yield func(uint32, int) bool) {
		if p.size == 0 {
			return
		}
		row := uint32(0)
		for data := cursor(p.file.Range(sectionPostings, p.offset, p.size)); len(data) > 0; {
			gap, count := data.int(), 1
			if gap%2 == 1 {
				count = data.int()
			}
			if row += uint32(gap / 2); !yield(row, count) {
				return
			}
		}
	}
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

// WithPrefix yields, in order, the keys of a field that start with prefix.
func (s *Segment) WithPrefix(field Field, prefix string) iter.Seq2[string, Postings] {
	prefix = string(field) + prefix
	return func(yield func(string, Postings) bool) {
		groups := pack.Table[keyGroup](s.file, sectionKeyGroups)
		open := func(i int) cursor {
			return s.file.Range(sectionKeys, int(groups[i].Keys), int(groups[i+1].Keys-groups[i].Keys))
		}
		past := sort.Search(len(groups)-1, func(i int) bool {
			data := open(i)
			return data.after("") > prefix
		})
		for i := max(past-1, 0); i < len(groups)-1; i++ {
			key, offset := "", int(groups[i].Postings)
			for data := open(i); len(data) > 0; {
				key = data.after(key)
				postings := Postings{s.file, offset, data.int()}
				offset += postings.size
				if key >= prefix && (!strings.HasPrefix(key, prefix) || !yield(key[len(field):], postings)) {
					return
				}
			}
		}
	}
}
