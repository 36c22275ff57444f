package drift

import (
	"slices"
	"strings"
	"sync"

	"neuralmind/nm-graph/internal/habit"
)

func wordSet(words string) func() map[string]bool {
	return sync.OnceValue(func() map[string]bool {
		set := map[string]bool{}
		for word := range strings.FieldsSeq(words) {
			set[word] = true
		}
		return set
	})
}

// everyday holds the names of what languages and their standard libraries do to strings, collections and errors.
var everyday = wordSet(`
	len length size count cap make new append push pop shift add put get set has remove delete clear insert extend update copy clone
	keys values items entries map filter reduce each foreach find some any all sort sorted join split slice concat contains includes indexof
	range enumerate zip iter next collect min max abs sum str string tostring int float bool list dict tuple bytes array object
	format sprintf errorf printf println print trim strip replace lower upper startswith endswith isempty equals
	isinstance issubclass getattr setattr hasattr type typeof sizeof super cast repr call apply bind then catch
	ok err error unwrap expect into from as_ref to_string to_owned is_null is_array is_string isset empty memset memcpy strlen
	pairs ipairs require assert`)

// plainMarks say something to the compiler or the reader, and nothing about what a function must do.
var plainMarks = wordSet(`
	override overload staticmethod classmethod abstractmethod property setter wraps final deprecated obsolete suppresswarnings suppress
	nullable nonnull notnull safevarargs canignorereturnvalue inline inlinable cold cfg cfg_attr allow doc must_use track_caller
	available discardableresult objc preconcurrency methodimpl suppressmessage nodiscard tailrec jvmstatic spec impl`)

// guardWords are found in the names of calls whose absence is a hole, and seldom a matter of style.
var guardWords = wordSet(`
	verify check validate ensure require requires required assert guard auth authn authz authenticate authenticated authorize authorized
	authorise login permission permissions permit allowed secured csrf sanitize sanitise escape audit throttle ratelimit
	precondition jwt lock rlock unlock runlock mutex transaction transactional atomic`)

func isEveryday(name string) bool { return everyday()[strings.ToLower(name)] }

func isGuard(h habit.Habit) bool {
	words := habit.Words(h.Name)
	identifies := hasAny(words, "current") && hasAny(words, "user", "account", "tenant")
	return !isNoise(h) && (identifies || slices.ContainsFunc(words, func(word string) bool { return guardWords()[word] }))
}

func isNoise(h habit.Habit) bool {
	if h.Mark {
		return plainMarks()[strings.ToLower(h.Name)]
	}
	return isEveryday(h.Name) || strings.HasSuffix(h.Name, "Error") || strings.HasSuffix(h.Name, "Exception")
}

// standsFor reports whether one habit looks like another way of doing the other:
// require_admin for require_login, RLock for Lock, or @app.post for @app.get.
func standsFor(h, other habit.Habit) bool {
	if h.Mark && other.Mark && (h.Owner != "" && h.Owner == other.Owner || isGuard(h) && isGuard(other) || isExemption(h)) {
		return true
	}
	a, b := habit.Words(h.Name), habit.Words(other.Name)
	if len(a) == 0 || len(b) == 0 || isGuard(other) && !isGuard(h) {
		return false
	}
	return a[0] == b[0] || strings.HasSuffix(a[len(a)-1], b[len(b)-1]) || strings.HasSuffix(b[len(b)-1], a[len(a)-1]) || isHTTPMethod(a) && isHTTPMethod(b)
}

// isExemption picks marks such as [AllowAnonymous] and @Public.
func isExemption(h habit.Habit) bool {
	return hasAny(habit.Words(h.Name), "anonymous", "public", "exempt")
}

func isHTTPMethod(words []string) bool { return hasAny(words, "get", "post", "put", "patch", "delete") }

func hasAny(words []string, wanted ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(wanted, word) })
}
