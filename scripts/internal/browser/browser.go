// Package browser runs "neuralmind serve" and drives its page in headless
// Chromium, for the page's tests and its benchmark.
package browser

import (
	"context"
	"fmt"
	"os"
	"os/exec"

	"github.com/chromedp/chromedp"
)

// variable names the browser, where PATH has none.
const variable = "NEURALMIND_TEST_CHROMIUM"

// Browser is one Chromium process with an empty profile.
type Browser struct {
	ctx  context.Context
	stop context.CancelFunc
}

// Start runs Chromium with home as its home folder. Only root runs it without its sandbox.
func Start(ctx context.Context, home string) (*Browser, error) {
	path, err := find()
	if err != nil {
		return nil, err
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path),
		chromedp.Env("HOME="+home, "XDG_CONFIG_HOME="+home, "XDG_CACHE_HOME="+home),
		chromedp.DisableGPU,
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.StartTimeout(Patience),
	)
	ctx, stop := chromedp.NewExecAllocator(ctx, options...)
	ctx, _ = chromedp.NewContext(ctx) // ends with the allocator
	if err := chromedp.Do(ctx); err != nil {
		stop()
		return nil, fmt.Errorf("starting %s: %w", path, err)
	}
	return &Browser{ctx, stop}, nil
}

// Close ends the browser, and deletes its profile.
func (b *Browser) Close() { b.stop() }

func find() (string, error) {
	if path := os.Getenv(variable); path != "" {
		return exec.LookPath(path)
	}
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", fmt.Errorf("there is no Chromium on PATH; install it, or set %s to its path", variable)
}
