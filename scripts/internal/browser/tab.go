package browser

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// Patience bounds each wait. Only a failure takes this long.
const Patience = 45 * time.Second

// Tab is a window with cookies, storage and a cache of its own.
type Tab struct {
	ctx    context.Context
	close  context.CancelFunc
	origin string

	mutex    sync.Mutex
	problems []string
}

// NewTab opens an empty window, from which only origin may be asked for anything.
func (b *Browser) NewTab(origin string) (*Tab, error) {
	t := &Tab{origin: origin}
	t.ctx, t.close = chromedp.NewContext(b.ctx, chromedp.WithNewBrowserContext(), chromedp.WithListener(t.watch))
	if err := chromedp.Do(t.ctx, chromedp.EmulateViewport(1440, 900)); err != nil {
		t.close()
		return nil, err
	}
	return t, nil
}

// Close closes the window.
func (t *Tab) Close() { t.close() }

// Prefer sets the system's theme to "light" or "dark".
func (t *Tab) Prefer(theme string) error {
	features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: theme}}
	_, err := chromedp.Call(t.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features})
	return err
}

// Problems lists the console's errors, which include breaches of the content
// security policy and failed requests, and the requests to other origins.
func (t *Tab) Problems() []string {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return slices.Clone(t.problems)
}

func (t *Tab) watch(event any) {
	if problem := t.problem(event); problem != "" {
		t.mutex.Lock()
		defer t.mutex.Unlock()
		t.problems = append(t.problems, problem)
	}
}

func (t *Tab) problem(event any) string {
	switch e := event.(type) {
	case *runtime.EventExceptionThrown:
		return "uncaught: " + describe(e.ExceptionDetails.Exception)
	case *runtime.EventConsoleAPICalled:
		if e.Type == "error" || e.Type == "assert" {
			return "console: " + describe(e.Args...)
		}
	case *log.EventEntryAdded:
		if e.Entry.Level == "error" {
			return fmt.Sprintf("%s: %s %s", e.Entry.Source, e.Entry.Text, e.Entry.URL)
		}
	case *network.EventRequestWillBeSent:
		if url := e.Request.URL; !strings.HasPrefix(url, t.origin+"/") && !strings.HasPrefix(url, "data:") {
			return "another origin: " + url
		}
	}
	return ""
}

func describe(objects ...*runtime.RemoteObject) string {
	var words []string
	for _, object := range objects {
		if object != nil {
			words = append(words, object.Description+string(object.Value))
		}
	}
	return strings.Join(words, " ")
}

// Run runs one action.
func Run[T any](t *Tab, action chromedp.Action[T]) (T, error) {
	ctx, cancel := context.WithTimeout(t.ctx, Patience)
	defer cancel()
	return chromedp.Run(ctx, action)
}

// Do runs actions that return nothing.
func (t *Tab) Do(actions ...chromedp.Action[chromedp.Void]) error {
	_, err := Run(t, chromedp.Steps(actions...))
	return err
}

// Until calls a JavaScript function until it returns something true, and returns that.
func Until[T any](t *Tab, function string, args ...any) (T, error) {
	const poll = `(async () => {
		for (const attempt = %s, args = %s ?? [];;) {
			const result = await attempt(...args);
			if (result) return result;
			await new Promise((next) => setTimeout(next, 20));
		}
	})()`
	encoded, err := json.Marshal(args)
	if err != nil {
		return *new(T), err
	}
	// chromedp.Poll compiles text inside the page, which the page's policy forbids.
	return Run(t, chromedp.Evaluate[T](fmt.Sprintf(poll, function, encoded), chromedp.EvalAwaitPromise))
}
