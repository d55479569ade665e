package parallel

import (
	"context"
	"iter"
	"sync"
)

// lookahead is how many jobs for each worker may be done ahead of a slow one.
const lookahead = 16

// Limits bound what Ordered has under way.
type Limits[Job any] struct {
	Workers int
	// Weight bounds the jobs that are started and not yet emitted, as Weigh
	// measures them. A job that is heavier still runs, alone.
	Weight int
	Weigh  func(Job) int
	// Ahead, if above 0, is a lower such bound that holds once every worker has a job and one more waits.
	Ahead int
}

func (l Limits[Job]) exceeded(weight, started int) bool {
	return weight > l.Weight && started > 0 || l.Ahead > 0 && weight > l.Ahead && started > l.Workers
}

// Ordered runs work on each job, on several goroutines, and passes the results
// to emit in the order of the jobs, on the caller's goroutine. It stops at the
// first error in that order, and leaves nothing running.
func Ordered[Job, Result any](ctx context.Context, limits Limits[Job], jobs iter.Seq[Job],
	work func(context.Context, Job) (Result, error), emit func(Result) error,
) error {
	type task struct {
		job      Job
		result   Result
		err      error
		panicked relay
		done     chan struct{}
	}
	workers, weight := limits.Workers, 0
	ctx, cancel := context.WithCancel(ctx)
	waiting := make(chan *task, lookahead*workers)
	var running sync.WaitGroup
	defer running.Wait()
	defer close(waiting)
	defer cancel()

	var started []*task
	emitFirst := func() error {
		first := started[0]
		started[0], started = nil, started[1:]
		<-first.done
		if first.panicked.pass(); first.err != nil {
			return first.err
		}
		weight -= limits.Weigh(first.job)
		return emit(first.result)
	}
	for job := range jobs {
		for weight += limits.Weigh(job); limits.exceeded(weight, len(started)); {
			if err := emitFirst(); err != nil {
				return err
			}
		}
		if workers > 0 {
			workers--
			running.Go(func() {
				for t := range waiting {
					if t.err = ctx.Err(); t.err == nil {
						t.panicked.guard(func() { t.result, t.err = work(ctx, t.job) })
					}
					close(t.done)
				}
			})
		}
		next := &task{job: job, done: make(chan struct{})}
		started = append(started, next)
		waiting <- next
		if len(started) == cap(waiting) || weight > limits.Weight {
			if err := emitFirst(); err != nil {
				return err
			}
		}
	}
	for len(started) > 0 {
		if err := emitFirst(); err != nil {
			return err
		}
	}
	return ctx.Err()
}
