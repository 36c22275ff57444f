//go:build postgres

package conformance

import (
	"os"
	"strings"
	"testing"
)

const prompt = `{"session_id":"s1","prompt":"how does Cart.total add the tax?"}`

// documented returns the first block of code in a language under a heading of docs/reference/scaling.md.
func documented(t *testing.T, heading, language string) string {
	page, err := os.ReadFile("../../docs/reference/scaling.md")
	_, section, _ := strings.Cut(string(page), "# "+heading+"\n")
	_, block, _ := strings.Cut(section, "```"+language+"\n")
	block, _, found := strings.Cut(block, "```")
	if !found {
		t.Fatalf("no %s under %q: %v", language, heading, err)
	}
	return block
}

func (c checkout) wantUnbuilt() {
	c.t.Helper()
	c.sh(`test ! -e .neuralmind/manifest.json && test ! -e .neuralmind/vectors.pid && test -z "$(git status --porcelain)"`)
}

func TestTheRecipeForCI(t *testing.T) {
	t.Parallel()
	origin := newShop(t, newDatabase(t, server).env()...)
	for _, name := range []string{"refund", "rebate"} {
		job := origin.commit(name).clone().with("BRANCH=main")
		job.sh("git checkout -q --detach\n" + documented(t, "Publish from CI", "sh"))
	}
	if got := origin.snapshots(); len(got) != 2 || got[0].Branch != "main" || got[0].Commit+"\n" != origin.sh("git rev-parse HEAD") {
		t.Errorf("got %+v", got)
	}
}

func TestAReaderNeedsOnlySelect(t *testing.T) {
	d, publisher := published(t, withVectors)
	publisher.commit("rebate").sh("neuralmind snapshot publish")
	d.sql(documented(t, "Roles", "sql") + "ALTER ROLE neuralmind_reader PASSWORD 'reading';")
	reader := publisher.clone().with("NEURALMIND_SHARED_URL=" + server.URL(d.name, "neuralmind_reader", "reading"))
	before := d.contents()
	wantIn(t, reader.sh(`neuralmind query "sum of the prices" && neuralmind snapshot list && neuralmind snapshot pull`), "cart.py", "Pulled")
	reader.commit("refund")
	for _, line := range []string{"neuralmind snapshot publish", "neuralmind snapshot prune --keep 1"} {
		if got := reader.try(line, ""); got.code != 1 || !strings.Contains(got.problems, "GRANT") {
			t.Errorf("%s: %+v", line, got)
		}
	}
	wantEqual(t, "the database", d.contents(), before)
}

func TestACloneIsAnsweredWithoutBuilding(t *testing.T) {
	d, publisher := published(t, withVectors, "NEURALMIND_MEMORY=0")
	before, sandbox := d.contents(), publisher.clone()
	for _, line := range []string{
		`neuralmind search --json "sum of the prices"`, `neuralmind query "where are retries limited?"`, "neuralmind impact Cart.total", "neuralmind skeleton shop/cart.py",
	} {
		got := sandbox.try(line, "")
		wantEqual(t, line, got.problems+got.out, publisher.sh(line))
	}
	wantIn(t, sandbox.sh("neuralmind search --print-pipeline total"), "nm-index-pg search")
	wantIn(t, sandbox.sh("neuralmind doctor"), "[ok]   Shared index")
	wantIn(t, sandbox.try("neuralmind validate --write", "").problems, "neuralmind snapshot pull")
	sandbox.wantUnbuilt()
	wantEqual(t, "the database", d.contents(), before)
}

// callTool returns the MCP server's reply to one call.
func (c checkout) callTool(name, arguments string) string {
	return c.with("CALL=" + `{"name":"` + name + `","arguments":` + arguments + `}`).sh(`coproc neuralmind mcp
		server=$COPROC_PID
		ask() { printf '{"jsonrpc":"2.0","id":1,"method":"%s","params":%s}\n' "$1" "$2" >&"${COPROC[1]}"; read -r reply <&"${COPROC[0]}"; }
		ask initialize '{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"test","version":"1"}}'
		ask tools/call "$CALL"
		echo "$reply"; kill $server; wait`)
}

