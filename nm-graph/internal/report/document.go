package report

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"time"
	"unicode"

	"codeberg.org/go-pdf/fpdf"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/text/unicode/norm"
)

// The measures of an A4 page, in millimetres.
const (
	margin    = 20.0
	textWidth = 210 - 2*margin
	bottom    = 297 - margin - 2
	padding   = 1.4
	// headingRoom keeps a heading with the start of what follows it.
	headingRoom = 40.0
)

const family = "go"

type colour struct{ r, g, b int }

var ink, navy, grey, rule, shade = colour{25, 28, 33}, colour{24, 54, 96}, colour{100, 106, 116}, colour{205, 210, 218}, colour{233, 238, 245}

type style struct {
	weight       string
	points, line float64
	colour       colour
}

var (
	titleStyle   = style{"B", 24, 11, navy}
	leadStyle    = style{"", 12, 6, grey}
	headingStyle = style{"B", 13, 6, navy}
	bodyStyle    = style{"", 10, 5, ink}
	cellStyle    = style{"", 8.5, 4.2, ink}
	keyStyle     = style{"B", 8.5, 4.2, ink}
	footStyle    = style{"", 8, 4, grey}
)

// document lays out paragraphs and tables from the top down.
type document struct {
	pdf  *fpdf.Fpdf
	font *sfnt.Font
	name string
	y    float64
}

func newDocument(name string, date time.Time) (*document, error) {
	font, err := sfnt.Parse(goregular.TTF)
	d := &document{pdf: fpdf.New("P", "mm", "A4", ""), font: font, name: name}
	d.pdf.AddUTF8FontFromBytes(family, "", goregular.TTF)
	d.pdf.AddUTF8FontFromBytes(family, "B", gobold.TTF)
	d.pdf.SetTitle(name, true)
	d.pdf.SetCreationDate(date)
	d.pdf.SetAutoPageBreak(false, 0)
	d.newPage()
	return d, err
}

func (d *document) newPage() {
	d.pdf.AddPage()
	d.y = margin
}

// finish numbers the pages, writes them, and returns how many there are.
func (d *document) finish(out io.Writer) (int, error) {
	const top = bottom + 7
	pages := d.pdf.PageCount()
	for page := 1; page <= pages; page++ {
		d.pdf.SetPage(page)
		d.use(footStyle)
		number := fmt.Sprintf("Page %d of %d", page, pages)
		d.put(footStyle, margin, top, d.wrap(d.name, 0.8*textWidth)[0])
		d.put(footStyle, margin+textWidth-d.pdf.GetStringWidth(number), top, number)
	}
	return pages, d.pdf.Output(out)
}

func (d *document) use(s style) {
	d.pdf.SetFont(family, s.weight, s.points)
	d.pdf.SetTextColor(s.colour.r, s.colour.g, s.colour.b)
}

func (d *document) heading(text string) {
	if d.y += 5; d.y+headingRoom > bottom {
		d.newPage()
	}
	d.pdf.Bookmark(text, 0, d.y)
	d.paragraph(headingStyle, text)
}

func (d *document) paragraph(s style, text string) {
	d.use(s)
	for _, line := range d.wrap(text, textWidth) {
		d.put(s, margin, d.y, line)
		d.y += s.line
	}
	d.y += 2
}

// put sets a line below top.
func (d *document) put(s style, x, top float64, line string) {
	d.use(s)
	d.pdf.Text(x, top+0.75*s.line, line)
}

// wrap breaks text after a space or a path's punctuation, and anywhere if it must.
func (d *document) wrap(text string, width float64) (lines []string) {
	rest := d.drawable(text)
	for {
		fits, natural, used := len(rest), 0, 0.0
		for i, r := range rest {
			if used += d.pdf.GetStringWidth(string(r)); used > width && i > 0 {
				fits = cmp.Or(natural, i)
				break
			}
			if strings.ContainsRune(" /_>", r) {
				natural = i + 1
			}
		}
		lines, rest = append(lines, rest[:fits]), strings.TrimLeft(rest[fits:], " ")
		if rest == "" {
			return lines
		}
	}
}

// drawable spells out each character that the font lacks, so that none is lost or mistaken for another.
func (d *document) drawable(text string) string {
	var out strings.Builder
	for _, r := range norm.NFC.String(text) {
		if glyph, _ := d.font.GlyphIndex(nil, r); glyph == 0 || !unicode.IsGraphic(r) {
			fmt.Fprintf(&out, "<U+%04X>", r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}
