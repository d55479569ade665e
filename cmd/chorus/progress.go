package main

import (
	"io"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"
	"golang.org/x/term"
)

// progressDelay is how long work goes on, with nothing else printed, before it wants a bar.
const progressDelay = 300 * time.Millisecond

// A progress bar is one line of a terminal. The nil bar draws nothing.
type progress struct {
	mu      sync.Mutex
	w       io.Writer
	cleared time.Time
	label   atomic.Value
	screen  *mpb.Progress
	bar     *mpb.Bar
}

func newProgress(w io.Writer, quiet bool) *progress {
	if file, isFile := w.(*os.File); quiet || !isFile || !term.IsTerminal(int(file.Fd())) {
		return nil
	}
	return &progress{w: w, cleared: time.Now()}
}

// stage returns the function that reports the progress of one part of the work.
func (p *progress) stage(label string) func(done, total int64) {
	return func(done, total int64) {
		if p == nil || total <= 0 {
			return
		}
		p.mu.Lock()
		defer p.mu.Unlock()
		if time.Since(p.cleared) < progressDelay {
			return
		}
		if p.label.Store(label + " "); p.bar == nil {
			p.screen = mpb.New(mpb.WithOutput(p.w), mpb.WithWidth(32))
			p.bar = p.screen.AddBar(0, mpb.AppendDecorators(decor.Percentage()),
				mpb.PrependDecorators(decor.Any(func(decor.Statistics) string { return p.label.Load().(string) })))
		}
		p.bar.SetTotal(total, false)
		p.bar.SetCurrent(min(done, total))
	}
}

// clear wipes the bar, so that other text can take the line.
func (p *progress) clear() {
	if p == nil {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.bar != nil {
		p.bar.Abort(true)
		p.screen.Wait()
	}
	p.bar, p.cleared = nil, time.Now()
}