func TestAgentsAreAnsweredAndToldWhatIsBehind(t *testing.T) {
	d, publisher := published(t)
	before, sandbox := d.contents(), publisher.clone()
	const behind = "snapshot"
	if block := sandbox.feed("neuralmind _hook prompt-submit", prompt); !strings.Contains(block, "cart.py") || strings.Contains(block, behind) {
		t.Errorf("got %s", block)
	}
	sandbox.sh("echo '# rounded' >>shop/cart.py && git commit -q -a -m round")
	wantIn(t, sandbox.try("neuralmind search total", "").problems, behind, "shop/cart.py")
	wantIn(t, sandbox.sh("neuralmind query --json total | jq -c .stale"), `["shop/cart.py"]`)
	wantIn(t, sandbox.callTool("neuralmind_search", `{"query":"total"}`), "cart.py", behind)
	wantIn(t, sandbox.feed("neuralmind _hook prompt-submit", strings.Replace(prompt, "s1", "s2", 1)), "cart.py", behind)
	wantIn(t, sandbox.sh("neuralmind doctor"), "[warn] Shared index")
	sandbox.wantUnbuilt()
	wantEqual(t, "the database", d.contents(), before)
}

func TestAnUnpublishedProjectIsBuiltAsUsual(t *testing.T) {
	t.Parallel()
	d := newDatabase(t, server)
	for _, prepare := range []string{"true", "git remote remove origin"} {
		c := newShop(t, d.env()...)
		c.sh(prepare)
		if block := c.feed("neuralmind _hook prompt-submit && test ! -e .neuralmind", prompt); block != "" {
			t.Errorf("the hook said %s", block)
		}
		wantIn(t, c.sh("neuralmind search total && test -e .neuralmind/manifest.json"), "cart.py")
	}
	wantEqual(t, "the count of schemas", d.sql("SELECT count(*) FROM pg_namespace WHERE nspname = 'neuralmind'"), "0")
}

func TestThePasswordIsInNoOutput(t *testing.T) {
	d, publisher := published(t)
	const wrong = "opensesame"
	mistaken := server.URL(d.name, "postgres", wrong)
	for _, address := range []string{
		d.url, mistaken, strings.Replace(mistaken, wrong, "%zz/"+wrong, 1), strings.Replace(mistaken, "sslmode=disable", "sslmode=never", 1),
		"host=127.0.0.1 port=none password = '" + wrong,
	} {
		c := publisher.clone().with("NEURALMIND_SHARED_URL=" + address)
		got := c.try(`exec 2>&1; set +e
			for command in 'search total' 'search --print-pipeline total' 'snapshot publish --print-pipeline' 'snapshot list' 'config list' 'doctor --json'; do
				neuralmind $command
			done
			neuralmind _hook prompt-submit; nm-index-pg check; find . "$HOME/.cache" "$HOME/.local" -type f -exec cat {} +`, prompt)
		wantIn(t, got.out, "shared.url", "Shared index")
		if strings.Contains(got.out, wrong) || strings.Contains(got.out, server.Password) {
			t.Errorf("the password of %s was printed or stored", address)
		}
	}
}

func TestOnlyTheUserNamesTheAddress(t *testing.T) {
	d, publisher := published(t)
	c := publisher.clone().with("NEURALMIND_SHARED_URL=", "URL="+d.url)
	if got := c.try(`neuralmind config set shared.url "$URL"`, ""); got.code == 0 || strings.Contains(got.problems, server.Password) {
		t.Errorf("got %+v", got)
	}
	c.sh(`printf 'shared:\n  url: "%s"\n' "$URL" >.neuralmind.yaml`)
	wantIn(t, c.try("neuralmind snapshot list", "").problems, "NEURALMIND_SHARED_URL")
	got := c.sh(`neuralmind config set --user shared.url "$URL" 2>&1 && neuralmind snapshot list`)
	if !strings.Contains(got, "example.com/team/shop") || strings.Contains(got, server.Password) {
		t.Errorf("got %s", got)
	}
}
