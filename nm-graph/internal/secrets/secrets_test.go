package secrets

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"
)

var (
	slot      = regexp.MustCompile(`«(\w)(\d+)»`)
	alphabets = map[string]string{
		"a": "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789", "l": "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
		"u": "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567", "h": "0123456789abcdef", "d": "0123456789",
		"n": "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-", "b": "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+/",
	}
)

// fill replaces each «alphabet length» by random characters, so that this file holds no key.
func fill(random *rand.Rand, template string) string {
	return slot.ReplaceAllStringFunc(template, func(found string) string {
		parts := slot.FindStringSubmatch(found)
		length, _ := strconv.Atoi(parts[2])
		text := make([]byte, length)
		for i := range text {
			text[i] = alphabets[parts[1]][random.IntN(len(alphabets[parts[1]]))]
		}
		return string(text)
	})
}

var issued = strings.Fields(`
	AKIA«u16» ASIA«u16» ghp_«a36» gho_«a36» ghs_«a36» github_pat_«a22»_«a59» glpat-«n20» glrt-«n20» gloas-«h64»
	sk-ant-api03-«n93»AA sk-proj-«n74»T3BlbkFJ«n74» sk-«a48» hf_«l34» gsk_«a52» xai-«a80» pplx-«a48» AIza«n35» GOCSPX-«n28»
	xoxb-«d12»-«d13»-«a24» xoxp-«d12»-«d12»-«d12»-«h32» https://hooks.slack.com/services/T«u8»/B«u10»/«a24»
	sk_live_«a24» rk_live_«a99» whsec_«a32» npm_«a36» pypi-AgEIcHlwaS5vcmc«n120» rubygems_«h48» dckr_pat_«n27»
	SG.«n22».«n43» SK«h32» xkeysib-«h64»-«a16» shpat_«h32» sq0atp-«n22» dop_v1_«h64» dapi«h32» dp.pt.«a43» hvs.«n95»
	lin_api_«a40» ntn_«d11»«a35» PMAK-«h24»-«h34» pul-«h40» glsa_«a32»_«h8» sntryu_«h64» sgp_«h40» LTAI«a20» AKCp«a69»
	pscale_tkn_«a43» HRKU-AA«n58» dt0c01.«u24».«u64» «a14».atlasv1.«a67» «a3»8Q~«a34» ops_eyJ«a260» pnu_«a36» EZAK«a54»`)

func TestKeysOfManyIssuersAreFound(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	places := [][2]string{
		{"app/client.py", "client = connect(\"%s\")\n"}, {".env", "A=1\nVALUE=%s\n"}, {"deploy.yaml", "env:\n  - %s\n"},
		{"README.md", "Run it with `%s` set.\n"}, {"tests/test_a.py", "x = '%s'\n"}, {"a.min.js", strings.Repeat("f(a1);", 500) + `g("%s");`},
	}
	found, all := 0, 0
	for _, template := range issued {
		missed := 0
		for i := range 5 * len(places) {
			place := places[i%len(places)]
			if got := Find(place[0], fmt.Sprintf(place[1], fill(random, template))); len(got) != 1 || got[0].Verdict != High {
				missed++
			}
		}
		if all, found = all+5*len(places), found+5*len(places)-missed; missed > 1 {
			t.Errorf("%s was missed %d times", template, missed)
		}
	}
	if t.Logf("found %d of %d keys in %d formats", found, all, len(issued)); found*200 < all*199 {
		t.Error("over one key in 200 was missed")
	}
}

