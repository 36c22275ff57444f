package classify

import (
	"path"
	"slices"
	"strings"

	"neuralmind/nm-graph/internal/source"
	"neuralmind/schema/record"
)

// Skip is why a file is left out, and what its owner can do about that.
type Skip struct{ Reason, Remedy string }

// The causes for leaving a file out.
var (
	Binary     = &Skip{"binary", "save it as UTF-8 or UTF-16 if it is text"}
	TooLarge   = &Skip{"too large", "split it; the limit is 16 MiB for code, 4 MiB for prose and lists of macros, and 1 MiB for data"}
	Minified   = &Skip{"minified", "index its source instead, or format it into lines of under 1,000 bytes"}
	LockFile   = &Skip{"lock file", "search the manifest that it was made from"}
	Secrets    = &Skip{"key or credentials file", "put what is safe to share in another file, such as .env.example"}
	Image      = &Skip{"image", "describe it in a text file"}
	Symlink    = &Skip{"symbolic link", "index the folder that it points to"}
	NotRegular = &Skip{"not a regular file", "replace it with a regular file"}
	Outside    = &Skip{"outside the project", "give a path relative to the project's root"}
	Unreadable = &Skip{"unreadable", "check that it exists and that you may read it"}
)

const (
	largestData = 1 << 20
	// A file is minified when most of its bytes, and at least minifiedBytes, are in long lines.
	longLine      = 1000
	minifiedBytes = 4000
	// Prose is often written a paragraph to a line.
	longProseLine = 20000
)

var (
	lockFiles = []string{
		"package-lock.json", "npm-shrinkwrap.json", "pnpm-lock.yaml", "packages.lock.json", "package.resolved",
		"go.sum", "go.work.sum", "lazy-lock.json", ".terraform.lock.hcl",
	}
	secretFiles = []string{
		".env", ".netrc", "_netrc", ".pgpass", ".pypirc", ".htpasswd", ".git-credentials",
		"id_rsa", "id_dsa", "id_ecdsa", "id_ed25519",
	}
)

// SkipByName returns the cause for leaving a file out unread, or nil.
func SkipByName(file string) *Skip {
	name := strings.ToLower(path.Base(file))
	switch {
	case slices.Contains(lockFiles, name), hasSuffix(name, ".lock", ".lockb", ".lockfile"):
		return LockFile
	case slices.Contains(secretFiles, name), isEnvironment(name),
		hasSuffix(name, ".pem", ".key", ".p8", ".p12", ".pfx", ".jks", ".keystore", ".ppk", ".crt", ".tfstate"):
		return Secrets
	case hasSuffix(name, ".min.js", ".min.mjs", ".min.css", ".js.map", ".mjs.map", ".css.map"):
		return Minified
	case hasSuffix(name, ".svg", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".ico"):
		return Image
	case hasSuffix(name, ".pdf"): // may open with any amount of ASCII
		return Binary
	}
	return nil
}

// isEnvironment matches .env.production, and neither .env.example nor .env.ts.
func isEnvironment(name string) bool {
	return strings.HasPrefix(name, ".env.") && !containsAny(name, "example", "sample", "template", ".dist", "default") &&
		FormatOf(name, "").Kind == record.FileData
}

// SkipByText returns the cause for leaving decoded text out, or nil.
func SkipByText(format Format, text string) *Skip {
	limit := longLine
	if format.Kind == record.FileDocument {
		limit = longProseLine
	}
	inLongLines := 0
	for line := range strings.Lines(text) {
		if len(line) > limit {
			inLongLines += len(line)
		}
	}
	switch {
	case inLongLines >= minifiedBytes && inLongLines > len(text)/2 && !hasLongLiteral(format, text, inLongLines):
		return Minified
	case format.Kind == record.FileData && len(text) > largestData, len(text) > source.MaxSize && isMacroList(text):
		return TooLarge
	}
	return nil
}

// SizeLimit is the most bytes that are read of a file with this name.
func SizeLimit(file string) int64 {
	if FormatOf(file, "").Kind == record.FileCode {
		return source.MaxCode
	}
	return source.MaxSize
}

// isMacroList reports whether most lines define a macro, as in a chip's generated list of registers.
func isMacroList(text string) bool {
	return 2*strings.Count(text, "\n#define") > strings.Count(text, "\n")
}

// hasLongLiteral tells hand-written code that holds a long string or expression from packed
// code. Only the web's languages are packed, so in others only a huge line counts.
func hasLongLiteral(format Format, text string, inLongLines int) bool {
	const huge = 100_000
	return format.Kind == record.FileCode && format.Language != "css" && inLongLines < huge &&
		(format.Language != "javascript" || strings.Count(text, ";")+strings.Count(text, "{") < inLongLines/200)
}
