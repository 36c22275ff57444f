package fact

import (
	"testing"
	"time"

	"neuralmind/schema/record"
)

func TestSpellingsOfOneNameShareAKeyAndNoOthersDo(t *testing.T) {
	owners := map[string]string{}
	for _, spellings := range [][]string{
		{"GITHUB_TOKEN", "the github_token", "`GITHUB_TOKEN`", "The “GITHUB_TOKEN”."}, {"github token", " GitHub\tToken "},
		{"Alice", "Alice's", "ALICE’S", "Alice!", "'alice'", "alice,"}, {"users", "the users'"},
		{"café", "cafe\u0301", "CAFÉ"}, {"cafe"}, {"C", "C."}, {"C++", "c++."}, {"C#"}, {"v1.2", "v1.2."}, {"v12"},
		{".env", "the .env"}, {"env"}, {"save"}, {"save!"}, {"save?"}, {"-r"}, {"-R"}, {"./..."}, {"./"}, {"."}, {".."},
		{"A record"}, {"record", "a record"}, {"a + b"}, {"+ b"}, {"the"}, {"x"}, {"x'"}, {"x²"}, {"x2"}, {"std::"}, {"std"}, {`""`},
	} {
		key := entityKey(spellings[0])
		if owner, taken := owners[key]; taken || key == "" {
			t.Errorf("%q has the key %q, like %q", spellings[0], key, owner)
		}
		owners[key] = spellings[0]
		for _, spelling := range spellings {
			if got := entityKey(spelling); got != key {
				t.Errorf("%q has the key %q, not %q", spelling, got, key)
			}
		}
	}
}

func TestPeriods(t *testing.T) {
	now := time.Date(2025, 3, 5, 12, 0, 0, 0, time.FixedZone("", -8*3600))
	for text, want := range map[string][2]string{
		"2024":                         {"2024", "2025-01-01T07:59:59.999999Z"},
		"february 2024":                {"2024-02", "2024-03-01T07:59:59.999999Z"},
		"Mar 5, 2024":                  {"2024-03-05", "2024-03-06T07:59:59.999999Z"},
		"yesterday":                    {"2025-03-04", "2025-03-05T07:59:59.999999Z"},
		"2024-03-05 14:30":             {"2024-03-05T22:30:00Z", "2024-03-05T22:30:00.000000Z"},
		"2024-03-05t14:30:00.25+05:30": {"2024-03-05T09:00:00.25Z", "2024-03-05T09:00:00.250000Z"},
		"2024-03-05 14:30:00 +0100":    {"2024-03-05T13:30:00Z", "2024-03-05T13:30:00.000000Z"},
		"01/02/2024":                   {},
		"2024-02-30":                   {},
	} {
		p, err := parsePeriod(text, now)
		if got := [2]string{p.text, stamp(p.last.UnixMicro())}; (err != nil) != (want[0] == "") || err == nil && got != want {
			t.Errorf("%q: got %q, %v", text, got, err)
		}
	}
}

func TestOnlySecretObjectsAreMasked(t *testing.T) {
	for f, secret := range map[record.Fact]bool{
		{Subject: "db", Predicate: "has password", Object: "hunter2xQ9z"}:   true,
		{Subject: "API_KEY", Predicate: "is", Object: "a8f3k2j9d0s7x1"}:     true,
		{Subject: "API_KEY", Predicate: "lives in", Object: "vault/prod-1"}: false,
		{Subject: "parser", Predicate: "reads", Object: "a \"b\"\n\\c"}:     false,
	} {
		if got := maskedValue(f); (got != f.Object) != secret {
			t.Errorf("%+v: got %q", f, got)
		}
	}
}
