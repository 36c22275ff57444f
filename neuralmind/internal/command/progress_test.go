package command

import (
	"strings"
	"testing"
	"time"

	"neuralmind/schema/record"
)

func TestALogGetsFewLinesAndNoLongSilence(t *testing.T) {
	const seconds = 600
	var log strings.Builder
	p, silent := newProgress(&log, false), time.Duration(0)
	for done := 1; done <= seconds; done++ {
		before := log.Len()
		p.last = p.last.Add(-time.Second)
		p.Show(record.Progress{Task: record.TaskLinks, Done: done, Total: seconds})
		if silent += time.Second; log.Len() > before {
			silent = 0
		}
		if silent > logLatest {
			t.Fatalf("nothing was shown for %v", silent)
		}
	}
	if lines := strings.Count(log.String(), "\n"); lines > 25 || !strings.HasSuffix(log.String(), "600/600\n") {
		t.Errorf("%d lines:\n%s", lines, &log)
	}
}
