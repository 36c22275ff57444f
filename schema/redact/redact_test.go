package redact

import (
	"math/rand/v2"
	"os"
	"strings"
	"testing"
)

// Tokens are put together here so that no scanner takes this file for a leak.
const random = "q7Zp3Kd9Xw1Lm5Rt8Vb2Nc6Hy4Gf0JsAeUiO"

// In these texts, « and » enclose what must be masked.
var secrets = []struct{ kind, text string }{
	{"aws-access-key", "id = «AKIA" + "Q7ZP3KD6XW2LM5RT»\n"},
	{"github-token", `token = "«ghp_` + random + `»"`},
	{"gitlab-token", "«glpat-" + random[:20] + "»"},
	{"slack-token", "use «xoxb-" + "1234567890-" + random[:24] + "»."},
	{"stripe-key", "Stripe('«sk_live_" + random[:24] + "»')"},
	{"anthropic-key", "«sk-ant-" + "api03-" + random + "»"},
	{"openai-key", "OPENAI_API_KEY=«sk-proj-" + random + "»"},
	{"google-key", "?x=«AIza" + random[:35] + "»&y"},
	{"npm-token", "//example.test/:_authToken=«npm_" + random + "»"},
	{"pypi-token", "«pypi-Ag" + random + "»"},
	{"huggingface-token", `"a\n«hf_` + random[:34] + `»"`},
	{"jwt", "«eyJ" + random + ".eyJ" + random + "." + random + "»;"},
	{"private-key", "-----BEGIN RSA PRIVATE" + " KEY-----\n«" + random + "\n" + random + "\nab==»\n-----END RSA PRIVATE KEY-----\n"},
	{"private-key", `"-----BEGIN PRIVATE` + ` KEY-----\n«` + random + `\n` + random + `»\n-----END PRIVATE KEY-----\n"`},
	{"private-key", "-----BEGIN EC PRIVATE" + " KEY-----\r\n«" + random + "»\r\n"},
	{"password", "postgres://app:«s3cr@t»@db.example.test/app"},
	{"bearer-token", "Authorization: Bearer «" + random + "»"},
	{"basic-auth", "'Authorization': 'Basic «YWxhZGRpbjpvcGVuc2VzYW1l»'"},
	{"api-key", `API_KEY = "«` + random + `»"`},
	{"api-key", `api_key: str = '«a1b2c3d4e5»'`},
	{"api-key", `const apiKey string = "«a1b2c3d4e5»"`},
	{"api-key", `#define API_KEY "«a1b2c3d4e5»"`},
	{"api-key", `config["SECRET_KEY"] = b"«a1b2c3d4e5»"`},
	{"api-key", "aws_secret_access_key = «wJalr/K7MDENG+bPxRfiCY»\n"},
	{"api-key", `<add key="ApiKey" value="«a1b2c3d4e5»"/>`},
	{"secret", "secret_key: x\nclient_secret: «" + random + "» # mine\n"},
	{"secret", `{\"client_secret\":\"«a1b2c3d4e5»\"}`},
	{"token", `{"access_token": "«` + random + `»"}`},
	{"password", "export DB_PASSWORD=«swordfish»\r\n"},
	{"password", "[db]\npassword = «hunter22»\n"},
	{"password", "db:\n  password: «Tr0ub4dor&3»"},
	{"password", `password := "«correct-horse-battery»"`},
	{"password", "'password' => '«hunter2»',"},
	{"password", "define('DB_PASSWORD', '«hunter2»');"},
	{"password", "<password>«hunter2»</password>"},
	{"password", "Server=db;Password=«hunter2»;Port=1"},
	{"password", "login --password=«hunter2» now"},
	{"password", "deploy with password=«hunter2secret» and wait"},
	{"password", "log in with password=«swordfish»"},
	{"password", "Use password=«Swordfish», then wait."},
	{"password", "password=«swordfish» works on staging"},
	{"password", "it failed (as root, password=«swordfish» was wrong)"},
	{"password", `connect with password="«swordfish»" first`},
	{"secret", "sign it with secret=«opensesame»."},
	{"databricks-token", "«dapi" + strings.Repeat("3f9c2ab1", 4) + "»"},
	{"grafana-token", "«glsa_" + random[:32] + "_3f9c2ab1»"},
	{"notion-token", "«ntn_" + "12345678901" + random[:35] + "»"},
	{"api-key", "Staging needs api_key=«Hq7zPw91LmXv»."},
	{"password", `password = """«Hq7zPw91LmXv»"""`},
	{"password", "password = '''\n  «Hq7zPw91LmXv»\n'''"},
	{"password", `var password = []byte("«Hq7zPw91LmXv»")`},
	{"password", `let password = Some(String::from("«Hq7zPw91LmXv»"));`},
	{"password", `let password: &[u8] = br#"«Hq7zPw91LmXv»"#;`},
	{"password", `String password = new String("«Hq7zPw91LmXv»");`},
	{"password", `NSString *password = @"«Hq7zPw91LmXv»";`},
	{"api-key", "FROM a\nENV API_KEY «Hq7zPw91LmXv»\n"},
	{"api-key", "ARG api_key=«Hq7zPw91LmXv»\n"},
	{"token", `ARG NPM_TOKEN "«Hq7zPw91LmXv»"`},
	{"password", "curl -u bob:«Hq7zPw91LmXv» example.test"},
	{"password", "curl -s \\\n\t--user 'bob:«Hq7zPw91LmXv»'"},
	{"password", "curl -sSu bob:«Hq7zPw91LmXv» example.test"},
	{"password", `static PASSWORD: &'static str = "«Hq7zPw91LmXv»";`},
	{"password", `password = f"«Hq7zPw91LmXv»"`},
	{"token", `run(["login", "--token", "«Hq7zPw91LmXv»"])`},
	{"token", "a=$(login --token «Hq7zPw91LmXv»);"},
	{"password", "mysql --password=«Hq7zPw91LmXv»"},
	{"password", "java -Ddb.password=«Hq7zPw91LmXv» -jar a"},
	{"token", "deploy --token «Hq7zPw91LmXv» --force"},
	{"token", "deploy --token=«Hq7zPw91LmXv» --force"},
	{"api-key", `deploy --api-key "«Hq7zPw91LmXv»"`},
}

