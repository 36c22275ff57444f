//go:build ui

package ui

import (
	"fmt"
	"slices"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func TestUsageShowsOneDayAndItsLoss(t *testing.T) {
	shop := builtProject(t, nil)
	page := shop.serve("#tab=usage")
	page.see("#view-usage .empty", "Nothing was asked in the last 30 days")

	shop.run("search", "add_tax") // costs tokens, and earns no credit
	var metrics struct {
		Saved int `json:"tokens_saved"`
	}
	if shop.decode(&metrics, "metrics"); metrics.Saved >= 0 {
		t.Fatalf("a search saved %d tokens", metrics.Saved)
	}
	loss := fmt.Sprint("−", -metrics.Saved)
	page.click("#view-usage .segmented button", "7 days")
	page.see(".headlines .big", loss)
	page.see(".baseline", "best hit")
	page.until(`() => document.querySelectorAll(".drawing circle").length === 2`)
	page.until(`() => {
		const bar = document.querySelector(".bar.loss"), zero = bar?.ownerSVGElement.querySelector(".zero");
		return bar && bar.getBBox().height > 50 && Math.abs(bar.getBBox().y - zero.getBBox().y) <= 1;
	}`)

	page.click(".bar.loss", "")
	page.see(".legend", "Saved "+loss)
	page.press(kb.Home)
	page.see(".legend", "Saved 0")

	page.click(".chart:last-of-type button", "Table")
	page.see(".figures tbody", loss)
	page.until(`() => document.querySelectorAll(".figures:not([hidden]) tbody tr").length === 7`)
	open(t, page.server, page.fragment()).see("#view-usage [aria-pressed=true]", "7 days")
}

func TestAxesAreRoundAndHoldZero(t *testing.T) {
	page := builtProject(t, nil).serve("#tab=usage")
	for _, test := range []struct{ values, want []float64 }{
		{[]float64{0}, []float64{0, 1}},
		{[]float64{0.4}, []float64{0, 1}},
		{[]float64{3}, []float64{0, 1, 2, 3}},
		{[]float64{-70, -5}, []float64{-80, -60, -40, -20, 0}},
		{[]float64{-300, 12000}, []float64{-5000, 0, 5000, 10000, 15000}},
	} {
		got := value[[]float64](page, `async (values) => (await import("/js/usage/scale.js")).ticksFor(values)`, test.values)
		if !slices.Equal(got, test.want) {
			t.Errorf("the axis for %v is %v, want %v", test.values, got, test.want)
		}
	}
}
