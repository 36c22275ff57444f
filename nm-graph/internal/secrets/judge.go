package secrets

import (
	"encoding/base64"
	"path"
	"slices"
	"strings"

	"neuralmind/nm-graph/internal/classify"
	"neuralmind/schema/record"
)

// file is what bears on every match in one file.
type file struct {
	path, text string
	// illustrates is set for tests, fixtures, examples and templates, and documents for prose.
	illustrates, documents bool
	// derived is set for what a tool wrote or another project owns, which is full of hashes.
	derived bool
}

func newFile(name, text string) file {
	format := classify.FormatOf(name, text)
	role, skip := classify.RoleOf(name, format, text), classify.SkipByName(name)
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return strings.ContainsRune("/._-", r) })
	isSample := slices.ContainsFunc(words, func(word string) bool {
		return slices.Contains(strings.Fields("test tests fixture fixtures mock mocks cassettes"), word)
	})
	return file{
		path: name, text: text, documents: format.Kind == record.FileDocument && path.Ext(name) != ".txt",
		illustrates: role == record.RoleTest || role == record.RoleExample || isSample || containsAny(strings.ToLower(path.Base(name)), ".example .sample .template"),
		derived: role == record.RoleVendored || role == record.RoleGenerated || skip == classify.LockFile || skip == classify.Minified ||
			matchAny(loadRules().Allowlist.Paths, name),
	}
}

func (f file) judge(s Secret) Verdict {
	switch {
	case strings.HasSuffix(f.path, "gitleaks.toml"), f.isInsideData(s):
		return dismissed
	case s.evidence == byShape && isPlaceholder(s.Value):
		return Example
	case s.allowed, s.evidence != byShape && s.Kind != kindPrivateKey && loadRules().Allowlist.allows("", s.Value, "", ""):
		return dismissed
	case s.evidence == byShape:
		return f.judgeShape(s)
	case s.evidence == bySyntax:
		return f.judgeSyntax(s)
	}
	return f.judgeAssignment(s)
}

// isInsideData holds for a match that is a chance part of a long encoded text, such as an image.
func (f file) isInsideData(s Secret) bool {
	const reach = 40
	lead := f.text[max(0, s.Start-reach):s.Start]
	return s.Kind != kindPrivateKey && len(lead) == reach && isRandom(lead) &&
		!strings.ContainsFunc(lead, func(r rune) bool { return r > 'z' || !isKeyByte(byte(r)) })
}

// judgeShape trusts an issuer's format anywhere, since real keys do leak through tests and documents.
func (f file) judgeShape(s Secret) Verdict {
	isWords := !isRandom(s.Value) && s.Value != strings.ToUpper(s.Value)
	if (f.illustrates || f.documents) && (isMadeUp(s.Value) || isWords) {
		return Example
	}
	return High
}

func (f file) judgeSyntax(s Secret) Verdict {
	switch {
	case s.Kind == kindPrivateKey && f.illustrates:
		return Example
	case s.Kind == kindPrivateKey:
		return High
	case isPlaceholder(s.Value), isSampleJWT(s.Value):
		return Example
	case s.Kind == kindURL:
		return f.judgeURL(s)
	case f.illustrates, f.documents && (isMadeUp(s.Value) || isSampleLogin(s.Value)):
		return Example
	case f.documents:
		return Heuristic
	}
	return High
}

// judgeURL weighs a password's strength, and whether its host could be reached from elsewhere.
func (f file) judgeURL(s Secret) Verdict {
	user, host, _ := urlAround(f.text, s.span())
	isNowhere := !strings.Contains(host, ".") || containsAny(host, "example 127.0.0.1 .test .invalid localhost")
	isWeak := !isRandom(s.Value) || len(s.Value) < 10
	switch {
	case isWeak && (f.documents || f.illustrates || s.Value == user || strings.ContainsAny(s.Value, "{}<>[]()")),
		isWeak && isNowhere && !strings.ContainsAny(s.Value, "0123456789"), f.illustrates && isNowhere:
		return Example
	case f.illustrates, isWeak && isNowhere:
		return Heuristic
	}
	return High
}

func (f file) judgeAssignment(s Secret) Verdict {
	name := strings.ToLower(f.text[lineAround(f.text, s.span(), 60, 0).start:s.Start])
	isPassword := containsAny(name, "pass pwd")
	switch {
	case f.derived, containsAny(name, "public_ public-key publickey pubkey checksum sha1 sha256 sha512 digest fingerprint integrity"),
		strings.HasPrefix(s.Value, "$2") || strings.HasPrefix(s.Value, "$argon2"), // a password's hash
		!isRandom(s.Value) && !(isPassword && isPasswordLike(s.Value)) && !f.isConfiguredSecret(s):
		return dismissed
	case f.illustrates, isPlaceholder(s.Value), f.isManual() && s.evidence == byAnyName,
		f.documents && (isMadeUp(s.Value) || !isRandom(s.Value)),
		containsAny(f.path, ".github/workflows/ .gitlab-ci.y .circleci/ .travis.y appveyor.y azure-pipelines") && !isRandom(s.Value): // for a database that lasts one job
		return Example
	}
	return Heuristic
}

// isManual tells published documentation from notes, where people do paste real keys.
func (f file) isManual() bool {
	return f.documents && containsAny("/"+strings.ToLower(f.path), "/docs/ /doc/ /documentation/")
}

// isConfiguredSecret holds for any value in a file that is meant for secrets.
func (f file) isConfiguredSecret(s Secret) bool {
	return s.Kind == "kubernetes-secret-yaml" || classify.SkipByName(f.path) == classify.Secrets
}

// isPasswordLike wants a letter, and a digit or a sign that no name has.
func isPasswordLike(value string) bool {
	return len(value) >= 8 && strings.ContainsAny(value, "0123456789!@#%^&*") && strings.ToLower(value) != strings.ToUpper(value)
}

// isSampleJWT knows the claims that JWT tutorials use.
func isSampleJWT(value string) bool {
	parts := strings.Split(value, ".")
	if len(parts) != 3 {
		return false
	}
	claims, _ := base64.RawURLEncoding.DecodeString(parts[1])
	return containsAny(string(claims), `"1234567890" example.com`)
}

// isSampleLogin decodes the value of a Basic header.
func isSampleLogin(value string) bool {
	login, _ := base64.StdEncoding.DecodeString(value)
	return containsAny(strings.ToLower(string(login)), ":pass :secret sesame")
}

// urlAround returns the user and host of the URL whose password is at s, if it is in one.
func urlAround(text string, s span) (user, host string, found bool) {
	line := lineAround(text, s, 200, 200)
	before, after := text[line.start:s.start], text[s.end:line.end]
	scheme := strings.LastIndex(before, "://")
	if scheme < 0 || !strings.HasPrefix(after, "@") {
		return "", "", false
	}
	if end := strings.IndexAny(after, ":/ \"'`"); end >= 0 {
		after = after[:end]
	}
	return strings.TrimSuffix(before[scheme+len("://"):], ":"), after[1:], true
}
