package read

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"neuralmind/nm-index/internal/table/cell"
)

// Each pattern captures the priority, the time, the host, the app and the message.
var logPatterns = sync.OnceValue(func() []*regexp.Regexp {
	return []*regexp.Regexp{
		regexp.MustCompile(`^<(\d{1,3})>1 (\S+) (\S+) (\S+) \S+ \S+ (?:-|(?:\[(?:[^\]"]|"(?:[^"\\]|\\.)*")*\])+)(?: \x{FEFF}?(.*))?$`),
		regexp.MustCompile(`^(?:<(\d{1,3})>)?([A-Z][a-z]{2} +\d\d?(?: \d{4})? \d\d:\d\d:\d\d(?:\.\d+)?|\d{4}-\d\d-\d\dT[\d:.]+(?:Z|[-+][\d:]+)?) +(\S*[^\s:]) +(?:([^\s:\[]+)(?:\[[^\]]*\])?:(?: +|$))?(.*)$`),
	}
})

var levels = [...]string{"emergency", "alert", "critical", "error", "warning", "notice", "info", "debug"}

type logEntry struct {
	time, host, app, level, message string
	// month is set if the time has no year.
	month int
}

func parseLog(line string) (logEntry, bool) {
	for _, pattern := range logPatterns() {
		m := pattern.FindStringSubmatch(line)
		if m == nil {
			continue
		}
		entry := logEntry{time: m[2], host: m[3], app: m[4], message: m[5]}
		if priority, err := strconv.Atoi(m[1]); err == nil {
			entry.level = levels[priority%len(levels)]
		}
		if parts := strings.Fields(entry.time); len(parts) == 3 {
			entry.month = cell.Month(strings.ToLower(parts[0]))
			return entry, entry.month > 0
		}
		return entry, true
	}
	return logEntry{}, false
}

func looksLikeSyslog(head string) bool {
	lines, parsed := strings.SplitN(head, "\n", 20), 0
	for _, line := range lines {
		if _, ok := parseLog(strings.TrimSpace(line)); ok {
			parsed++
		}
	}
	return parsed*2 > len(lines)
}

// calendar follows the year through lines that give only their month.
type calendar struct{ year, month int }

func (c *calendar) turnTo(month int) {
	// Lines from several hosts may be a little out of order, also around New Year.
	if c.month-month > 1 {
		c.year++
	} else if c.month == 1 && month == 12 {
		c.year--
	}
	c.month = month
}

// firstYear finds the year of the first line that has none, by counting back from the last.
func (f *File) firstYear() (int, error) {
	var seen calendar
	err := f.eachLine(nil, func(_ int, line string) error {
		if entry, ok := parseLog(line); ok && entry.month > 0 {
			seen.turnTo(entry.month)
		}
		return nil
	})
	if err != nil || seen.month == 0 {
		return 0, err
	}
	if f.Year != "" {
		year, err := time.Parse("2006", f.Year)
		if err != nil {
			return 0, fmt.Errorf("--year takes a year such as 2024, not %q", f.Year)
		}
		return year.Year() - seen.year, nil
	}
	info, err := os.Stat(f.Path)
	if err != nil {
		return 0, err
	}
	saved := info.ModTime().AddDate(0, 0, 1) // the log's clock may be ahead of ours
	last := saved.Year()
	if seen.month > int(saved.Month()) {
		last--
	}
	f.Notef("Its lines have no year. The last was taken to be in %d, from when the file was saved; --year names another.", last)
	return last - seen.year, nil
}

func (f *File) syslog(use func(*Table) error) error {
	year, err := f.firstYear()
	if err != nil {
		return err
	}
	rows := func(use func(Row) error) error {
		now, parsed := calendar{year: year}, false
		var unparsed Lines
		err := f.eachLine(f.Progress, func(number int, line string) error {
			entry, ok := parseLog(line)
			if !ok {
				unparsed.Add(number, "")
				return nil
			}
			if parsed = true; entry.month > 0 {
				now.turnTo(entry.month)
				entry.time = fmt.Sprintf("%d %s", now.year, entry.time)
			}
			return use(Row{number, []Cell{{Text: entry.time}, {Text: entry.host}, {Text: entry.app}, {Text: entry.level}, {Text: entry.message}}})
		})
		if !parsed {
			return cmp.Or(err, errors.New("no line is syslog (RFC 3164 or 5424); if it is something else, give --format"))
		}
		if unparsed.Count > 0 {
			f.Notef("Left out what is not syslog, %d in all: %s.", unparsed.Count, unparsed)
		}
		return err
	}
	return use(&Table{Name: f.Name, Header: []string{"ts", "host", "app", "level", "message"}, Rows: rows})
}
