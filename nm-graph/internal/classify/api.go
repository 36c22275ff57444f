package classify

import (
	"strings"

	"github.com/tidwall/gjson"

	"neuralmind/nm-graph/internal/lazy"
	"neuralmind/schema/record"
)

// versionValue matches what follows a key whose value is a version.
var versionValue = lazy.Regexp(`^["']?\s*:\s*["']?\d+\.\d`)

// orAPI tells an API description from other YAML and JSON by its top-level
// version key. Files that lack the word are only searched, never parsed.
func (f Format) orAPI(text string) Format {
	if f.Language != "yaml" && f.Language != "json" {
		return f
	}
	for _, api := range [][2]string{{"openapi", "openapi"}, {"swagger", "openapi"}, {"asyncapi", "asyncapi"}} {
		if hasVersionKey(text, api[0]) {
			return Format{api[1], record.FileCode}
		}
	}
	return f
}

func hasVersionKey(text, key string) bool {
	for rest := text; ; {
		_, after, found := strings.Cut(rest, key)
		if rest = after; !found {
			return false
		}
		if !versionValue().MatchString(after[:min(len(after), 40)]) {
			continue
		}
		if strings.HasPrefix(strings.TrimSpace(text), "{") { // A package.json may depend on "swagger".
			return gjson.Get(text, key).Exists() && gjson.Get(text, "info").IsObject()
		}
		if before := strings.TrimRight(text[:len(text)-len(after)-len(key)], `"'`); before == "" || strings.HasSuffix(before, "\n") {
			return true
		}
	}
}