func TestVerdicts(t *testing.T) {
	const pem = "-----BEGIN RSA PRIVATE" + " KEY-----\n«b64»\n«b64»\n-----END RSA PRIVATE KEY-----\n"
	random := rand.New(rand.NewPCG(3, 4))
	for _, test := range []struct {
		path, text, kind string
		want             Verdict
	}{
		{"id_rsa", pem, kindPrivateKey, High},
		{"tests/certs/a.key", pem, kindPrivateKey, Example},
		{"a.json", `{"SecretAccessKey": "«b40»"}`, "aws-secret-access-key", High},
		{"a.json", `{"SessionToken": "«b300»"}`, "aws-session-token", High},
		{"a.cs", `"AccountName=a;AccountKey=«b86»==;"`, "azure-storage-key", High},
		{"a.js", "t = 'eyJ«a30».eyJ«a40».«n43»'", "jwt", High},
		{"a.sh", "curl -H 'Authorization: Bearer «a32»' a", "bearer-token", High},
		{"a.py", "'postgres://app:«a16»@db.shop.io/a'", kindURL, High},
		{"yarn.lock", "resolved https://ci:«a16»@npm.shop.io/a.tgz", kindURL, High},
		{"tests/a.py", "'postgres://app:«a16»@db.shop.io/a'", kindURL, Heuristic},
		{"a.py", "'postgres://postgres:postgres@localhost/a'", kindURL, Example},
		{"A.java", `public static final String PASSWORD = "«a20»";`, kindAssignment, Heuristic},
		{"a.py", `password = "SuperSecret123!"`, kindAssignment, Heuristic},
		{"a.py", `STRIPE_KEY = "«a32»"`, kindAssignment, Heuristic},
		{".env", "DB_PASSWORD=swordfish\n", kindAssignment, Heuristic},
		{"a.py", `datadog_api = "«h40»"`, "datadog-access-token", Heuristic},
		{"a.yaml", "kind: Secret\ndata:\n  login: «a24»\n", "kubernetes-secret-yaml", Heuristic},
		{"NOTES.md", `api_key = "«h32»"`, kindAssignment, Heuristic},
		{"docs/config.md", `api_key = "«h32»"`, kindAssignment, Example},
		{"tests/a.py", `api_key = "«h32»"`, kindAssignment, Example},
		{".github/workflows/a.yml", "  DB_PASSWORD: Local1234\n", kindAssignment, Example},
		{"appveyor.yml", "  DB_PASSWORD: Local1234\n", kindAssignment, Example},
		{"README.md", "export SESSION_SECRET=«h16»...«h16»\n", kindAssignment, Example},
		{"README.md", "sk_test_«a24»", "stripe-secret-key", Example},
		{"a.py", "AKIA«u9»EXAMPLE", "aws-access-key-id", Example},
		{"a.py", `password = "changeme"; api_key = os.environ["X"]; KEY=${VAR}`, "", dismissed},
		{"a.py", `cache_key = "user_profile_v2_settings"`, "", dismissed},
		{"a.py", `public_key = "«a44»"`, "", dismissed},
		{"a.py", `# sourcegraph, at commit «h40» `, "", dismissed},
		{"Cargo.lock", `token = "«h64»"`, "", dismissed},
		{"a.css", "url(data:image/png;base64,«a80»/AKIA«u16»+«a80»)", "", dismissed},
	} {
		var got Secret
		found := Find(test.path, fill(random, test.text))
		if len(found) > 0 {
			got = found[0]
		}
		if len(found) > 1 || got.Kind != test.kind || got.Verdict != test.want {
			t.Errorf("%s: %q gave %d, the first %q with verdict %d; want %q with %d", test.path, test.text, len(found), got.Kind, got.Verdict, test.kind, test.want)
		}
	}
}

func TestAPreviewShowsLittleOfAShortSecret(t *testing.T) {
	for value, want := range map[string]string{"abcd": "…(4 chars)", "éwordfish": "é…(9 chars)", strings.Repeat("ab", 20): "abab…(40 chars)"} {
		if got := (Secret{Value: value}).Preview(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

// An update of the rules must bring nothing that is passed over, or that fails only when first used.
func TestEveryRuleIsUnderstood(t *testing.T) {
	var file ruleFile
	meta, err := toml.Decode(gitleaksRules+"\n"+ownRules, &file)
	if err != nil || len(meta.Undecoded()) > 0 {
		t.Fatal(err, meta.Undecoded())
	}
	lists := []allowlist{file.Allowlist}
	for _, r := range file.Rules {
		if lists = append(lists, r.Allowlists...); r.Regex.source == "" {
			continue
		}
		if r.fits("a"); r.Regex.compiled().NumSubexp() < r.SecretGroup || len(r.Keywords) == 0 {
			t.Errorf("%s lacks its group or its keywords", r.ID)
		}
	}
	for _, list := range lists {
		for _, p := range append(list.Paths, list.Regexes...) {
			p.compiled()
		}
	}
}
