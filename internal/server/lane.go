package server

import (
	"context"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/VictoriaMetrics/metrics"
)

const (
	// smallBytes is the largest JSON request that need not queue behind uploads.
	smallBytes       = 256 << 10
	smallQueue       = 256
	largeQueuePerJob = 4
	longestWait      = 10 * time.Second
)

// A lane runs so many requests at once, lets so many more wait, and turns the rest away.
type lane struct {
	running chan struct{}
	waiting atomic.Int64
	queue   int64
	// room is how many more bytes of bodies may be held, whole or still arriving.
	room atomic.Int64
}

func newLane(name string, running, queue int, bodyBytes int64, set *metrics.Set) *lane {
	l := &lane{running: make(chan struct{}, running), queue: int64(queue)}
	l.room.Store(int64(running+queue) * bodyBytes)
	set.NewGauge(fmt.Sprintf(`chorus_requests_running{size=%q}`, name), func() float64 { return float64(len(l.running)) })
	set.NewGauge(fmt.Sprintf(`chorus_requests_waiting{size=%q}`, name), func() float64 { return float64(l.waiting.Load()) })
	return l
}

// enter reports whether the caller got a place, which it must then leave.
func (l *lane) enter(ctx context.Context) bool {
	select {
	case l.running <- struct{}{}:
		return true
	default:
	}
	defer l.waiting.Add(-1)
	if l.waiting.Add(1) > l.queue {
		return false
	}
	select {
	case l.running <- struct{}{}:
		return true
	case <-ctx.Done():
	case <-time.After(longestWait):
	}
	return false
}

func (l *lane) leave() { <-l.running }
