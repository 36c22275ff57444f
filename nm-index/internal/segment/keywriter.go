package segment

import (
	"cmp"
	"encoding/binary"
	"slices"
	"strings"
)

// slabSize is how many small things are allocated at once, which spares the collector most of its work.
const slabSize = 256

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
