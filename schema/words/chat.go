package words

import (
	"strings"
	"sync"
	"unicode"
)

// chatWords steer a conversation or order routine work, and say nothing of which code is meant.
const chatWords = `
about above actually add afternoon again agree agreed ahead all almost already alright also amazing amend an and another answer any anything
apply approach approve approved are as at awesome back bad be been before better bit both branch break brief briefly but by bye can carry
change changes check checkout cheers ci clear code commit committed compact continue cool correct could create day delete deploy did didn
diff do does doesn doing don done draft earlier either else end enough errors evening everything exactly excellent explain fail failing far
few fine finish first fix for forget from further get git github gitlab give go going good got great guess had happened has have hello help
here hey hi hmm hold how idea if in instead into is isn issue issues it its job just keep know last later leave left let lets lgtm like lint
linter little ll look looks lot love main make makes master maybe me mean meant merge message mind minute moment more morning move much my
need never nevermind new next nice night no nope not nothing now of oh ok okay on once one ones oops open option or origin other our out
over pass passing perfect plan please pr previous proceed pull push put question quick re ready really rebase redo release remote remove
repeat rerun rest retry revert review right run said same say second see seems sense ship short shorter should show simpler so some
something sorry sounds squash stage start stash status step still stop suite summarise summarize summary sure switch tag take tell test
tests than thank thanks that the them then there these they thing things think third this those though thx time to today tomorrow too try
two ty understand understood undo up update upstream us use ve very wait want warnings was way we well were what when where which who why
will with work worked working works would wow wrap write wrong yeah yep yes yet you your
`

var chatLine = sync.OnceValue(func() string { return strings.ReplaceAll(chatWords, "\n", " ") })

// IsChatWord reports whether a lower-case word is one of small talk or routine orders.
func IsChatWord(word string) bool { return strings.Contains(chatLine(), " "+word+" ") }

// IsChat reports whether text has no word that could point at code.
func IsChat(text string) bool {
	if fields := strings.Fields(text); len(fields) == 1 && strings.HasPrefix(text, "/") && strings.Count(text, "/") == 1 {
		return true // an agent's own command, such as /clear
	}
	for word := range Identifiers(strings.NewReplacer("pull request", "pr", "merge request", "pr").Replace(strings.ToLower(text))) {
		if len(word) > 1 && strings.ContainsFunc(word, unicode.IsLetter) && !IsChatWord(word) {
			return false
		}
	}
	return true
}
