package render

import (
	"cmp"
	"fmt"
	"strings"

	"neuralmind/nm-select/internal/tokens"
	"neuralmind/schema/record"
)

const maxDoc = 90

// detail is how much a skeleton says of each symbol.
type detail struct {
	docs, fields bool
	notice       string
}

// details go from the fullest to the one that is tried last.
var details = []detail{
	{docs: true, fields: true},
	{fields: true, notice: "(doc comments cut; raise --budget)\n"},
	{notice: "(doc comments and fields cut; raise --budget)\n"},
}

// skeleton lists each file's symbols by nesting, giving up detail before it gives up symbols.
func skeleton(in *input, room int) string {
	var lines []string
	for _, d := range details {
		lines = outline(in, d)
		if text := strings.Join(lines, "") + d.notice; tokens.Weight(text) <= room {
			return text
		}
	}
	p := page{room: room}
	keep := tokens.Weight(cutNotice(len(lines)))
	for len(lines) > 0 && p.add(lines[0], keep) {
		lines = lines[1:]
	}
	p.add(cutNotice(len(lines)), 0)
	return p.String()
}

// contents lists the pages of a PDF on which the headings change.
func contents(file record.File, pages []record.Symbol) []string {
	lines := []string{fmt.Sprintf("%s (%s, %s)\n", file.Path, file.Language, plural(len(pages), "page"))}
	for i, page := range pages {
		if page.Name != record.PageName(i+1) && (i == 0 || !strings.HasSuffix(pages[i-1].Name, page.Name)) {
			lines = append(lines, fmt.Sprintf("p. %d %s\n", i+1, page.Name))
		}
	}
	return lines
}

func outline(in *input, d detail) []string {
	symbols := map[string][]record.Symbol{}
	for _, symbol := range in.symbols {
		symbols[symbol.Path] = append(symbols[symbol.Path], symbol)
	}
	var lines []string
	for _, file := range in.files {
		if file.Language == record.LanguagePDF {
			lines = append(lines, contents(file, symbols[file.Path])...)
			continue
		}
		lines = append(lines, fmt.Sprintf("%s (%s, %s)\n", file.Path, cmp.Or(file.Language, "text"), plural(file.LineCount, "line")))
		if len(symbols[file.Path]) == 0 {
			lines = append(lines, "No symbols.\n")
		}
		depths := map[string]int{}
		for _, symbol := range symbols[file.Path] {
			depth := depths[symbol.Parent]
			depths[symbol.ID] = depth + 1
			if symbol.Kind == record.KindField && !d.fields {
				continue
			}
			line := fmt.Sprintf("%s%s %s", strings.Repeat("  ", depth), lineRange(symbol.Lines), clip(cmp.Or(symbol.Signature, symbol.Name), maxLineLength))
			if d.docs && symbol.Doc != "" && symbol.Kind != record.KindSection {
				line += " -- " + firstSentence(symbol.Doc, maxDoc)
			}
			lines = append(lines, line+"\n")
		}
	}
	return lines
}
