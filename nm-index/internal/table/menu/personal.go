package menu

import (
	"regexp"
	"strings"
	"sync"
)

var personalName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:^| )(?:e ?mail(?: address)?|(?:tele|cell ?|mobile ?)?phone(?: number| no)?|mobile number|ssn|social security(?: number)?|` +
		`passport(?: number)?|iban|card number|credit card|password(?: hash)?|passwd|secret|token|api ?key|dob|date of birth|birth ?(?:date|day)|` +
		`(?:first|last|full|given|family|sur) ?name|(?:home|street|postal|billing|shipping) address)(?: ?\d)?$`)
})

var wordBreak = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(\p{Ll})(\p{Lu})|[^\pL\pN]+`) })

// IsPersonalName reports whether a column's name says that it holds personal or secret values.
// The last words decide: "contact_email" does, and "emails_sent" does not.
func IsPersonalName(name string) bool {
	return personalName().MatchString(strings.ToLower(strings.TrimSpace(wordBreak().ReplaceAllString(name, "$1 $2"))))
}
