//go:build ui

package ui

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"neuralmind/scripts/internal/browser"
)

// page is a window on a project's server. Its methods wait for what they need, and fail the test without it.
type page struct {
	t      *testing.T
	tab    *browser.Tab
	server *browser.Server
	// expected are parts of the console's errors that the test provokes.
	expected []string
}

// serve starts the project's server, and opens its address with a fragment such as "#tab=memory", or none.
func (p *project) serve(fragment string, flags ...string) *page {
	p.t.Helper()
	server, err := browser.Serve(p.command(p.driver, append([]string{"serve", "--port=0", "--no-browser"}, flags...)...))
	must(p.t, err)
	p.t.Cleanup(func() { must(p.t, server.Close()) })
	return open(p.t, server, fragment)
}

// open opens another window, which shares nothing with the first.
func open(t *testing.T, server *browser.Server, fragment string) *page {
	t.Helper()
	tab, err := chromium.NewTab(server.Origin)
	must(t, err)
	p := &page{t: t, tab: tab, server: server}
	t.Cleanup(p.close)
	p.do(chromedp.Navigate(server.URL + fragment))
	return p
}

func (p *page) close() {
	defer p.tab.Close()
	for _, problem := range p.tab.Problems() {
		if !slices.ContainsFunc(p.expected, func(part string) bool { return strings.Contains(problem, part) }) {
			p.t.Error(problem)
		}
	}
	if p.t.Failed() {
		p.photograph()
	}
}

// photograph leaves a screenshot in the checkout's cache.
func (p *page) photograph() {
	path, err := filepath.Abs(filepath.Join("../../.cache/ui", p.t.Name()+".png"))
	must(p.t, err)
	picture, err := browser.Run(p.tab, chromedp.CaptureScreenshot())
	must(p.t, err)
	must(p.t, os.MkdirAll(filepath.Dir(path), 0o700))
	must(p.t, os.WriteFile(path, picture, 0o600))
	p.t.Logf("The page is pictured in %s", path)
}

// expectError lets the console have errors with this in their text.
func (p *page) expectError(part string) { p.expected = append(p.expected, part) }

func (p *page) do(actions ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	must(p.t, p.tab.Do(actions...))
}

// value waits for a JavaScript function to return something true, and returns it.
func value[T any](p *page, function string, args ...any) T {
	p.t.Helper()
	result, err := browser.Until[T](p.tab, function, args...)
	if err != nil {
		p.t.Fatalf("waiting for %q in %.120q: %v", args, function, err)
	}
	return result
}

// until waits for a JavaScript function to return something true.
func (p *page) until(function string, args ...any) {
	p.t.Helper()
	value[bool](p, fmt.Sprintf("async (...args) => Boolean(await (%s)(...args))", function), args...)
}

// shown is a JavaScript function: the first visible element that matches a selector and holds a text.
const shown = `((selector, text) => [...document.querySelectorAll(selector)].find((e) => e.checkVisibility() && e.textContent.includes(text)))`

// see waits for a visible element that holds text, which may be empty.
func (p *page) see(selector, text string) {
	p.t.Helper()
	p.until(shown, selector, text)
}

// gone waits until there is no such element.
func (p *page) gone(selector, text string) {
	p.t.Helper()
	p.until("(selector, text) => !"+shown+"(selector, text)", selector, text)
}

// click clicks with the mouse on an element that holds text, once nothing covers it.
func (p *page) click(selector, text string) {
	p.t.Helper()
	at := value[[2]float64](p, `(selector, text) => {
		const element = `+shown+`(selector, text);
		if (!element || element.disabled) return null;
		element.scrollIntoView({block: "nearest", behavior: "instant"});
		const box = element.getClientRects()[0], at = [box.x + box.width / 2, box.y + box.height / 2];
		return element.contains(document.elementFromPoint(...at)) && at;
	}`, selector, text)
	p.do(chromedp.MouseClickXY(at[0], at[1]))
}

// fill types text over what a field holds.
func (p *page) fill(selector, text string) {
	p.t.Helper()
	p.until(`(selector) => { const field = `+shown+`(selector, ""); field?.focus(); field?.select(); return field; }`, selector)
	p.press(text)
}

// press types keys into whatever has the focus. Package kb names the special ones.
func (p *page) press(keys string) {
	p.t.Helper()
	p.do(chromedp.KeyEvent(keys))
}

const hasFocus = `((selector, text) => document.activeElement.matches(selector) && document.activeElement.textContent.includes(text))`

// focused waits for the focus to be on an element that holds text.
func (p *page) focused(selector, text string) {
	p.t.Helper()
	p.until(hasFocus, selector, text)
}

// drawn waits for the map's first picture.
func (p *page) drawn() {
	p.t.Helper()
	p.until(`() => performance.getEntriesByName("map-drawn").length`)
}

// fragment returns the part of the address that restores the view.
func (p *page) fragment() string {
	p.t.Helper()
	return value[string](p, `() => location.hash`)
}
