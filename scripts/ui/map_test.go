//go:build ui

package ui

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"
)

// warehouse has six folders of 35 files, each of which calls into the next folder.
func warehouse(t *testing.T) *project {
	files := map[string]string{}
	for aisle := range 6 {
		for shelf := range 35 {
			files[fmt.Sprintf("aisle%d/shelf%d.py", aisle, shelf)] = fmt.Sprintf(
				"from aisle%d.shelf0 import count as following\n\ndef count():\n    return following()\n", (aisle+1)%6)
		}
	}
	return builtProject(t, files)
}

// labelAt waits for the map to come to rest, and returns the middle of a name on it.
func (p *page) labelAt(name string) [2]float64 {
	p.t.Helper()
	return value[[2]float64](p, `async (name) => {
		const middle = () => {
			const box = `+shown+`(".map-label", name)?.getBoundingClientRect();
			return box && [box.x + box.width / 2, box.y + box.height / 2];
		};
		const before = middle();
		await new Promise((next) => setTimeout(next, 400));
		await new Promise(requestAnimationFrame);
		return String(before) === String(middle()) && before;
	}`, name)
}

func TestDoubleClickOpensAGroupAndClosingPutsAllBack(t *testing.T) {
	page := warehouse(t).serve("#by=folder")
	before := page.labelAt("aisle2")
	at := page.labelAt("aisle1")
	page.do(chromedp.MouseClickXY(at[0], at[1]), chromedp.MouseClickXY(at[0], at[1], chromedp.ClickCount(2)))
	page.see(".map-crumbs", "aisle1")
	page.labelAt("shelf0.py")
	page.until(`() => {
		const boxes = [...document.querySelectorAll(".map-label:not([hidden])")].map((label) => label.getBoundingClientRect());
		const collide = (a, b) => a !== b && a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
		return boxes.length > 25 && !boxes.some((a) => boxes.some((b) => collide(a, b)));
	}`)

	page.click(".map-crumbs button", "shop")
	page.gone(".map-label", "shelf0.py")
	if after := page.labelAt("aisle2"); after != before {
		t.Errorf("aisle2 was at %v, and is now at %v", before, after)
	}
	if elsewhere := open(t, page.server, "#by=folder").labelAt("aisle2"); elsewhere != before {
		t.Errorf("aisle2 is at %v in one window, and at %v in another", before, elsewhere)
	}
}

func TestOldestGroupsCloseWhenTooMuchIsOpen(t *testing.T) {
	fragment := "#by=folder"
	for aisle := range 6 {
		fragment += fmt.Sprintf("&open=folder:aisle%d", aisle)
	}
	page := warehouse(t).serve(fragment)
	page.see("#outline [aria-expanded=true]", "aisle5")
	page.see("#outline [aria-expanded=false]", "aisle0")
	page.until(`() => document.querySelectorAll("#outline [role=treeitem]").length <= 160 && !location.hash.includes("aisle0")`)
}

func TestLegendHidesAKindOfEdge(t *testing.T) {
	page := warehouse(t).serve("#by=folder")
	page.click("#outline [data-kind=group]", "aisle1")
	page.click("#map-card .structural", "uses aisle2")
	page.see("#map-card .structural", "used by aisle1")
	page.click(".map-legend button", "Structure")
	page.gone("#map-card .structural", "")
}

func TestGroupClosesOverAFileSelectedByItsPath(t *testing.T) {
	page := warehouse(t).serve("#by=folder&selected=aisle3/shelf7.py")
	page.see("#outline [aria-selected=true]", "shelf7.py")
	page.click("#outline [aria-expanded=true] .twisty", "")
	page.see("#outline [aria-expanded=false]", "aisle3")
	page.gone("#panel h2", "shelf7.py")
}

// build presses the map's Build button, and waits out the reload that follows.
func (p *page) build() {
	p.t.Helper()
	p.expectError("409")
	p.click(".map-notice button", "Build the index")
	p.do(chromedp.WaitVisible("#outline [role=treeitem]"))
}

func TestMapOffersToBuildAndSaysWhenNothingIsJoined(t *testing.T) {
	page := newProject(t, map[string]string{".gitignore": "/*\n!/alone.py\n", "alone.py": "def only():\n    pass\n"}).serve("")
	page.see(".map-notice", "No index yet")
	page.build()
	page.see(".map-label", "alone.py")
	page.see(".map-hint", "No edges")
}
