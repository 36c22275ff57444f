package redact

import (
	"strings"
	"testing"
)

func FuzzMaskingKeepsLinesAndIsFinal(f *testing.F) {
	f.Add("password = \"h7Gq2Lx9Pz\"\napi_key: 9fK2mQ7xLp41Zr\n")
	f.Add("https://bob:h7Gq2Lx9Pz@example.com Authorization: Bearer 9fK2mQ7xLp41Zr9fK2mQ7x --token 9fK2mQ7xLp41Zr")
	f.Add("-----BEGIN RSA PRIVATE" + " KEY-----\n" + strings.Repeat("9fK2mQ7x", 8) + "\n-----END RSA PRIVATE KEY-----")
	f.Add("my password is h7Gq2Lx9Pz, AKIA" + "Q7XLP41ZR9FK2MQ7")
	f.Fuzz(func(t *testing.T, text string) {
		masked := Mask(text)
		if again := Mask(masked); again != masked || strings.Count(masked, "\n") != strings.Count(text, "\n") {
			t.Errorf("%q became %q, then %q", text, masked, again)
		}
		token := "ghp_" + strings.Repeat("9fK2mQ7xL", 4)
		if got := Mask(text + "\n" + token + "\n"); strings.Contains(got, "\n"+token+"\n") {
			t.Errorf("a token survives in %q", got)
		}
	})
}
