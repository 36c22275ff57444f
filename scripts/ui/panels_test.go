//go:build ui

package ui

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// chain has three calls in a row, each in a file of its own.
var chain = map[string]string{
	"post/weigh.py":  "def weigh_parcel(parcel):\n    # in grams\n    return len(parcel) * 28\n",
	"post/price.py":  "from post.weigh import weigh_parcel\n\n\ndef price_parcel(parcel):\n    return weigh_parcel(parcel) * 2\n",
	"post/submit.py": "from post.price import price_parcel\n\n\ndef submit_parcel(parcel):\n    return price_parcel(parcel)\n",
}

// choose searches for text, and takes the first match.
func (p *page) choose(text, label string) {
	p.t.Helper()
	p.fill("#search input", text)
	p.see(`#search [role=option][aria-selected=true]`, label)
	p.press(kb.Enter)
	p.see("#panel h2", label)
}

// edit tells the hook of an agent's edit.
func (p *project) edit(path string) {
	p.t.Helper()
	payload, err := json.Marshal(map[string]any{
		"session_id": "s1", "cwd": p.root, "hook_event_name": "PostToolUse", "tool_name": "Edit",
		"tool_input": map[string]string{"file_path": filepath.Join(p.root, path)},
	})
	must(p.t, err)
	p.runWith(string(payload), "_hook", "edit-activity")
}

func (p *project) remembersNoQuestion() {
	p.t.Helper()
	if activity := p.run("activity", "--json"); strings.Contains(activity, `"question"`) {
		p.t.Errorf("a question was recorded: %s", activity)
	}
}

func TestSearchByKeyboard(t *testing.T) {
	shop := builtProject(t, chain)
	p := shop.serve("")
	p.drawn()
	p.press("/weigh")
	p.see(`#search [aria-selected=true]`, "weigh.py")
	p.press(kb.ArrowDown)
	p.see(`#search [aria-selected=true]`, "weigh_parcel()")
	p.press(kb.Escape)
	p.gone(`#search [role=option]`, "")

	p.fill("#search input", "subm_par"+kb.Enter) // Enter comes before the matches do
	p.see("#panel h2", "submit_parcel()")
	p.fill("#search input", "grams")
	p.see(`#search [role=option]`, "weigh_parcel()")
	shop.remembersNoQuestion()
}

func TestSelectAndFollowAnEdge(t *testing.T) {
	shop := builtProject(t, chain)
	shop.run("remember", "Parcels are weighed in grams, never ounces", "--files", "post/weigh.py")
	p := shop.serve("")
	p.choose("weigh_par", "weigh_parcel()")
	p.see("#panel .panel-path", "post/weigh.py:1-3")
	p.see(`#panel .line[data-line="2"] .token-comment`, "# in grams")
	p.see(`#panel [aria-label=Lessons]`, "never ounces")

	p.click(`#panel [aria-label=Callers] a`, "price_parcel()")
	p.focused("#panel h2", "price_parcel()")
	p.see(`#panel [aria-label=Callees] a`, "weigh_parcel()")
	open(t, p.server, p.fragment()).see("#panel h2", "price_parcel()")
}

func TestPanelMarksAStaleDecision(t *testing.T) {
	shop := builtProject(t, chain)
	shop.run("decisions", "record", "--title=Weigh in grams", "--rationale=Carriers do", "--symbols=weigh_parcel")
	shop.write("post/weigh.py", "def weigh_parcel(parcel):\n    return len(parcel)\n")
	shop.commit()
	p := shop.serve("#selected=weigh_parcel")
	p.see("#panel .panel-note.stale", "Weigh in grams")
}

func TestPanelWithoutASelection(t *testing.T) {
	shop := newProject(t, chain)
	shop.write("checkout.py", "from post.submit import submit_parcel\n\nsubmit_parcel([])\n")
	shop.run("build")
	p := shop.serve("#by=folder&selected=long_gone")
	p.expectError("api/show")
	p.click("#panel .empty button", "Clear the selection")
	p.see("#panel h2", "shop")
	p.click(`#panel [aria-label="Most depended on"] a`, "post")
	p.see(`#panel [aria-label="Ways in"]`, "submit.py")
}

