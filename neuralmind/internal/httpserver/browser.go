package httpserver

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"time"

	"neuralmind/neuralmind/internal/pipeline"
)

// startLimit is how long a program that keeps running is watched.
const startLimit = 500 * time.Millisecond

func openBrowser(link string) error {
	switch {
	case runtime.GOOS == "darwin":
		return startApart(exec.Command("open", link))
	case runtime.GOOS == "windows":
		return startApart(exec.Command("rundll32", "url.dll,FileProtocolHandler", link))
	case os.Getenv("DISPLAY") == "" && os.Getenv("WAYLAND_DISPLAY") == "" && os.Getenv("BROWSER") == "":
		return errors.New("there is no display")
	}
	return startApart(exec.Command("xdg-open", link))
}

// startApart starts one of the user's own programs, which Ctrl-C must not end, and reports one that fails at once.
func startApart(cmd *exec.Cmd) error {
	pipeline.OwnSession(cmd)
	if err := cmd.Start(); err != nil {
		return err
	}
	ended := make(chan error, 1)
	go func() { ended <- cmd.Wait() }()
	select {
	case err := <-ended:
		if err != nil {
			return fmt.Errorf("%s failed (%w)", cmd.Args[0], err)
		}
	case <-time.After(startLimit):
	}
	return nil
}
