//go:build slow && unix

package main

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// A sparkBench is a built chorus and a folder, with Spark kept to loopback.
type sparkBench struct {
	*testing.T
	folder, binary, master string
}

func newSparkBench(t *testing.T) *sparkBench {
	if python := os.Getenv("CHORUS_PYTHON"); python != "" {
		t.Setenv("PATH", filepath.Dir(python)+string(os.PathListSeparator)+os.Getenv("PATH"))
	}
	t.Setenv("SPARK_LOCAL_IP", "127.0.0.1")
	t.Setenv("SPARK_SUBMIT_OPTS", "-XX:TieredStopAtLevel=1") // these jobs end before the optimizer pays off
	b := &sparkBench{T: t, folder: t.TempDir(), master: "local[2]"}
	b.binary = filepath.Join(b.folder, "chorus")
	if said, err := exec.Command("go", "build", "-o", b.binary, ".").CombinedOutput(); err != nil {
		t.Fatal(err, string(said))
	}
	return b
}

func (b *sparkBench) write(name, content string) string {
	path := filepath.Join(b.folder, name)
	if err := os.WriteFile(path, []byte(content), 0o755); err != nil {
		b.Fatal(err)
	}
	return path
}

// misbehaving returns a worker that first runs a script, where it should summarize.
func (b *sparkBench) misbehaving(script string) string {
	return b.write("worker.sh", fmt.Sprintf("#!/bin/bash\nif [ $2 = summarize ]; then %s; fi\nexec '%s' \"$@\"\n", script, b.binary))
}

func (b *sparkBench) spark(input, out string, flags ...string) (said string, err error) {
	args := []string{"spark", input, "--out", out, "--master", b.master, "--conf", "spark.ui.enabled=false", "--conf", "spark.sql.shuffle.partitions=4",
		"--conf", "spark.sql.adaptive.coalescePartitions.enabled=false"}
	output, err := exec.CommandContext(b.Context(), b.binary, append(args, flags...)...).CombinedOutput()
	return string(output), err
}

// sortedLines returns a result's groups without the files and rows, which Spark does not cite.
func sortedLines(result string) []string {
	return slices.Sorted(strings.Lines(regexp.MustCompile(`,"file":"(\\.|[^"\\])*","row":\d+`).ReplaceAllString(result, "")))
}

func (b *sparkBench) published(out string) []string {
	entries, _ := os.ReadDir(out)
	var all []byte
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), "part-") {
			part, _ := os.ReadFile(filepath.Join(out, entry.Name()))
			all = append(all, part...)
		}
	}
	return sortedLines(string(all))
}

// agrees runs a job with options that summarize takes too, and compares the two.
func (b *sparkBench) agrees(input, out string, options []string, sparkFlags ...string) {
	b.Helper()
	if said, err := b.spark(input, out, slices.Concat(options, sparkFlags)...); err != nil {
		b.Fatal(err, said)
	}
	result, said, status := piped(b.T, "", append([]string{"summarize", input, "--format", "jsonl"}, options...)...)
	whole, _, _ := piped(b.T, "", append([]string{"summarize", input, "--format", "json"}, options...)...)
	var parsed struct{ Overall, Filter json.RawMessage }
	if _ = json.Unmarshal([]byte(whole), &parsed); parsed.Overall != nil && parsed.Filter != nil {
		// A file of its own must name the filter too.
		parsed.Overall = fmt.Appendf(nil, `%s,"filter":%s}`, parsed.Overall[:len(parsed.Overall)-1], parsed.Filter)
	}
	overall, _ := os.ReadFile(filepath.Join(out, "_overall.json"))
	if got, want := sortedLines(strings.TrimSpace(string(overall))), sortedLines(string(parsed.Overall)); !slices.Equal(got, want) {
		b.Errorf("Spark's overall summary is\n%.2000s\nand summarize's\n%.2000s", got, want)
	}
	if got, want := b.published(out), sortedLines(result); status != 0 || len(want) < 2 || !slices.Equal(got, want) {
		b.Fatalf("Spark gave\n%.2000s\nand summarize\n%.2000s\n%s", fmt.Sprint(got), fmt.Sprint(want), said)
	}
}

// fails runs a job that must fail, say why, and leave out as it was.
func (b *sparkBench) fails(why, input, out string, flags ...string) {
	b.Helper()
	earlier := b.published(out)
	if said, err := b.spark(input, out, flags...); err == nil || !strings.Contains(said, why) {
		b.Errorf("got %v, %q; want %q", err, said, why)
	}
	entries, _ := os.ReadDir(filepath.Dir(out))
	if len(earlier) == 0 || !slices.Equal(b.published(out), earlier) || len(entries) != 1 {
		b.Errorf("the earlier output is not whole and alone: %v", entries)
	}
}

