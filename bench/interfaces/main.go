// Interfaces times every method and every output format through the
// command line, the library and HTTP, and prints one Markdown table.
//
// usage: interfaces CHORUS DATA [UNILM]
//
// DATA holds reviews/. UNILM is a folder from chorus train unilm; without one, that method is left out.
package main

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"log/slog"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/input"
	"github.com/chorus/chorus/internal/method"
	"github.com/chorus/chorus/internal/report"
	"github.com/chorus/chorus/internal/server"
	"github.com/chorus/chorus/neural"
)

const (
	// A figure is the best of mostRuns, or of as many as start within patience.
	mostRuns = 5
	patience = 500 * time.Millisecond

	smallGenerator = "google-t5/t5-small"

	legend = "Milliseconds, the best of up to %d runs that start within %s. CLI is the whole process. " +
		"Go is Summarize on documents in memory, and writing the format. HTTP is an upload of the file to a running server, on loopback."
)

// A task is one row of the table.
type task struct {
	method string
	format report.Format
	// model names the generator of a method that writes.
	model     string
	generator chorus.Generator
}

// A workload is a file, and the same as bytes and as documents.
type workload struct {
	path      string
	data      []byte
	documents []chorus.Document
}

func main() {
	if flag.Parse(); flag.NArg() < 2 {
		log.Fatal("usage: interfaces CHORUS DATA [UNILM]")
	}
	if err := run(context.Background(), flag.Arg(0), filepath.Join(flag.Arg(1), "reviews"), flag.Arg(2)); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, program, reviews, unilm string) error {
	folder, err := os.MkdirTemp("", "chorus-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	small := filepath.Join(folder, "ten.csv")
	if err := writeTenReviews(small); err != nil {
		return err
	}
	tasks := allTasks(unilm)
	table := report.Table{Labels: 2, Header: []string{"Method", "Format"}, Note: fmt.Sprintf(legend, mostRuns, patience)}
	for _, t := range tasks {
		table.Add(t.method, string(t.format))
	}
	for _, path := range []string{small, filepath.Join(reviews, "datafiniti.csv"), filepath.Join(reviews, "amazon-devices.csv.gz")} {
		in, err := load(ctx, path)
		if err != nil {
			return err
		}
		table.Header = append(table.Header, filepath.Base(path)+": CLI", "Go", "HTTP")
		for i, t := range tasks {
			cells, err := t.measure(ctx, program, in)
			if err != nil {
				return fmt.Errorf("%s as %s on %s: %w", t.method, t.format, path, err)
			}
			table.Rows[i] = append(table.Rows[i], cells...)
		}
	}
	_, err = fmt.Print(table.Draw(report.Markdown))
	return err
}

// measure returns the task's milliseconds through each interface.
func (t task) measure(ctx context.Context, program string, in *workload) (cells []string, err error) {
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
	for _, do := range []func() error{
		func() error { return t.byCommand(ctx, program, in) },
		func() error { return t.byLibrary(ctx, in) },
		func() error { return t.byHTTP(ctx, site.URL, in) },
	} {
		took, err := bestTime(do)
		if err != nil {
			return nil, err
		}
		cells = append(cells, fmt.Sprintf("%.1f", 1000*took.Seconds()))
	}
	return cells, nil
}

func allTasks(unilm string) (tasks []task) {
	for _, name := range method.Names() {
		tasks = append(tasks, task{method: name, format: report.JSON})
	}
	for _, writer := range [][2]string{{"unilm", unilm}, {"seq2seq", smallGenerator}, {"hybrid", smallGenerator}} {
		if writer[1] != "" {
			tasks = append(tasks, task{method: writer[0], format: report.JSON, model: writer[1]})
		}
	}
	for _, format := range []report.Format{report.JSONL, report.CSV, report.Text, report.Markdown, report.HTML} {
		tasks = append(tasks, task{method: "consensus", format: format})
	}
	return tasks
}

// writeTenReviews copies the head of the sample, which has a review a line.
func writeTenReviews(path string) error {
	sample, err := os.ReadFile("examples/reviews.csv")
	if err != nil {
		return err
	}
	return os.WriteFile(path, bytes.Join(bytes.SplitAfter(sample, []byte("\n"))[:11], nil), 0o600)
}

func load(ctx context.Context, path string) (*workload, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	file, err := input.Open(ctx, []string{path}, nil, input.Options{})
	if err != nil {
		return nil, err
	}
	documents, err := file.All(ctx)
	return &workload{path, data, documents}, errors.Join(err, file.Close())
}

func bestTime(do func() error) (time.Duration, error) {
	runtime.GC() // so that no figure pays for the one before
	var times []time.Duration
	for first := time.Now(); len(times) < mostRuns && time.Since(first) < patience; {
		start := time.Now()
		if err := do(); err != nil {
			return 0, err
		}
		times = append(times, time.Since(start))
	}
	return slices.Min(times), nil
}

func (t task) byCommand(ctx context.Context, program string, in *workload) error {
	command := exec.CommandContext(ctx, program, "summarize", in.path, "--quiet", "--method", t.method, "--format", string(t.format), "--model", t.model)
	command.Stderr = os.Stderr
	return command.Run()
}

func (t task) byLibrary(ctx context.Context, in *workload) error {
	result, err := chorus.Summarize(ctx, in.documents, chorus.Options{
		Method: t.method, Models: chorus.Models{Generator: t.generator}, Evidence: t.format == report.HTML, SkipOverall: t.format == report.JSONL,
	})
	if err != nil {
		return err
	}
	writer, err := report.New(io.Discard, t.format, report.Options{})
	if err != nil {
		return err
	}
	return report.Write(writer, result)
}

func (t task) byHTTP(ctx context.Context, site string, in *workload) error {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	file, err := form.CreateFormFile("file", filepath.Base(in.path))
	if err != nil {
		return err
	}
	_, err = file.Write(in.data)
	if err := errors.Join(err, form.WriteField("options", fmt.Sprintf(`{"method": %q}`, t.method)), form.Close()); err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, site+"/v1/summarize?format="+string(t.format), &body)
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", form.FormDataContentType())
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return errors.New(response.Status)
	}
	_, err = io.Copy(io.Discard, response.Body)
	return err
}
