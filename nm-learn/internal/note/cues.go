package note

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"neuralmind/schema/words"
)

// cues is what a question says beside its subject.
type cues struct {
	// speakers are its words, as [traits] would hold them if they were names.
	speakers []uint16
	period   period
	asksWhen bool
}

func readCues(question string) (c cues) {
	parts := slices.Collect(words.Identifiers(question))
	for _, part := range parts {
		c.speakers = append(c.speakers, speakerHash(part))
	}
	lower := strings.ToLower(strings.TrimSpace(question))
	c.period, c.asksWhen = periodIn(parts), strings.HasPrefix(lower, "when ") || strings.HasPrefix(lower, "how long ")
	return c
}

// period is a day or a month. A year of zero is any year, and a month of zero is no period.
type period struct{ year, month, day int }

// lateness is how many days after something happened it may still be written down.
const lateness = 7

func (p period) holds(created time.Time) bool {
	for ago := -1; ago <= lateness && p.month != 0; ago++ {
		year, month, day := created.UTC().AddDate(0, 0, -ago).Date()
		if int(month) == p.month && (p.year == 0 || p.year == year) && (p.day == 0 || p.day == day) {
			return true
		}
	}
	return false
}

// periodIn finds "2025-03-08", "8 March 2025", "March 8th", "March 2025" or "in March".
func periodIn(parts []string) period {
	number := func(i, least, most int) int {
		if i >= 0 && i < len(parts) {
			if n, _ := strconv.Atoi(strings.TrimRight(parts[i], "stndrh")); n >= least && n <= most {
				return n
			}
		}
		return 0
	}
	year := func(i int) int { return number(i, 1970, 2200) }
	day := func(i int) int { return number(i, 1, 31) }
	for i, part := range parts {
		if p := (period{year(i), number(i+1, 1, 12), day(i + 2)}); p.year != 0 && p.month != 0 && p.day != 0 {
			return p
		}
		named, err := time.Parse("January", part)
		if err != nil {
			continue
		}
		p := period{max(year(i+1), year(i+2)), int(named.Month()), max(day(i-1), day(i+1))}
		if p.year != 0 || i > 0 && part == named.Month().String() { // "may" and "march" are also verbs
			return p
		}
	}
	return period{}
}

const timeWords = " yesterday today tonight tomorrow ago last next since recently week weeks weekend month months year years" +
	" monday tuesday wednesday thursday friday saturday sunday "

func tellsTime(text string) bool {
	for word := range words.Identifiers(strings.ToLower(text)) {
		if strings.Contains(timeWords, " "+word+" ") {
			return true
		}
	}
	return false
}
