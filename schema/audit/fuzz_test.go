package audit

import (
	"bytes"
	"testing"

	"neuralmind/schema/record"
)

func FuzzOnlyTheLogThatWasWrittenVerifies(f *testing.F) {
	var written []byte
	head := origin
	for range 2 {
		line, hash, err := seal(record.AuditEntry{Format: format, Seq: head.seq + 1, Previous: head.hash})
		if err != nil {
			f.Fatal(err)
		}
		written, head = append(append(written, line...), '\n'), link{head.seq + 1, hash}
	}
	f.Add(written)
	f.Add(written[:len(written)/2])
	f.Add(bytes.Replace(written, []byte(`"seq":2`), []byte(`"seq":3`), 1))
	f.Fuzz(func(t *testing.T, data []byte) {
		s := Snapshot{Files: []string{currentName}, newest: data, head: &head}
		check, err := s.Verify()
		holdsAll := true
		for line := range bytes.Lines(written) {
			holdsAll = holdsAll && bytes.Contains(data, bytes.TrimSpace(line))
		}
		if err != nil || check.OK && !holdsAll || !check.OK && (check.Reason == "" || bytes.Equal(data, written)) {
			t.Errorf("got %+v, %v", check, err)
		}
	})
}