// awkwardRows has ids, products, ratings, dates and texts. Only the last rows
// show that the ratings run to 10 and that the day comes first.
func awkwardRows() (rows [][]string) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	for i := range 600 {
		text := fmt.Sprintf("The %s is %s 🙂.\r\nIt \"%s\",\ttruly \\ at %d.", pick("battery", "screen", "strap"), pick("great", "awful"), pick("works", "broke"), i%40)
		product := pick("", " ", "\u00a0") + pick("", "6\" tablet", "O'Neil; --", "灯", "a\tb", "kettle", "KETTLE", "İki  lamba", "iki Lamba", "aB3x", "Ab3X", "Café", "Cafe\u0301", "한", "\u1112\u1161\u11ab")
		rows = append(rows, []string{fmt.Sprint("r", i), product, pick("1", "3", "5", ""), fmt.Sprintf("%d/%d/2024", 1+i%12, 1+i%11), pick(text, text, text, "Good", "")})
	}
	for i := range 8 { // too many to be slips of the hand
		rows = append(rows, []string{fmt.Sprint("last", i), "kettle", "9", "25/1/2024", "It boils."})
	}
	return rows
}

func TestSparkOnThisMachine(t *testing.T) {
	b := newSparkBench(t)
	textColumn := "the `text`.'${x}' $(y)"
	var table bytes.Buffer
	_ = csv.NewWriter(&table).WriteAll(append([][]string{{"id", "product", "rating", "date", textColumn}}, awkwardRows()...))
	input, out := b.write("it's [1] $(x).csv", table.String()), filepath.Join(t.TempDir(), "out {a,b}")
	options := []string{"--text", textColumn, "--id", "id"}

	crashed := filepath.Join(b.folder, "crashed")
	// The book is longer than one argument of a command may be.
	book := b.write("book.yaml", "version: 1\npoints:\n  - name: The battery is poor\n    polarity: negative\n    examples:\n"+
		strings.Repeat("      - "+strings.Repeat("Awful battery. ", 1000)+"\n", 10))
	b.agrees(input, out, append(options, "--codebook", book), "--binary", b.misbehaving(fmt.Sprintf("mkdir '%s' && exit 3", crashed)))
	if _, err := os.Stat(crashed); err != nil {
		t.Error("no worker crashed, so no retry was tested")
	}
	b.fails("608 rows went in", input, out, append(options, "--binary", b.misbehaving("exit 0"))...)
	b.fails("the disk is on fire", input, out, append(options, "--binary", b.misbehaving("echo 'chorus: the disk is on fire' >&2; exit 1"))...)
	b.fails("never closed", b.write("cut.csv", "product,text\nlamp,\"It is bright.\nfan,It hums.\n"), out)
	b.fails("one cell too many", b.write("bad.csv", "product,text\nlamp,It is bright.\nlamp,It has,one cell too many\n"), out)

	var lines bytes.Buffer
	for _, row := range awkwardRows() {
		_ = json.NewEncoder(&lines).Encode(map[string]any{"product": map[string]string{"name": row[1]}, "review": map[string]string{"text": row[4], "rating": row[2]}})
	}
	b.agrees(b.write("nested.jsonl", lines.String()), out, []string{"--method", "lead", "--themes", "0", "--where", "rating>1"})
}

func TestSparkReadsExportsAsSummarizeDoes(t *testing.T) {
	b, out := newSparkBench(t), filepath.Join(t.TempDir(), "out")
	if err := os.Mkdir(filepath.Join(b.folder, "surveys"), 0o755); err != nil {
		t.Fatal(err)
	}
	// SurveyMonkey's two rows, with a blank name. One file rates out of 5, and the other out of 10.
	const header = "Respondent ID,Product,Rating,Why?,\n,Response,Response,Open-Ended Response,Other\n"
	stars, tens, doubles := header, header, ""
	for i := range 40 {
		thing, verdict := []string{"lamp", "fan"}[i%2], []string{"awful", "poor", "fine", "good", "great"}[i%5]
		stars += fmt.Sprintf("%d,%s,%d,The battery was %s on day %d.,\n", 100+i, thing, 1+i%5, verdict, i)
		tens += fmt.Sprintf("%d,%s,%d,The screen was %s on day %d.,\n", 200+i, thing, 6+i%5, verdict, i)
		doubles += fmt.Sprintf(`{"id":%d.0,"product":%q,"rating":%d.0,"date":%d.0,"text":"The cord was %s."}`+"\n", 12345670+i, thing, 1+i%5, 1709290000+i*400000, verdict)
	}
	b.write("surveys/stars.csv", stars)
	surveys := filepath.Dir(b.write("surveys/tens.csv", tens))
	b.agrees(surveys, out, []string{"--where", "rating>2"}, "--", "--files", b.write("mine.txt", "the user's own"))
	b.write("surveys/other.csv", strings.Replace(tens, "Why?", "Where?", 1))
	b.fails("header is not that of the other files", surveys, out)

	// Spark takes these for doubles, which Java writes as 1.70929E9.
	if said, err := b.spark(b.write("doubles.jsonl", doubles), out, "--id", "id", "--read-option", "primitivesAsString=false"); err != nil {
		t.Fatal(err, said)
	}
	want, _, _ := piped(t, "", "summarize", b.write("whole.jsonl", strings.ReplaceAll(doubles, ".0,", ",")), "--id", "id", "--format", "jsonl")
	if got := b.published(out); !slices.Equal(got, sortedLines(want)) {
		t.Errorf("Spark gave\n%.2000s\nand summarize\n%.2000s", fmt.Sprint(got), want)
	}
}
