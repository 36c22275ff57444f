package note

import (
	"regexp"
	"strings"
	"sync"
	"time"
)

const (
	// pause is the longest time between two notes of one sitting.
	pause = 30 * time.Minute
	// A turn is about what the turns this far around it are about.
	turnsBefore, turnsAfter = 4, 3
	// labelWithin is how far into a note its speaker is looked for, which leaves room for a date.
	labelWithin = 80
)

// dialogues gives each note, by number, the number of the first turn of its dialogue, or zero.
//
// A turn leans on its neighbours: "In May" answers the note before it. A lesson
// does not, so a run of notes is a dialogue only if they come from one sitting,
// their speakers take turns, and one of them asks something.
type dialogues []int32

func (all table) dialogues() dialogues {
	talk := make(dialogues, all.len())
	for first, end := 0, 0; first < len(talk); first = end {
		asks, alternates := all.of(first).has(asking), false
		for end = first + 1; end < len(talk) && replies(all.of(end), all.of(end-1)); end++ {
			asks = asks || all.of(end).has(asking)
			alternates = alternates || end-first >= 2 && all.of(end).speaker() == all.of(end-2).speaker()
		}
		for number := first; number < end && asks && alternates; number++ {
			talk[number] = int32(first)
		}
	}
	return talk
}

func replies(t, previous traits) bool {
	speaker, before := t.speaker(), previous.speaker()
	return speaker != 0 && before != 0 && speaker != before && t.source() == previous.source() &&
		(time.Duration(t.minute()-previous.minute())*time.Minute).Abs() <= pause
}

func (d dialogues) together(number, other int) bool {
	return d[number] != 0 && other >= 0 && other < len(d) && d[other] == d[number]
}

// share raises a note's score for one term, and those of the turns around it by a part of that.
func (d dialogues) share(scores []float32, number int, score float32, asks bool) {
	if scores[number] = max(scores[number], score); d[number] == 0 {
		return
	}
	parts := [...]float32{0.4, 0.4, 1, 0.5, 0.6}
	if asks {
		parts[3] = 1 // the next turn is the answer
	}
	for i, part := range parts {
		if other := number + i - len(parts)/2; d.together(number, other) {
			scores[other] = max(scores[other], part*score)
		}
	}
}

var label = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(\pL+)(?: ?[(\[][^)\]]*[)\]])?(?:: | said\b)`)
})

// speakerOf finds "Ada" in "Ada: hello", "[8 May] Ada: hello" and "Ada (8 May) said hello".
func speakerOf(text string) uint16 {
	opening := text[:min(len(text), labelWithin)]
	if !strings.Contains(opening, ": ") && !strings.Contains(opening, " said") {
		return 0
	}
	if found := label().FindStringSubmatch(opening); found != nil {
		return speakerHash(found[1])
	}
	return 0
}

func speakerHash(name string) uint16 { return max(1, uint16(hash(strings.ToLower(name))>>48)) }
