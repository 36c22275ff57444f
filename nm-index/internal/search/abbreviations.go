package search

import (
	"strings"
	"sync"

	"neuralmind/schema/words"
)

// abbreviations lists words, each with the ways that programmers shorten it.
// Guessing from prefixes instead finds too many false friends.
const abbreviations = `address addr|allocate alloc|application app|argument arg|asynchronous async|attribute attr|
authentication auth|authorization auth|boolean bool|buffer buf|calculate calc|callback cb|certificate cert|channel chan|
character char|column col|command cmd|compare cmp|condition cond|configuration config cfg conf|connection conn|constant const|
context ctx|current cur curr|database db|declaration decl|delete del|dependency dep|description desc|destination dest dst|
dictionary dict|difference diff|directory dir|document doc|duplicate dup|element elem|environment env|error err|
evaluate eval|exception exc|execute exec|expression expr|extension ext|format fmt|function func fn|generate gen|header hdr|
identifier id|image img|implementation impl|index idx|information info|initialize init|initialise init|integer int|
iterator iter|language lang|length len|library lib|manager mgr|maximum max|memory mem|message msg|minimum min|module mod|
namespace ns|network net|number num|object obj|operation op|option opt|package pkg|parameter param|password passwd pwd|
pointer ptr|position pos|previous prev|process proc|property prop|receive recv|reference ref|repository repo|request req|
response resp|sequence seq|signature sig|socket sock|source src|specification spec|standard std|statement stmt|
statistics stats|string str|synchronous sync|system sys|temporary temp tmp|terminal term tty|transaction tx txn|
utility util|value val|variable var|version ver`

var shortForms = sync.OnceValue(func() map[string][]string {
	forms := map[string][]string{}
	for entry := range strings.SplitSeq(abbreviations, "|") {
		fields := strings.Fields(entry)
		forms[words.Stem(fields[0])] = fields[1:]
	}
	return forms
})

// spellings returns a word and its usual abbreviations.
func spellings(word string) []string {
	return append([]string{word}, shortForms()[words.Stem(word)]...)
}