func TestSecretsAreMasked(t *testing.T) {
	for _, test := range secrets {
		before, rest, _ := strings.Cut(test.text, "«")
		value, after, _ := strings.Cut(rest, "»")
		want := before + "[REDACTED:" + test.kind + "]" + strings.Repeat("\n", strings.Count(value, "\n")) + after
		if got := Mask(before + value + after); got != want {
			t.Errorf("got  %q\nwant %q", got, want)
		}
		if again := Mask(want); again != want {
			t.Errorf("masking %q again gave %q", want, again)
		}
	}
}

func TestOrdinaryTextIsLeftAlone(t *testing.T) {
	for _, text := range []string{
		"token = next_token()", "token = tokens[i1]", "password = self.password2\n", "password = password1\n",
		"secret: Uint8Array\n", "api_key=settings.API_KEY,", `if password == "hunter22":`, `token = "identifier"`,
		"'password' => 'required|min:8'", "'password' => 'hashed'", `"password": "Enter your password"`,
		`PASSWORD = "current-password"`, `api_key = "YOUR_API_KEY_1"`, `api_key = "<key-number-1>"`, "TOKEN=${GITHUB_TOKEN}",
		"token: ${{ secrets.NPM_TOKEN }}", "PASSWORD=$DB_PASSWORD_2", `key = "a1b2c3d4e5f6"`, `bypass = "a1b2c3d4"`,
		`private_key = "certs/server1.pem"`, `token_url = "a1b2c3d4e5f6a1b2c3"`, `TOKEN = r"[a-z0-9]+[A-Z0-9]*"`,
		"https://user:password@example.test", "https://example.test:8080/a@b", "redis://:${PASS}@host", "ssh://git@example.test:22",
		`password = getenv("DB_PW_2024")`, `password = """Your own, 8 letters."""`, "docker run -u 1000:1000 a", "curl -u $USER:$PASS a",
		"curl a\ndocker run --user app1:group1", "the --password option", `password = f"{a}-2024"`, `option("--password", "-p")`, "--password PASSWORD", "--token $CI_TOKEN_123", "ARG API_KEY\nRUN make123456",
		"connect(user=name, password=entered)", "let password=entered", "String password=entered", "lambda password=entered: 1",
		"UPDATE users SET password=hashed WHERE id=1", "f(a, password=entered if a else b)", "call it with password=userInput",
		"with password=required", "f(password=entered or saved)", "with token=identifier", "dapifer", "the pul-request-2024",
		"Bearer authentication_is_required", "Basic configuration", "task-scheduler-2024-release-notes", "sk-learn-is-a-library-for-python",
		"ghp_" + strings.Repeat("x", 36), `if line == "-----BEGIN PRIVATE` + ` KEY-----" { return parsePrivateKeyFromTheText(rest) }`,
	} {
		if got := Mask(text); got != text {
			t.Errorf("%q became %q", text, got)
		}
	}
}

func TestFragmentsKeepTheirLines(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 20000 {
		var text string
		for range 3 {
			source := strings.NewReplacer("«", "", "»", "").Replace(secrets[random.IntN(len(secrets))].text)
			start := random.IntN(len(source)) * random.IntN(2)
			text += source[start : start+random.IntN(len(source)-start+1)]
		}
		if got := Mask(text); strings.Count(got, "\n") != strings.Count(text, "\n") {
			t.Fatalf("%q became %q", text, got)
		}
	}
}

func BenchmarkMask(b *testing.B) {
	source, err := os.ReadFile("../stream/pipe.go")
	if err != nil {
		b.Fatal(err)
	}
	text := string(source)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		Mask(text)
	}
}
