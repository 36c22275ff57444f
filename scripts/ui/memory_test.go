//go:build ui

package ui

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

// submit presses a dialog's button, and waits for the dialog to go.
func (p *page) submit(label string) {
	p.t.Helper()
	p.click("dialog button", label)
	p.gone("dialog", "")
}

// prints fails unless a command's output holds text, or lacks it.
func (p *project) prints(want bool, text string, args ...string) {
	p.t.Helper()
	if output := p.run(args...); strings.Contains(output, text) != want {
		p.t.Fatalf("%q in the output of %q should be %v:\n%s", text, args, want, output)
	}
}

func TestLessonIsAddedCorrectedAndDeleted(t *testing.T) {
	shop := builtProject(t, nil)
	page := shop.serve("#tab=memory")
	page.see("#view-memory .empty", "No lessons yet")

	const markup = "<img src=x> rounds the tax twice"
	page.click("button", "Add a lesson")
	page.fill("[name=text]", markup)
	page.fill("[name=files]", "../elsewhere.py")
	page.expectError("400")
	page.click("dialog button", "Save")
	page.see(".form-problem", "inside the project")
	page.fill("[name=files]", "shop/tax.py")
	page.submit("Save")
	page.see(".entry", markup)

	page.click(".entry button", "Correct")
	page.fill("[name=text]", "Round once, after summing")
	page.submit("Save")
	page.gone(".entry", markup)
	shop.prints(true, "Round once, after summing\n    files: shop/tax.py", "lessons", "list")

	page.click(".entry button", "Delete")
	page.focused("dialog button", "Cancel")
	page.press(kb.Enter)
	page.gone("dialog", "")
	shop.prints(true, "Round once", "lessons", "list")
	page.click(".entry button", "Delete")
	page.submit("Delete")
	page.see("#view-memory .empty", "No lessons yet")
	shop.prints(true, "Nothing like that", "lessons", "list", "--all")

	page.see(".log-connection", "Live")
	shop.run("remember", "Carts expire after a day")
	page.see(".entry", "Carts expire after a day")
}

func TestLessonsArePagedAndFiltered(t *testing.T) {
	shop := builtProject(t, nil)
	var lessons strings.Builder
	for i := range 44 {
		fmt.Fprintf(&lessons, `{"content":"Warehouse number%d opens late"}`+"\n", i)
	}
	lessons.WriteString(`{"content":"Never round twice","type":"GOTCHA","files":["shop/tax.py"]}`)
	shop.runWith(lessons.String(), "lessons", "import")

	page := shop.serve("#tab=memory")
	page.see(".pager", "1–20 of 45 lessons")
	page.click(".pager button", "Next")
	page.click(".pager button", "Next")
	page.see(".pager", "41–45 of 45")
	page.fill(".shelf-tools input", "zebra")
	page.see("#view-memory .empty", "No lesson matches")
	page.fill(".shelf-tools input", "gotcha TAX.py")
	page.see(".entry", "Never round twice")
	page.gone(".entry", "Warehouse")

	other := open(t, page.server, page.fragment())
	other.see(".entry", "Never round twice")
	other.gone(".entry", "Warehouse")
	other.click(".entry a", "shop/tax.py")
	other.see("#outline [aria-selected=true]", "tax.py")
}

func TestStaleDecisionSaysWhyAndIsRestored(t *testing.T) {
	shop := builtProject(t, nil)
	page := shop.serve("#tab=memory&shelf=decisions")
	page.click("button", "Add a decision")
	page.fill("[name=title]", "Tax is added last")
	page.fill("[name=rationale]", "Rounding lost cents")
	page.fill("[name=files]", "shop/tax.py#add_tax")
	page.submit("Save")
	page.see(".entry .badge", "Active")

	shop.write("shop/tax.py", "def add_tax(amount):\n    return round(amount * 1.25)\n")
	shop.commit()
	page.click("#tabs button", "Usage")
	page.click("#tabs button", "Memory")
	page.see(".entry.stale .entry-warning", "add_tax")
	page.see("#view-memory .segmented", "1 stale")
	page.click(".entry button", "Still holds")
	page.submit("It still holds")
	page.gone(".entry.stale", "")

	page.click(".entry button", "Correct")
	page.fill("[name=rationale]", "The law says so")
	page.submit("Save")
	page.see(".entry", "The law says so")
	page.click(".entry button", "Retire")
	page.fill("[name=reason]", "Prices now include tax")
	page.submit("Retire")
	page.see(".entry.retired", "Prices now include tax")
	page.click(".entry button", "Delete")
	page.submit("Delete")
	page.see("#view-memory .empty", "No decisions yet")
}

func TestCorrectedFactStaysOnRecord(t *testing.T) {
	shop := builtProject(t, nil)
	page := shop.serve("#tab=memory&shelf=facts")
	page.click("button", "Add a fact")
	page.focused("[name=subject]", "")
	page.press("checkout" + kb.Tab + "uses" + kb.Tab + "cheques" + kb.Enter)
	page.click(".entry button", "Correct")
	page.fill("[name=object]", "cards")
	page.submit("Save")
	page.see(".entry.retired", "checkout uses cheques")
	shop.prints(false, "cheques", "facts", "query")

	page.click(".entry button", "Correct")
	page.fill("[name=proof]", "the contract")
	page.submit("Save")
	page.see(".entry:not(.retired)", "the contract")
	shop.prints(true, "checkout [uses] cards", "facts", "query")
}

func TestLearnedLinkIsDeleted(t *testing.T) {
	shop := builtProject(t, nil)
	shop.edit("shop/cart.py")
	shop.edit("shop/tax.py")
	page := shop.serve("#tab=memory")
	page.click("#view-memory .segmented button", "Links 1")
	page.see(".entry", "worked on together 1 time")
	page.click(".entry button", "Delete")
	page.submit("Delete")
	page.see("#view-memory .empty", "No links yet")
	shop.prints(false, "tax.py", "synapse", "list")
}
