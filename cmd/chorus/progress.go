package main

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"
)

// A progress bar is one line of a terminal, drawn only once work has gone on
// long enough to want one. The nil bar draws nothing.
type progress struct {
	mu       sync.Mutex
	w        io.Writer
	nextDraw time.Time
	drawn    bool
}

func newProgress(w io.Writer, quiet bool) *progress {
	if file, isFile := w.(*os.File); quiet || !isFile || !term.IsTerminal(int(file.Fd())) {
		return nil
	}
	return &progress{w: w, nextDraw: time.Now().Add(400 * time.Millisecond)}
}

// stage returns the function that reports the progress of one part of the work.
func (p *progress) stage(label string) func(done, total int64) {
	const width, interval = 30, 100 * time.Millisecond
	return func(done, total int64) {
		if p == nil || total <= 0 {
			return
		}
		p.mu.Lock()
		defer p.mu.Unlock()
		if now := time.Now(); now.After(p.nextDraw) {
			done = min(done, total)
			filled := int(width * done / total)
			_, _ = fmt.Fprintf(p.w, "\r%s %s%s %d%%\x1b[K", label, strings.Repeat("█", filled), strings.Repeat("░", width-filled), 100*done/total)
			p.nextDraw, p.drawn = now.Add(interval), true
		}
	}
}

// clear wipes the bar, so that other text can take the line.
func (p *progress) clear() {
	if p == nil {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.drawn {
		_, _ = io.WriteString(p.w, "\r\x1b[K")
		p.drawn = false
	}
}
