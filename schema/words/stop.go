package words

import "strings"

const stopWords = " a about after all also an and any are as at be because been before being between both but by" +
	" can could did do does doing done during each either for from had has have how i if in inside instead into is it its" +
	" just like me my no not of on once one onto only or other our over own s same shall should so some such t than that" +
	" the their them then there these they this those through to too under until up upon us very via was we were what" +
	" when where whether which while who whom whose why will with within without would you your "

// IsStop reports whether a lower-case word only holds a sentence together.
func IsStop(word string) bool { return strings.Contains(stopWords, " "+word+" ") }
