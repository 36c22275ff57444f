package fact

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"neuralmind/schema/cli"
)

// Keys are stored, so a change to these rules needs a migration.

// entityKey is the same for the spellings of one name. In doubt, names stay apart.
func entityKey(name string) string {
	key := cli.OneLine(strings.ReplaceAll(norm.NFC.String(name), "’", "'"))
	for {
		plainer := strings.TrimSpace(withoutPossessive(withoutArticle(unquoted(withoutStop(key)))))
		if plainer == key || plainer == "" {
			break
		}
		key = plainer
	}
	words := strings.Fields(key)
	for i, word := range words {
		if !strings.HasPrefix(word, "-") { // -r and -R are different flags
			words[i] = strings.ToLower(word)
		}
	}
	return strings.Join(words, " ")
}

// predicateKey is the same for "depends on", "depends_on" and "Depends-On".
func predicateKey(predicate string) string {
	key := strings.ToLower(cli.OneLine(norm.NFC.String(predicate)))
	if words := strings.FieldsFunc(key, func(r rune) bool { return strings.ContainsRune(" _-", r) }); strings.ContainsFunc(key, unicode.IsLetter) {
		return strings.Join(words, " ")
	}
	return key
}

// withoutStop drops one mark that ends a sentence, but none that belongs to code: ./..., std::, save!.
func withoutStop(name string) string {
	mark, size := utf8.DecodeLastRuneInString(name)
	rest := name[:len(name)-size]
	before, _ := utf8.DecodeLastRuneInString(rest)
	closes := unicode.In(before, unicode.L, unicode.N, unicode.M) || strings.ContainsRune("\"'`”»)+#", before)
	if closes && (strings.ContainsRune(".,;:。、！？", mark) || strings.ContainsRune("!?", mark) && !likeCode(rest)) {
		return rest
	}
	return name
}

func likeCode(name string) bool {
	first, _ := utf8.DecodeRuneInString(name)
	return !strings.Contains(name, " ") && (unicode.IsLower(first) || strings.ContainsAny(name, "._#:<["))
}

func unquoted(name string) string {
	for _, pair := range [][2]string{{`"`, `"`}, {"'", "'"}, {"`", "`"}, {"“", "”"}, {"‘", "'"}, {"„", "“"}, {"«", "»"}, {"「", "」"}} {
		inner, opens := strings.CutPrefix(name, pair[0])
		if inner, closes := strings.CutSuffix(inner, pair[1]); opens && closes && !strings.Contains(inner, pair[1]) {
			return inner
		}
	}
	return name
}

// withoutArticle keeps a capital A, which may be a name: an A record is not a record.
func withoutArticle(name string) string {
	first, rest, found := strings.Cut(name, " ")
	_, size := utf8.DecodeRuneInString(rest)
	isArticle := first == "a" || strings.EqualFold(first, "an") || strings.EqualFold(first, "the")
	if found && isArticle && !strings.HasPrefix(rest[size:], " ") { // "a + b" is a sum
		return rest
	}
	return name
}

func withoutPossessive(name string) string {
	if strings.Count(name, "'") == 1 && len(name) > len("x's") {
		if strings.HasSuffix(name, "s'") {
			return name[:len(name)-1]
		}
		return strings.TrimSuffix(strings.TrimSuffix(name, "'s"), "'S")
	}
	return name
}
