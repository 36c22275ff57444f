//go:build ui

package ui

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// looks waits for the page's background to be light or dark.
func (p *page) looks(theme string) {
	p.t.Helper()
	p.until(`(theme) => (getComputedStyle(document.body).backgroundColor.match(/\d+/)[0] > 128 ? "light" : "dark") === theme`, theme)
}

func TestThemeFollowsTheSystemUntilChosen(t *testing.T) {
	page := builtProject(t, nil).serve("")
	page.drawn()
	for _, theme := range []string{"light", "dark"} {
		must(t, page.tab.Prefer(theme))
		page.looks(theme)
	}
	page.click("#theme", "")
	page.looks("light")
	page.do(chromedp.Reload())
	page.drawn()
	page.looks("light")
}

// largerShop has too many files for the map to show without groups.
func largerShop(t *testing.T) *project {
	files := map[string]string{}
	for i := range 30 {
		files[fmt.Sprintf("aisle%d/shelf%d.py", i/3, i)] = "def count():\n    return 0\n"
	}
	return builtProject(t, files)
}

func TestOpenGroupIsRestoredByItsLinkAndClosedByBack(t *testing.T) {
	page := largerShop(t).serve("#by=folder")
	page.drawn()
	page.gone("#outline [data-kind=file]", "cart.py")
	page.click("#outline [data-kind=group]", "shop")
	page.click("#map-card button", "Open")
	page.click("#outline [data-kind=file]", "cart.py")
	page.see("#panel", "cart.py")

	other := open(t, page.server, page.fragment())
	other.see("#outline [aria-selected=true]", "cart.py")
	other.see("#panel", "cart.py")
	other.see("[data-by][aria-pressed=true]", "Folders")

	page.until(`() => (history.go(-2), true)`)
	page.gone("#outline [data-kind=file]", "cart.py")
}

// tabTo presses Tab until the focus is on an element that holds text.
func (p *page) tabTo(selector, text string) {
	p.t.Helper()
	const mostStops = 40
	for range mostStops {
		p.press(kb.Tab)
		if value[[1]bool](p, `(selector, text) => [`+hasFocus+`(selector, text)]`, selector, text)[0] {
			return
		}
	}
	p.t.Fatalf("Tab never reaches %s with %q", selector, text)
}

func TestKeysAloneReachASymbolAndTheMemory(t *testing.T) {
	page := largerShop(t).serve("#by=folder")
	page.drawn()
	page.tabTo("#outline [role=treeitem]", "shop")
	page.press(kb.Enter)
	page.see("#outline [data-kind=file]", "cart.py")
	page.press(kb.ArrowDown)
	page.focused("[data-kind=file]", "cart.py")
	page.press(kb.ArrowRight)
	page.see("#outline [data-kind=symbol]", "Cart")
	page.press(kb.ArrowDown + " ")
	page.see("#panel", "Holds what a customer is about to buy")

	page.press("3")
	page.see("button", "Add a lesson")
	page.tabTo("button", "Add a lesson")
	page.press(kb.Enter)
	page.focused("[name=text]", "")
	page.press(kb.Escape)
	page.focused("button", "Add a lesson")
	page.press("?")
	page.see("dialog", "Keyboard shortcuts")
}

func TestUnbuiltProjectExplainsItselfInEachView(t *testing.T) {
	page := newProject(t, nil).serve("#tab=memory")
	page.see("#view-memory .empty", "No lessons yet")
	page.click("#tabs button", "Usage")
	page.see("#view-usage .empty", "Nothing was asked")
	page.click("#tabs button", "Map")
	page.build()
	page.see("#outline", "cart.py")
	page.see("#panel", "Symbols")
}

// The other tests would pass on a broken page if its problems went unseen.
func TestProblemsAreNoticed(t *testing.T) {
	page := builtProject(t, nil).serve("")
	page.drawn()
	page.until(`async () => {
		console.error("said");
		document.body.setAttribute("style", "color: red");
		setTimeout(() => { throw new Error("thrown"); });
		await new Promise((next) => setTimeout(next));
		return true;
	}`)
	page.expected = []string{"said", "Content Security Policy", "thrown"}
	page.drawn()
	problems := strings.Join(page.tab.Problems(), "\n")
	for _, part := range page.expected {
		if !strings.Contains(problems, part) {
			t.Errorf("%q is not among the problems:\n%s", part, problems)
		}
	}
}
