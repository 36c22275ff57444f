package words

import (
	"slices"
	"strings"
	"testing"
)

func TestPlain(t *testing.T) {
	for text, want := range map[string]string{
		"parseHTTP2Frame":         "parse http 2 frame",
		"HTTPServer.get_URLs()":   "http server get urls",
		"__init__(self, MAX_LEN)": "init self max len",
		"получитьДанные":          "получить данные",
		"get用户Name":               "get 用户 name",
		"-> {}":                   "",
	} {
		if got := Plain(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestTerms(t *testing.T) {
	for identifier, want := range map[string]string{
		"RetryLimits":           "retri limit retrylimit",
		"routing":               "rout",
		"页面路由":                  "页面 面路 路由",
		"로그인":                   "로그 그인",
		strings.Repeat("a", 65): "",
	} {
		if got := strings.Join(Terms(identifier), " "); got != want {
			t.Errorf("%q: got %q, want %q", identifier, got, want)
		}
	}
}

func TestSpellingsOfOneWordMeet(t *testing.T) {
	for _, pair := range [][2]string{{"café", "cafe\u0301"}, {"Café", "cafe"}, {"rate_limit", "ratelimit"}, {"ＡＰＩ", "api"}} {
		a, b := Terms(pair[0]), Terms(pair[1])
		if a[len(a)-1] != b[len(b)-1] {
			t.Errorf("%q gives %q but %q gives %q", pair[0], a, pair[1], b)
		}
	}
}

func TestIdentifiers(t *testing.T) {
	got := slices.Collect(Identifiers("a.b_c(été, \xff42)"))
	if want := []string{"a", "b_c", "été", "42"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
