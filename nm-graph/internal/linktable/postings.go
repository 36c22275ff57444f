package linktable

import (
	"encoding/binary"
	"iter"
	"slices"
	"sort"

	"neuralmind/nm-graph/internal/facts"
)

// fingerprint is the top half of a key. Keys that share one only cost a needless look at a file.
type fingerprint uint32

func fingerprintOf(key facts.Key) fingerprint { return fingerprint(key >> 32) }

// fingerprints shortens sorted keys.
func fingerprints(keys []facts.Key) []fingerprint {
	marks := make([]fingerprint, len(keys))
	for i, key := range keys {
		marks[i] = fingerprintOf(key)
	}
	return slices.Compact(marks)
}

// postings finds slots by fingerprint. It is stored as
//
//	count   of the runs (4 bytes)
//	runs    for each: its first fingerprint (4) and where its lists start (4)
//	lists   in order of fingerprint, as varints: the step from the run's previous fingerprint,
//	        then the steps between slots, each doubled, plus one if another follows
type postings []byte

const (
	runSize     = 8
	listsPerRun = 32
)

type posting struct {
	mark fingerprint
	slot uint32
}

// sortedAtOnce is about how many postings are in memory while they are sorted.
const sortedAtOnce = 1 << 20

// inOrder yields the postings of each slot's sorted fingerprints, a range of fingerprints at a time.
func inOrder(entries []*Entry, keysOf func(*Entry) []fingerprint) iter.Seq[[]posting] {
	return func(yield func([]posting) bool) {
		rest, total := make([][]fingerprint, len(entries)), 0
		for slot, entry := range entries {
			rest[slot] = keysOf(entry)
			total += len(rest[slot])
		}
		ranges := uint64(1 + total/sortedAtOnce)
		some := make([]posting, 0, total/int(ranges))
		for i := range ranges {
			end := (i + 1) << 32 / ranges
			for slot, marks := range rest {
				for ; len(marks) > 0 && uint64(marks[0]) < end; marks = marks[1:] {
					some = append(some, posting{marks[0], uint32(slot)})
				}
				rest[slot] = marks
			}
			if !yield(sortedByKey(some)) {
				return
			}
			some = some[:0]
		}
	}
}

func newPostings(entries []*Entry, keysOf func(*Entry) []fingerprint) postings {
	var runs, lists []byte
	var previous fingerprint
	count := 0
	for all := range inOrder(entries, keysOf) {
		for ; len(all) > 0; count++ {
			mark := all[0].mark
			if count%listsPerRun == 0 {
				runs, previous = order.AppendUint32(order.AppendUint32(runs, uint32(mark)), uint32(len(lists))), mark
			}
			lists, previous = binary.AppendUvarint(lists, uint64(mark-previous)), mark
			for slot, more := uint32(0), true; more; slot, all = all[0].slot, all[1:] {
				step := uint64(all[0].slot-slot) << 1
				if more = len(all) > 1 && all[1].mark == mark; more {
					step++
				}
				lists = binary.AppendUvarint(lists, step)
			}
		}
	}
	return slices.Concat(order.AppendUint32(nil, uint32(len(runs)/runSize)), runs, lists)
}

// sortedByKey is a radix sort, which keeps the slots of a fingerprint in order.
func sortedByKey(all []posting) []posting {
	spare := make([]posting, len(all))
	for shift := 0; shift < 32; shift += 8 {
		var starts [256 + 1]int
		for _, p := range all {
			starts[int(byte(p.mark>>shift))+1]++
		}
		for i := range 256 {
			starts[i+1] += starts[i]
		}
		for _, p := range all {
			at := &starts[byte(p.mark>>shift)]
			spare[*at] = p
			*at++
		}
		all, spare = spare, all
	}
	return all
}

// runs counts only those that are there, so that damage leads no read past the end.
func (p postings) runs() int {
	if len(p) < 4 {
		return 0
	}
	return min(int(order.Uint32(p)), (len(p)-4)/runSize)
}

func (p postings) first(run int) fingerprint { return fingerprint(order.Uint32(p[4+run*runSize:])) }

// from yields fingerprints and slots in order, from the start of a run to the end of the last.
func (p postings) from(run int) iter.Seq2[fingerprint, int] {
	return func(yield func(fingerprint, int) bool) {
		if run < 0 || run >= p.runs() {
			return
		}
		lists := p[min(p.start(run), len(p)):]
		next := func() uint64 {
			number, size := binary.Uvarint(lists)
			if size <= 0 { // damage ends the lists
				size = len(lists)
			}
			lists = lists[size:]
			return number
		}
		var mark fingerprint
		for count := 0; len(lists) > 0 && run+count/listsPerRun < p.runs(); count++ {
			if count%listsPerRun == 0 {
				mark = p.first(run + count/listsPerRun)
			}
			mark += fingerprint(next())
			for slot, step := 0, uint64(1); step&1 != 0; {
				step = next()
				if slot += int(step >> 1); !yield(mark, slot) {
					return
				}
			}
		}
	}
}

// runOf returns the only run that can hold a fingerprint, or -1.
func (p postings) runOf(mark fingerprint) int {
	return sort.Search(p.runs(), func(run int) bool { return p.first(run) > mark }) - 1
}

// start is where a run's lists begin.
func (p postings) start(run int) int {
	return 4 + p.runs()*runSize + int(order.Uint32(p[8+run*runSize:]))
}

// search returns the slots posted under a key and, rarely, under a similar one.
func (p postings) search(key facts.Key) (slots []int) {
	wanted := fingerprintOf(key)
	for mark, slot := range p.from(p.runOf(wanted)) {
		if mark > wanted {
			break
		}
		if mark == wanted {
			slots = append(slots, slot)
		}
	}
	return slots
}
