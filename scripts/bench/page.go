package main

import (
	"errors"
	"fmt"
	"net"
	"os"
	"strings"

	"github.com/chromedp/chromedp"

	"neuralmind/scripts/internal/browser"
	"neuralmind/scripts/internal/suite"
)

// Functions for the browser, which each return milliseconds once they can.
const (
	mapDrawn = `() => performance.getEntriesByName("map-drawn")[0]?.startTime`
	// The second frame begins once the first, which has the group's members, is painted.
	groupOpened = `async () => {
		const frame = () => new Promise(requestAnimationFrame), start = performance.now();
		document.querySelector('#outline [data-kind="group"]').dispatchEvent(new MouseEvent("dblclick"));
		while (!document.querySelector('#outline [aria-expanded="true"]')) await frame();
		await frame();
		await frame();
		return performance.now() - start;
	}`
	pythonDrawn = `() => document.querySelector("#loading.hidden") && performance.now()`
)

// visit starts a server and a browser, opens the page, and returns the seconds that each function gives.
func (b *bench) visit(server program, root string, functions ...string) (seconds []float64, err error) {
	port, err := freePort()
	if err != nil {
		return nil, err
	}
	served, err := browser.Serve(server.command("serve", root, "--no-browser", "--port", port))
	if err != nil {
		return nil, err
	}
	defer served.Close() // the Python NeuralMind does not stop cleanly, and ours is tested elsewhere
	home, err := os.MkdirTemp(b.Work, "chromium")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(home)
	chromium, err := browser.Start(b.ctx, home)
	if err != nil {
		return nil, err
	}
	defer chromium.Close()
	tab, err := chromium.NewTab(served.Origin)
	if err != nil {
		return nil, err
	}
	if err := tab.Do(chromedp.Navigate(served.URL)); err != nil {
		return nil, err
	}
	for _, function := range functions {
		millis, err := browser.Until[float64](tab, function)
		if err != nil {
			return nil, fmt.Errorf("waiting for %s: %w\n%s", function, err, strings.Join(tab.Problems(), "\n"))
		}
		seconds = append(seconds, millis/1000)
	}
	return seconds, nil
}

// freePort is needed because the Python NeuralMind cannot say which port it was given.
func freePort() (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	_, port, err := net.SplitHostPort(listener.Addr().String())
	return port, errors.Join(err, listener.Close())
}

const visitNote = "Each run starts a new server, and a new headless Chromium with an empty profile and no GPU, and is timed from the navigation."

func measurePage(b *bench) (*table, error) {
	set, err := b.set(suite.Semble, "laravel-framework")
	if err != nil {
		return nil, err
	}
	laravel, err := b.scratch("ours", set)
	if err != nil {
		return nil, err
	}
	driver, err := b.ours()
	if err := errors.Join(err, laravel.reset()); err != nil {
		return nil, err
	}
	defer laravel.reset() // other sections index only a part of this checkout
	driver = driver.wordsOnly()
	if _, err := driver.output("build", laravel.checkout); err != nil {
		return nil, err
	}
	if err := awaitBackground(laravel.checkout); err != nil {
		return nil, err
	}
	var drawn, opened []float64
	for round := range b.Runs {
		b.progress("page: round %d of %d", round+1, b.Runs)
		seconds, err := b.visit(driver.program, laravel.checkout, mapDrawn, groupOpened)
		if err != nil {
			return nil, err
		}
		drawn, opened = append(drawn, seconds[0]), append(opened, seconds[1])
	}
	t := &table{title: "The page on all of laravel/framework", columns: []string{"Work", "Time"}}
	t.add("First paint of the map", spread(drawn))
	t.add("Opening the first group", spread(opened))
	t.note("The median and range of %d runs, the first of them just after the build. %s", b.Runs, visitNote)
	return t, nil
}

func measurePageBesidePython(b *bench) (*table, error) {
	m, python, version, err := b.builtAgainstPython()
	if err != nil {
		return nil, err
	}
	firstPaint := func(server program, root, drawn string) trial {
		return func(int) (float64, error) {
			seconds, err := b.visit(server, root, drawn)
			if err != nil {
				return 0, err
			}
			return seconds[0], nil
		}
	}
	t := &table{title: "The page on click's src/click", columns: []string{"Work", "NeuralMind in Go", "Python NeuralMind " + version, "Ratio"}}
	t.note("The median and range of %d interleaved runs, after one to warm the file cache. %s", b.Runs, visitNote)
	t.note("The peer is timed until its loading notice goes, before its layout settles. It prepares its graph before it prints its address, and that is not counted.")
	return t, b.compare(t, "First paint of the map", firstPaint(m.driver.program, m.our.root, mapDrawn),
		firstPaint(python.with("PYTHONUNBUFFERED=1"), m.peer.root, pythonDrawn))
}
