package pipeline

import (
	"slices"
	"strings"
	"testing"
)

func TestLastWordsHoldTheCause(t *testing.T) {
	chatter := strings.Repeat("warning\n", 1000)
	for cause, said := range map[string]string{
		"out of paper": chatter + "out of paper\n",
		"SIGSEGV":      chatter + "SIGSEGV: segmentation violation" + strings.Repeat("\n\ngoroutine 7 [running]:\nmain.main()", 500),
	} {
		for _, size := range []int{7, len(said)} {
			var kept tail
			for part := range slices.Chunk([]byte(said), size) {
				_, _ = kept.Write(part)
			}
			if !strings.Contains(string(kept), cause) || len(kept) > maxLastWords {
				t.Errorf("in writes of %d, %q is not in these %d bytes: %s", size, cause, len(kept), kept)
			}
		}
	}
}
