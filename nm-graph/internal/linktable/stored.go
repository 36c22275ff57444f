package linktable

import (
	"io"
	"slices"

	"neuralmind/nm-graph/internal/facts"
)

// storedPostings are [postings] that are read a run at a time. The zero value is empty.
type storedPostings struct {
	*io.SectionReader
	// head is the count and the runs, once they are read.
	head postings
}

func (s *storedPostings) read(start, end int) (postings, error) {
	if start == end {
		return nil, nil
	}
	if start > end || int64(end) > s.Size() {
		return nil, errDamaged
	}
	data := make([]byte, end-start)
	if n, _ := s.ReadAt(data, int64(start)); n < len(data) {
		return nil, errDamaged
	}
	return data, nil
}

func (s *storedPostings) readHead() error {
	if s.head != nil || s.SectionReader == nil {
		return nil
	}
	count, err := s.read(0, 4)
	if err == nil {
		s.head, err = s.read(0, 4+int(order.Uint32(count))*runSize)
	}
	return err
}

func (s *storedPostings) search(key facts.Key) ([]int, error) {
	err := s.readHead()
	run := s.head.runOf(fingerprintOf(key))
	if run < 0 {
		return nil, err
	}
	end := int(s.Size())
	if run+1 < s.head.runs() {
		end = s.head.start(run + 1)
	}
	lists, err := s.read(s.head.start(run), end)
	alone := order.AppendUint32(order.AppendUint32(order.AppendUint32(nil, 1), uint32(s.head.first(run))), 0)
	return postings(slices.Concat(alone, []byte(lists))).search(key), err
}
