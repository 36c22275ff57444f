package export

import (
	"bufio"

	"neuralmind/schema/cli"
)

// format is a document that has been begun. Its writer keeps the first error for the last flush.
// Nodes go by their numbers, so no name is ever read as an identifier.
type format interface {
	node(number int, n node)
	edge(e edge)
	end() error
}

func newFormat(name string, out *bufio.Writer) format {
	switch name {
	case "graphml":
		return newGraphML(out)
	case "dot":
		return newDot(out)
	}
	return newMermaid(out)
}

// maxLabel is the most characters that are drawn for one node.
const maxLabel = 200

// drawable makes a name fit to be drawn on one line.
func drawable(name string) string {
	line := []rune(cli.Printable(cli.OneLine(name)))
	if len(line) > maxLabel {
		line = append(line[:maxLabel], '…')
	}
	return string(line)
}
