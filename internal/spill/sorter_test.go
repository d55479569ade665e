package spill

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
)

func useTempDir(t *testing.T, folder string) {
	t.Setenv("TMPDIR", folder)
	t.Setenv("TMP", folder)
}

func TestSorterAgreesWithASortInMemory(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	items := make([][]byte, 10_000)
	for i := range items {
		items[i] = make([]byte, random.IntN(6))
		if i%500 == 0 {
			items[i] = make([]byte, 3*blockBytes)
		}
		for at := range items[i] {
			items[i][at] = byte(random.IntN(4))
		}
	}
	want := slices.SortedFunc(slices.Values(items), bytes.Compare)
	for name, sizes := range map[string][2]int{
		"in memory": {1 << 30}, "a few runs": {100_000}, "runs of runs": {500}, "packed": {400_000, 1 << 30}, "packed, then on disk": {100_000, 600_000},
	} {
		t.Run(name, func(t *testing.T) {
			limit := sizes[0]
			folder := t.TempDir()
			useTempDir(t, folder)
			sorter := NewSorter(limit, bytes.Compare)
			sorter.Workers, sorter.Spare = 3, sizes[1]
			defer sorter.Close()
			for _, item := range items {
				if err := sorter.Add(t.Context(), item); err != nil {
					t.Fatal(err)
				}
				if sorter.held >= limit || len(sorter.runs) >= 2*fanIn {
					t.Fatalf("holds %d bytes and %d runs", sorter.held, len(sorter.runs))
				}
			}
			onDisk := slices.ContainsFunc(sorter.runs, func(r run) bool { return r.file != nil })
			packed := slices.ContainsFunc(sorter.runs, func(r run) bool { return r.packed != nil })
			if onDisk == (name == "in memory" || name == "packed") || packed != (sizes[1] > 0) || sorter.Spare < 0 {
				t.Errorf("has %d runs, on disk %t, packed %t, with %d bytes to spare", len(sorter.runs), onDisk, packed, sorter.Spare)
			}
			var got [][]byte
			for item, err := range sorter.Sorted(t.Context()) {
				if err != nil {
					t.Fatal(err)
				}
				got = append(got, slices.Clone(item))
			}
			if !slices.EqualFunc(got, want, bytes.Equal) {
				t.Errorf("got %d items, not the %d in order", len(got), len(want))
			}
			sorter.Close()
			if left, _ := os.ReadDir(folder); len(left) > 0 {
				t.Errorf("left %v behind", left)
			}
		})
	}
}

func TestSorterStopsWhenCancelled(t *testing.T) {
	useTempDir(t, t.TempDir())
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := NewSorter(1, bytes.Compare).Add(ctx, []byte("a")); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestCutRunIsAnError(t *testing.T) {
	useTempDir(t, t.TempDir())
	sorter := NewSorter(1, bytes.Compare)
	defer sorter.Close()
	if err := errors.Join(sorter.Add(t.Context(), []byte("whole")), sorter.runs[0].file.Truncate(0)); err != nil {
		t.Fatal(err)
	}
	var failure error
	for _, failure = range sorter.Sorted(t.Context()) {
		t.Log(failure)
	}
	if failure == nil {
		t.Error("an item was lost without an error")
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) {
	return 0, &fs.PathError{Op: "write", Path: filepath.Join("small", tempPrefix+"1"), Err: syscall.ENOSPC}
}

func TestFullDiskSaysWhatToDo(t *testing.T) {
	_, err := writeItems(t.Context(), fullDisk{}, func(yield func([]byte, error) bool) { yield([]byte("a"), nil) })
	if err = Explain(err); !errors.Is(err, syscall.ENOSPC) || !strings.Contains(err.Error(), "temporary files in small") || !strings.Contains(err.Error(), "set TMP") {
		t.Errorf("got %v", err)
	}
}
