package audit

import (
	"fmt"

	"neuralmind/schema/record"
)

// Verify walks the chain, and names the first entry that does not hold.
func (s *Snapshot) Verify() (record.AuditCheck, error) {
	w := walk{last: origin, head: s.head, fromStart: true}
	for _, file := range s.Files {
		lines, err := s.Lines(file)
		if err != nil {
			return record.AuditCheck{}, err
		}
		for _, line := range lines {
			if line.Entry.Format > format && isSealed(line.Raw) {
				return record.AuditCheck{}, fmt.Errorf("%s has entries of format %d; verify it with a newer release", file, line.Entry.Format)
			}
			w.step(line)
		}
	}
	if w.Problem == "" {
		w.finish(s)
	}
	w.OK, w.ArchiveChecked = w.Problem == "", w.ContinuesFrom != "" && w.fromStart
	if !w.fromStart {
		w.Pruned = min(w.absent, w.prunedThrough)
		w.Missing = w.absent - w.Pruned
	}
	if w.last != origin {
		w.Head = w.last.hash
	}
	return w.AuditCheck, nil
}

type walk struct {
	record.AuditCheck
	head *link
	// last and lastLine are the newest entry that holds.
	last      link
	lastLine  Line
	fromStart bool
	// absent counts the entries before the first, and prunedThrough is the last that the log owns to have deleted.
	absent, prunedThrough int
}

func (w *walk) fail(problem string, entry int, at Line, why string) {
	w.Problem, w.Entry, w.File, w.Line = problem, entry, at.File, at.Number
	w.Reason = fmt.Sprintf("entry %d was %s: %s", entry, problem, why)
}

func (w *walk) step(line Line) {
	if line.unfinished {
		w.Unfinished = true
		return
	}
	w.Total++
	switch {
	case w.Problem == "":
		w.follow(line)
	case w.Problem == record.EntryRemoved && line.Entry.Seq == w.Entry:
		w.fail(record.EntryReordered, w.Entry, Line{File: w.File, Number: w.Line}, fmt.Sprintf("it belongs here, and is at line %d", line.Number))
	}
}

func (w *walk) follow(line Line) {
	e := line.Entry
	rotated := e.Category == ownCategory && e.Action == actionRotate
	if rotated && w.Total == 1 && e.Seq > 1 { // the archives before it were taken away
		w.last, w.fromStart, w.absent = link{e.Seq - 1, e.Previous}, false, e.Seq-1
	}
	switch due := w.last.seq + 1; {
	case e.Seq == 0:
		w.fail(record.EntryAltered, due, line, "the line is not an entry")
	case !isSealed(line.Raw):
		w.fail(record.EntryAltered, due, line, "it does not match its hash")
	case e.Seq > due:
		w.fail(record.EntryRemoved, due, line, fmt.Sprint("the next is entry ", e.Seq))
	case e.Seq < due:
		w.fail(record.EntryReordered, e.Seq, line, fmt.Sprint("it comes again after entry ", w.last.seq))
	case e.Previous != w.last.hash && due == 1:
		w.fail(record.EntryAltered, due, line, "it does not start a chain")
	case e.Previous != w.last.hash:
		w.fail(record.EntryAltered, w.last.seq, w.lastLine, "the next entry knows it by another hash, so one of the two was rewritten")
	case w.head != nil && e.Seq == w.head.seq && e.Hash != w.head.hash:
		w.fail(record.EntryAltered, due, line, "the head knows it by another hash")
	default:
		w.last, w.lastLine = link{e.Seq, e.Hash}, line
		if rotated {
			w.ContinuesFrom = archiveName(e.Seq - 1)
		}
		if through, ok := e.Details[prunedKey].(float64); ok && e.Category == ownCategory && e.Action == actionPrune {
			w.prunedThrough = int(through)
		}
	}
}

// finish compares the chain's end with the head, which a writer that died may have left behind.
func (w *walk) finish(s *Snapshot) {
	switch {
	case s.headLost && w.Total > 0:
		w.Problem, w.Reason = record.EntryRemoved, "the log's head was removed, so entries may have been cut from the end"
	case s.head != nil && s.head.seq > w.last.seq:
		end := Line{File: s.Files[len(s.Files)-1], Number: 1}
		if end.File == w.lastLine.File {
			end.Number += w.lastLine.Number
		}
		w.fail(record.EntryRemoved, w.last.seq+1, end, fmt.Sprint("the log ends before it, and once reached entry ", s.head.seq))
	}
}
