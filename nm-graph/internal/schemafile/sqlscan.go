package schemafile

import (
	"strings"

	"neuralmind/nm-graph/internal/lazy"
	"neuralmind/nm-graph/internal/source"
)

var (
	dollarQuote   = lazy.Regexp(`^\$([\pL_][\pL\d_]*)?\$`)
	bracketedName = lazy.Regexp(`^\[[^\]\['"\n]+\]`)
	delimiterLine = lazy.Regexp(`(?i)^delimiter[ \t]+(\S+)\s*$`)
	batchLine     = lazy.Regexp(`(?i)^(go([ \t]+\d+)?;?|/)\s*(--.*)?$`)
)

// sqlScanner reads the dialects of PostgreSQL, MySQL, SQLite, SQL Server and Oracle.
type sqlScanner struct {
	// mysql is set when backslashes escape quotes, comments do not nest and "#" starts one.
	mysql bool
	// delimiter is what a DELIMITER line put in place of the semicolon.
	delimiter string
	// copying is set between FROM STDIN and the rows that follow.
	copying  bool
	previous string
}

func newSQLScanner(text string) *sqlScanner {
	s := &sqlScanner{}
	for _, sign := range []string{"ENGINE=", "ENGINE =", "AUTO_INCREMENT", "auto_increment", "/*!", "TABLE `", "INTO `", "EXISTS `", "\nDELIMITER "} {
		s.mysql = s.mysql || strings.Contains(text, sign)
	}
	return s
}

func (s *sqlScanner) scan(rest string, startsLine bool) (kind tokenKind, length int) {
	if startsLine {
		kind, length = s.scanLine(rest)
	}
	if length == 0 {
		kind, length = s.scanToken(rest)
	}
	if text := rest[:length]; kind != comment {
		s.copying = s.copying && kind != ignored || strings.EqualFold(text, "stdin") && strings.EqualFold(s.previous, "from")
		s.previous = text
	}
	return kind, length
}

// scanLine reads the lines that are meant for the client, not the server.
func (s *sqlScanner) scanLine(rest string) (tokenKind, int) {
	line := strings.TrimSuffix(rest[:source.Through(rest, 0, "\n")], "\n")
	switch {
	case s.copying && s.previous == ";":
		if end := strings.Index("\n"+rest, "\n\\."); end >= 0 {
			return ignored, end + len(`\.`)
		}
		s.copying = false
	case line[0] == '\\':
		return ignored, len(line)
	case line[0] == '#' && (len(line) == 1 || line[1] == ' ' || line[1] == '#'):
		return comment, len(line)
	case (line[0] == 'g' || line[0] == 'G' || line[0] == '/' && s.previous == ";") && batchLine().MatchString(line):
		return separator, len(line)
	case strings.IndexByte("dD", line[0]) >= 0 && delimiterLine().MatchString(line):
		if s.delimiter = delimiterLine().FindStringSubmatch(line)[1]; s.delimiter == ";" {
			s.delimiter = ""
		}
		return ignored, len(line)
	}
	return mark, 0
}

func (s *sqlScanner) scanToken(rest string) (tokenKind, int) {
	switch first := rest[0]; {
	case s.delimiter != "" && strings.HasPrefix(rest, s.delimiter):
		return separator, len(s.delimiter)
	case strings.HasPrefix(rest, "--"), s.mysql && first == '#':
		return comment, source.Through(rest, 0, "\n")
	case strings.HasPrefix(rest, "/*!"): // MySQL runs what is inside.
		return ignored, len(rest) - len(strings.TrimLeft(rest[3:], "0123456789"))
	case s.mysql && strings.HasPrefix(rest, "*/"):
		return ignored, 2
	case strings.HasPrefix(rest, "/*"):
		return comment, s.blockComment(rest)
	case first == '\'':
		return literal, quoted(rest, s.mysql || strings.EqualFold(s.previous, "e"))
	case first == '"' || first == '`':
		return quotedName, quoted(rest, s.mysql && first == '"')
	case first == '[' && bracketedName().MatchString(rest):
		return quotedName, source.Through(rest, 0, "]")
	case strings.HasPrefix(rest, "{{"): // a template's placeholder
		return word, source.Through(rest[:source.Through(rest, 0, "\n")], 0, "}}")
	case first == '$' && !s.mysql:
		if tag := dollarQuote().FindString(rest); tag != "" && strings.Contains(rest[len(tag):], tag) {
			return literal, source.Through(rest, len(tag), tag)
		}
	}
	return wordOrMark(rest)
}

// blockComment lets comments nest, unless they then never close.
func (s *sqlScanner) blockComment(rest string) int {
	flat := source.Through(rest, 2, "*/")
	for end, open := flat, strings.Count(rest[:flat], "/*")-1; !s.mysql && end < len(rest); open-- {
		if open <= 0 {
			return end
		}
		next := source.Through(rest, end, "*/")
		end, open = next, open+strings.Count(rest[end:next], "/*")
	}
	return flat
}
