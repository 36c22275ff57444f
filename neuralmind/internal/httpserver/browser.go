package httpserver

import (
	"errors"
	"os"
	"os/exec"
	"runtime"

	"neuralmind/neuralmind/internal/pipeline"
)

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

// startApart starts one of the user's own programs, which Ctrl-C must not end.
func startApart(cmd *exec.Cmd) error {
	pipeline.OwnSession(cmd)
	if err := cmd.Start(); err != nil {
		return err
	}
	go cmd.Wait()
	return nil
}
