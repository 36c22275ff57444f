package command

import (
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"golang.org/x/term"

	"neuralmind/schema/record"
)

const (
	barWidth = 24
	// A terminal's line is redrawn in place; a log gets a new line now and then, and more rarely as the work goes on.
	redrawEvery           = 100 * time.Millisecond
	logSoonest, logLatest = 5 * time.Second, 30 * time.Second
)

// Progress shows long work on standard error.
type Progress struct {
	out      io.Writer
	terminal bool
	// drawn is how many columns the bar takes.
	drawn  int
	last   time.Time
	logged int
}

func newProgress(w io.Writer, off bool) *Progress {
	if off {
		w = io.Discard
	}
	file, ok := w.(*os.File)
	return &Progress{out: w, terminal: ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb", last: time.Now()}
}

// Silence shows nothing from now on.
func (p *Progress) Silence() { p.out = io.Discard }

// Show draws a bar, or a count while the total is unknown.
func (p *Progress) Show(progress record.Progress) {
	every := min(logSoonest*time.Duration(1+p.logged), logLatest)
	if p.terminal {
		every = redrawEvery
	}
	finished := progress.Total > 0 && progress.Done >= progress.Total
	if progress.Done == 0 || time.Since(p.last) < every && !finished {
		return
	}
	p.last = time.Now()
	line := fmt.Sprintf("%s %s", progress.Task, Count(progress.Done))
	if progress.Total > 0 {
		filled := min(barWidth, barWidth*progress.Done/progress.Total)
		line = fmt.Sprintf("%s [%s%s] %s/%s", progress.Task,
			strings.Repeat("#", filled), strings.Repeat("-", barWidth-filled), Count(progress.Done), Count(progress.Total))
	}
	if !p.terminal {
		p.logged++
		fmt.Fprintln(p.out, line)
		return
	}
	// Spaces cover the last bar, so that no terminal is sent an escape code.
	p.drawn = max(p.drawn, len(line))
	fmt.Fprintf(p.out, "\r%-*s", p.drawn, line)
}

// Clear removes the bar.
func (p *Progress) Clear() {
	if p.drawn > 0 {
		fmt.Fprintf(p.out, "\r%*s\r", p.drawn, "")
		p.drawn = 0
	}
}
