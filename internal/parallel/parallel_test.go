package parallel

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"strings"
	"testing"
)

func TestChunksCoverEachItemOnce(t *testing.T) {
	for _, n := range []int{0, 1, 7, 100} {
		visits := make([]int, n)
		Chunks(n, 7, 3, func(chunk, from, to int) {
			for i := from; i < to; i++ {
				visits[i] += 1 + chunk - i/7
			}
		})
		if !slices.Equal(visits, slices.Repeat([]int{1}, n)) {
			t.Errorf("%d items: %v", n, visits)
		}
	}
}

func TestOrderedKeepsOrderAndStopsAtTheFirstError(t *testing.T) {
	jobs, failure := make([]int, 500), errors.New("job 300")
	for i := range jobs {
		jobs[i] = i
	}
	var emitted []int
	err := Ordered(t.Context(), Limits[int]{Workers: 4, Weight: 100, Weigh: func(int) int { return 1 }}, slices.Values(jobs), func(_ context.Context, job int) (int, error) {
		if job == 300 {
			return 0, failure
		}
		return job, nil
	}, func(result int) error {
		emitted = append(emitted, result)
		return nil
	})
	if !errors.Is(err, failure) || !slices.Equal(emitted, jobs[:300]) {
		t.Errorf("error %v after %d results", err, len(emitted))
	}
}

func TestOrderedQueuesLittleYetKeepsEveryWorkerBusy(t *testing.T) {
	for weight, want := range map[int]int{1: 10, 50: 3} {
		emitted, most := 0, 0
		jobs := func(yield func(int) bool) {
			for job := 0; job < 100 && yield(job); job++ {
				most = max(most, job+1-emitted)
			}
		}
		limits := Limits[int]{Workers: 2, Weight: 1000, Ahead: 10, Weigh: func(int) int { return weight }}
		err := Ordered(t.Context(), limits, jobs, func(context.Context, int) (int, error) { return 0, nil }, func(int) error {
			emitted++
			return nil
		})
		if err != nil || emitted != 100 || most != want {
			t.Errorf("weight %d: %d jobs were under way, want %d (error %v)", weight, most, want, err)
		}
	}
}

func TestAWorkersPanicReachesTheCaller(t *testing.T) {
	defer func() {
		if cause, _ := recover().(string); !strings.HasPrefix(cause, "chunk failed") {
			t.Errorf("recovered %q", cause)
		}
	}()
	limits := Limits[int]{Workers: 2, Weight: 10, Weigh: func(int) int { return 1 }}
	_ = Ordered(t.Context(), limits, slices.Values([]int{1, 2}), func(context.Context, int) (int, error) {
		Chunks(10, 1, 3, func(_, _, _ int) { panic("chunk failed") })
		return 0, nil
	}, func(int) error { return nil })
}

func TestSparesGiveEachValueToOneHolder(t *testing.T) {
	var spares Spares[int]
	first, second := spares.Get(), spares.Get()
	spares.Put(first)
	spares.Put(second)
	if got := [3]*int{spares.Get(), spares.Get(), spares.Get()}; got[0] != second || got[1] != first || got[2] == first || got[2] == second {
		t.Errorf("got %v after putting back %p and %p", got, first, second)
	}
}

func TestTheCollectorTakesIdleSpares(t *testing.T) {
	var spares Spares[[64]byte]
	spares.Put(&[64]byte{1})
	if runtime.GC(); spares.Get()[0] != 0 {
		t.Error("an idle value was kept")
	}
}

func TestEveryWaiterGetsWhatWasStarted(t *testing.T) {
	failure, runs, release := errors.New("failed"), 0, make(chan struct{})
	wait := Start(func() error {
		<-release
		runs++
		return failure
	})
	close(release)
	Chunks(4, 1, 4, func(_, _, _ int) {
		if err := wait(); !errors.Is(err, failure) || runs != 1 {
			t.Errorf("error %v after %d runs", err, runs)
		}
	})
}
