package transcript

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/redact"
)

// Limits, in bytes.
const (
	maxSpeech   = 64 << 10
	maxToolText = 8 << 10
	maxLabel    = 100
	// minBlob is the shortest run of base64 that is taken for binary data.
	minBlob = 512
	// lineWidth is part of the format, since the numbers of lines depend on it.
	lineWidth = 400
)

const blobMark = "[neuralmind: binary data was left out]"

var colours = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\x1b\[[0-9;?]*[A-Za-z]`) })

// prepared returns a turn as it is kept. It is masked before it is cut, since half a secret cannot be recognised.
func prepared(turn record.Turn) record.Turn {
	text := strings.ReplaceAll(strings.ToValidUTF8(turn.Text, "\ufffd"), "\r\n", "\n")
	if strings.Contains(text, "\x1b") {
		text = colours().ReplaceAllString(text, "")
	}
	if strings.Count(text, "\x00") > len(text)/20 {
		text = blobMark
	}
	limit := maxToolText
	if isSpeech(turn.Role) {
		limit = maxSpeech
	}
	turn.Text = withoutMiddle(withoutBlobs(redact.Mask(strings.TrimRight(text, " \t\n"))), limit)
	turn.ID, turn.Tool = label(turn.ID), label(turn.Tool)
	when, err := time.Parse(time.RFC3339, turn.Time)
	if turn.Time = ""; err == nil {
		turn.Time = when.UTC().Format(time.RFC3339Nano)
	}
	return turn
}

func isSpeech(role record.TurnRole) bool {
	return role == record.TurnUser || role == record.TurnAssistant || role == record.TurnSummary
}

// label makes one short line of a text.
func label(text string) string {
	line := cli.OneLine(redact.Mask(text))
	if len(line) <= maxLabel {
		return line
	}
	return strings.ToValidUTF8(line[:maxLabel], "") + "…"
}

func withoutMiddle(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	mark := fmt.Sprintf("\n[neuralmind: %d bytes were cut]\n", len(text)-limit)
	return strings.ToValidUTF8(text[:limit/2]+mark+text[len(text)-limit/2:], "")
}

func withoutBlobs(text string) string {
	var clean strings.Builder
	copied, start := 0, 0
	for i := 0; i <= len(text); i++ {
		if i < len(text) && isBase64(text[i]) {
			continue
		}
		if i-start >= minBlob {
			clean.WriteString(text[copied:start] + blobMark)
			copied = i
		}
		start = i + 1
	}
	return clean.String() + text[copied:]
}

func isBase64(b byte) bool {
	return 'a' <= b|0x20 && b|0x20 <= 'z' || '/' <= b && b <= '9' || b == '+' || b == '='
}

// split cuts a text into the lines that are numbered. Each keeps its line feed; a long one is wrapped, and has none.
func split(text string) (lines []string) {
	for line := range strings.Lines(text) {
		for len(line) > lineWidth+1 {
			end := lineWidth
			if space := strings.LastIndexByte(line[:end], ' '); space >= lineWidth/2 {
				end = space + 1
			}
			for !utf8.RuneStart(line[end]) {
				end--
			}
			lines, line = append(lines, line[:end]), line[end:]
		}
		lines = append(lines, line)
	}
	return lines
}

// passage quotes lines of a turn, of which the first has the given number.
func (k *kept) passage(turn record.Turn, first int, lines []string) record.Passage {
	bare := make([]string, len(lines))
	for i, line := range lines {
		bare[i] = strings.TrimSuffix(line, "\n")
	}
	return record.Passage{Transcript: k.Transcript.ID, Line: first, Role: turn.Role, Tool: turn.Tool, Time: turn.Time, Text: strings.Join(bare, "\n")}
}
