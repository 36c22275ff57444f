package settingsfile

import (
	"slices"
	"testing"
)

func FuzzOtherSettingsSurviveInstallAndUninstall(f *testing.F) {
	formats := []Format{JSON, RelaxedJSON, TOML, YAML}
	for i, seed := range []string{
		"{\n  // mine\n  \"servers\": {\"a\": 1},\n  \"plugins\": {\"on\": [\"a\"]}\n}\n",
		`{"servers":{/* none */},"b":[1,],}`,
		"a = 1 # mine\r\n[servers.a]\r\nb = '''\r\n[x]'''\r\n[plugins]\r\non = ['a']",
		"# mine\nservers:\n  a: |\n    text\nplugins:\n  on: [a, b] # both\n",
	} {
		f.Add(uint8(i), seed)
	}
	f.Add(uint8(3), "&all\na: 1\n")
	f.Add(uint8(3), "servers: &shared\n  a: 1\nothers: *shared\n")
	f.Fuzz(func(t *testing.T, kind uint8, before string) {
		format := formats[int(kind)%len(formats)]
		d, server, list := Parse(format, before), Path{"servers", "ours"}, Path{"plugins", "on"}
		if _, taken := find(d.values, server); taken || d.err != nil {
			return
		}
		want, entry, last := leaves(nil, d.values), Object{{"command", "run"}}, len(d.List(list))
		d.Set(server, entry)
		if format != TOML { // whose lists are only written whole
			d.Add(list, "ours")
		}
		installed, err := d.Text()
		if err != nil {
			return
		}
		d = Parse(format, installed)
		if !Same(d.Get(server), entry) {
			t.Fatalf("our entry is not in %q", installed)
		}
		d.Remove(list.To(last))
		d.Remove(server)
		if after, err := d.Text(); err != nil || !slices.Equal(leaves(nil, Parse(format, after).values), want) {
			t.Errorf("%q became %q, then %q, %v", before, installed, after, err)
		}
	})
}