func TestBlastRadius(t *testing.T) {
	p := builtProject(t, chain).serve("")
	p.choose("weigh_par", "weigh_parcel()")
	p.click("#panel .segmented button", "1 step")
	p.see(".blast-results a", "price_parcel()")
	p.gone(".blast-results a", "submit_parcel()")
	p.click("#panel .segmented button", "2 steps")
	p.see(".blast-results a", "submit_parcel()")
	p.click("#panel .segmented button", "Off")
	p.gone(".blast-results a", "")
}

func TestAskShowsTheAgentsContext(t *testing.T) {
	const question = "what does a parcel weigh"
	shop := builtProject(t, chain)
	p := shop.serve("#tab=ask")
	p.fill("#view-ask [name=budget]", "300")
	p.fill("#view-ask textarea", question+kb.Enter)
	p.see(".hit .signals", "Words")
	want := shop.run("query", question, "--budget=300", "--no-learn")
	if got := value[string](p, `() => document.querySelector(".context").textContent`); got != want {
		t.Errorf("the page shows\n%q\nand an agent gets\n%q", got, want)
	}
	p.do(chromedp.Reload())
	p.see(".context", "def weigh_parcel")
	shop.remembersNoQuestion()

	// The verdict is about the page's question, though an agent has asked another since.
	shop.run("query", "how is tax added")
	p.click(".hit[open] button", "Wrong")
	p.see(".verdict", "lower for questions like “"+question+"”")
	if explained := shop.run("query", question, "--trace-verbose", "--json"); !strings.Contains(explained, `"rejected"`) {
		t.Errorf("the verdict changed no rank: %s", explained)
	}
}

func TestLiveLog(t *testing.T) {
	shop := builtProject(t, chain)
	p := shop.serve("")
	p.see(".log-connection", "Live")
	shop.edit("post/weigh.py")
	p.see(`#log li[data-kind=edit]`, "post/weigh.py")
	p.click("#log > button", "Log")
	p.click(`#log li[data-kind=edit] a`, "post/weigh.py")
	p.see("#panel h2", "weigh.py")

	// An edit of the selected file reaches the panel.
	shop.write("post/weigh.py", "def weigh_parcel(parcel):\n    return 454\n")
	shop.edit("post/weigh.py")
	p.see("#panel .source", "454")
	shop.run("query", "price of a parcel")
	p.see(`#log li:first-child[data-kind=question]`, "price of a parcel")
}

func TestNamesLikeTagsStayText(t *testing.T) {
	const (
		symbol = "<img src=x onerror=window.ran=1>"
		file   = "<svg onload=window.ran=1>.test.js"
	)
	shop := builtProject(t, map[string]string{
		"gauge.js": "export function gauge() {}\n",
		file:       "import { gauge } from './gauge.js';\ntest('" + symbol + "', () => { gauge(); });\n",
	})
	p := shop.serve("")
	seeText := func(selector, text string) {
		t.Helper()
		p.see(selector, text)
		if markup := value[string](p, `() => String(window.ran ?? document.querySelector("[onerror], [onload]")?.outerHTML)`); markup != "undefined" {
			t.Fatalf("in %s, a name became markup: %s", selector, markup)
		}
	}
	p.fill("#search input", "<img")
	seeText("#search [role=option]", symbol)
	p.press(kb.Enter)
	seeText("#panel h2", symbol)
	seeText("#panel .panel-path", file)
	seeText("#panel .source", symbol)
	p.click(`#panel [aria-label=Callees] a`, "gauge()")
	seeText(`#panel [aria-label=Callers]`, symbol)
	p.click("#panel .segmented button", "1 step")
	seeText(".blast-results", symbol)
	p.choose("<svg", file)
	shop.edit(file)
	seeText("#log", file)

	p.click("#tabs button", "Ask")
	p.fill("#view-ask textarea", symbol+kb.Enter)
	seeText(".context", symbol)
	seeText(".hit", file)
}
