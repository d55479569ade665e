// Interfaces times every command, method and output format through the command line, the library,
// HTTP and Spark, on small and large files in English and Chinese. It prints a Markdown table for each file.
//
// usage: interfaces [-only PATTERN] CHORUS DATA [UNILM]
//
// DATA holds more-reviews/ and exports/. UNILM is a folder from chorus train unilm; without one, that
// method is left out. So is Spark, if spark-submit is not on PATH.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"log/slog"
	"net/http/httptest"
	"os"
	"regexp"
	"runtime"
	"slices"
	"time"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/internal/report"
	"github.com/chorus/chorus/internal/server"
	"github.com/chorus/chorus/neural"
)

const (
	// A figure is the median of mostRounds, or of as many as start within patience.
	mostRounds = 5
	patience   = 2 * time.Second

	legend = "Milliseconds, the median of up to %d rounds in which the interfaces alternate. CLI and Spark are whole processes. " +
		"Go starts from documents in memory, except for annotate. HTTP is an upload to a running server, on loopback."
)

var only = flag.String("only", "", "time only the jobs whose names match this regular expression")

func main() {
	if flag.Parse(); flag.NArg() < 2 {
		log.Fatal("usage: interfaces [-only PATTERN] CHORUS DATA [UNILM]")
	}
	if err := run(context.Background(), flag.Arg(0), flag.Arg(1), flag.Arg(2)); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, program, data, unilm string) error {
	wanted, err := regexp.Compile(*only)
	if err != nil {
		return err
	}
	folder, err := os.MkdirTemp("", "chorus-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	workloads, err := writeWorkloads(ctx, data, folder)
	if err != nil {
		return err
	}
	for _, in := range workloads {
		table := report.Table{Labels: 1, Header: []string{in.name, "CLI", "Go", "HTTP", "Spark"}}
		for _, t := range allTasks(unilm, in.isEnglish) {
			if !wanted.MatchString(t.String()) {
				continue
			}
			cells, err := t.measure(ctx, program, in)
			if err != nil {
				return fmt.Errorf("%s, on %s: %w", t, in.name, err)
			}
			table.Add(append([]string{t.String()}, cells...)...)
		}
		fmt.Println(table.Draw(report.Markdown))
	}
	_, err = fmt.Printf(legend+"\n", mostRounds)
	return err
}

// measure returns the task's milliseconds through each interface.
func (t task) measure(ctx context.Context, program string, in *workload) ([]string, error) {
	if t.model != "" {
		generator, err := neural.LoadGenerator(ctx, t.model, neural.GeneratorOptions{})
		if err != nil {
			return nil, err
		}
		defer generator.Close()
		t.generator = generator
	}
	site := httptest.NewServer(server.New(server.Config{
		BodyBytes: 64 << 20, UnpackedBytes: 128 << 20, Documents: 500_000, Timeout: 10 * time.Minute,
		Models: chorus.Models{Generator: t.generator}, Log: slog.New(slog.DiscardHandler),
	}))
	defer site.Close()
	cells, err := medians(
		func() error { return t.byCommand(ctx, program, in) },
		func() error { return t.byLibrary(ctx, in) },
		func() error { return t.byHTTP(ctx, site.URL, in) },
	)
	if err != nil || !t.runsOnSpark() {
		return append(cells, ""), err
	}
	onSpark, err := medians(func() error { return bySpark(ctx, program, in) })
	return append(cells, onSpark...), err
}

// medians lets the calls take turns, so that a slow moment falls on all.
func medians(calls ...func() error) (cells []string, err error) {
	times := make([][]time.Duration, len(calls))
	for first := time.Now(); len(times[0]) < mostRounds && time.Since(first) < patience; {
		for index, call := range calls {
			runtime.GC() // so that no figure pays for the one before
			start := time.Now()
			if err := call(); err != nil {
				return nil, err
			}
			times[index] = append(times[index], time.Since(start))
		}
	}
	for _, own := range times {
		slices.Sort(own)
		cells = append(cells, fmt.Sprintf("%.1f", 1000*own[len(own)/2].Seconds()))
	}
	return cells, nil
}
