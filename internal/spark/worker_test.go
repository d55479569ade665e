package spark

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/codebook"
	"github.com/chorus/chorus/input"
)

var names = []string{"id", "product", "rating", "date", "text"}

// work runs a step as an executor would, from the encoded task.
func work(t *testing.T, task *Task, step, lines string) (string, error) {
	encoded, _ := json.Marshal(task)
	decoded, err := DecodeTask(base64.StdEncoding.EncodeToString(encoded))
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	err = decoded.Work(t.Context(), step, strings.NewReader(lines), &out)
	return out.String(), err
}

// linesOf writes the columns that a task asks for, as rows or as counted.
func linesOf(task *Task, rows [][]string, format string) string {
	var lines strings.Builder
	for _, row := range rows {
		cells := []string{}
		for _, name := range task.Table.Names {
			cells = append(cells, row[slices.Index(names, name)])
		}
		encoded, _ := json.Marshal(cells)
		fmt.Fprintf(&lines, format+"\n", bytes.ReplaceAll(encoded, []byte(`""`), []byte("null")))
	}
	return lines.String()
}

// inSteps plays the driver, with a partition for each product. The overall summary comes last.
func inSteps(t *testing.T, partitions [][][]string, opts input.Options) (summaries []chorus.Summary, err error) {
	decided := decision{Task: &Task{Protocol: protocol, Table: Table{Name: "in.csv", Names: slices.Clone(names), Options: opts}}}
	decide := func(step, lines string) error {
		answer, err := work(t, decided.Task, step, lines)
		if err != nil {
			return err
		}
		return json.Unmarshal([]byte(answer), &decided)
	}
	if err := decide("choose", linesOf(decided.Task, partitions[0], "%s")); err != nil {
		return nil, err
	}
	counted := ""
	for _, rows := range partitions {
		found, err := work(t, decided.Task, "survey", linesOf(decided.Task, rows, `{"cells":%s,"rows":1}`))
		if counted += found; err != nil {
			return nil, err
		}
	}
	if err := decide("settle", counted); err != nil {
		return nil, err
	}
	samples := ""
	for _, rows := range partitions {
		sample, err := work(t, decided.Task, "sample", linesOf(decided.Task, rows, "%s"))
		if samples += sample; err != nil {
			return nil, err
		}
	}
	kept := decided.Kept
	var want struct{ Filter *input.Selection }
	if opts.Since != "" || opts.Where != nil {
		want.Filter = &input.Selection{Where: opts.Where, Since: opts.Since, Rows: kept, Of: len(slices.Concat(partitions...))}
	}
	checkFilter := func(line string) {
		var got struct{ Filter *input.Selection }
		if err := json.Unmarshal([]byte(line), &got); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("the filter is %+v, want %+v; %v", got.Filter, want.Filter, err)
		}
	}
	if err := decide("plan", samples); err != nil {
		return nil, err
	}
	parts := ""
	for _, rows := range partitions {
		lines, err := work(t, decided.Task, "summarize", linesOf(decided.Task, rows, "%s"))
		if err != nil {
			return nil, err
		}
		for line := range strings.Lines(lines) {
			if !strings.HasPrefix(line, `{"group":`) {
				parts = line + parts
				continue
			}
			var s chorus.Summary
			if err := json.Unmarshal([]byte(line), &s); err != nil {
				t.Fatal(err)
			}
			checkFilter(line)
			summaries, kept = append(summaries, s), kept-s.Documents-s.Duplicates-s.Empty
		}
	}
	if kept != 0 {
		t.Errorf("%d rows are not accounted for", kept)
	}
	line, err := work(t, decided.Task, "overall", parts+string(decided.Quotes))
	var overall chorus.Summary
	if err = cmp.Or(err, json.Unmarshal([]byte(line), &overall)); err != nil {
		t.Fatal(err)
	}
	checkFilter(line)
	return append(summaries, overall), nil
}

// inOneProcess is chorus summarize, with only ids for sources.
func inOneProcess(t *testing.T, rows [][]string, opts input.Options) (summaries []chorus.Summary, err error) {
	var file bytes.Buffer
	_ = csv.NewWriter(&file).WriteAll(append([][]string{names}, rows...))
	export, err := input.OpenUploads(t.Context(), []input.Upload{{Name: "in.csv", Data: file.Bytes()}}, opts)
	if err != nil {
		return nil, err
	}
	defer export.Close()
	documents, err := export.All(t.Context())
	if err != nil {
		return nil, err
	}
	for i := range documents {
		documents[i].File, documents[i].Row = "", 0
	}
	report, err := chorus.Summarize(t.Context(), documents, chorus.Options{RatingScale: export.Scale})
	if err != nil {
		return nil, err
	}
	encoded, _ := json.Marshal(append(report.Groups, *report.Overall))
	return summaries, json.Unmarshal(encoded, &summaries)
}

// One row in the last partition may change the scale or the order of the dates
// for all the others, or make the input an error.
func TestStepsAgreeWithOneProcess(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	succeeded := 0
	for trial := range 80 {
		dateFormat, ratingFormat := pick("%02d/%02d/2024", "%02d.%02d.2024", "2024-%02d-%02d", "%02d-%02d-24"), pick("%d", "%d", "%d/5")
		partitions := make([][][]string, 3)
		for i := range 120 {
			stars := 1 + random.IntN(5)
			text := fmt.Sprintf("The %s is %s.\nIt \"%s\" 🙂", pick("battery", "screen"), []string{"awful", "great"}[stars/3], pick("works", "broke", "hums"))
			partitions[i%3] = append(partitions[i%3], []string{fmt.Sprint("r", i), pick("lamp ", " Lamp  ") + fmt.Sprint(i%3),
				fmt.Sprintf(ratingFormat, stars), fmt.Sprintf(dateFormat, 1+random.IntN(12), 1+random.IntN(12)), text})
		}
		if trial%8 == 0 {
			for _, row := range slices.Concat(partitions...) {
				row[2] = []string{"Terrible", "Poor", "Average", "Very good", "Excellent"}[row[2][0]-'1']
			}
		}
		odd := partitions[2][39]
		odd[2] = pick("", "9", "0", "4.5", "8/10", "soon")
		odd[3] = pick("", fmt.Sprintf(dateFormat, 25, 1), fmt.Sprintf(dateFormat, 1, 25), fmt.Sprintf(dateFormat, 1, 25), "lately")
		opts := input.Options{ID: "id", Rating: "rating", Date: "date", Since: pick("", "", "2024-06")}
		if where := pick("", "", "rating<5", "product!=LAMP 2"); where != "" {
			opts.Where = []string{where}
		}

		got, err := inSteps(t, partitions, opts)
		want, wantErr := inOneProcess(t, slices.Concat(partitions...), opts)
		if !reflect.DeepEqual(got, want) || err != nil && strings.Contains(err.Error(), "row 0") {
			t.Fatalf("trial %d, odd row %q, %+v:\ngot  %+v, %v\nwant %+v, %v", trial, odd, opts, got, err, want, wantErr)
		}
		if err == nil {
			succeeded++
		}
	}
	if succeeded < 20 || succeeded > 75 {
		t.Errorf("%d trials succeeded; both outcomes should be common", succeeded)
	}
}

func TestNoQuoteCitesAPlaceInAPartition(t *testing.T) {
	book := &codebook.Book{Version: codebook.Version, Points: []codebook.Point{{ID: "rude", Name: "The staff are rude", Polarity: codebook.Negative}}}
	task := &Task{Protocol: protocol, Table: Table{Names: []string{"text"}, Columns: input.Columns{Text: []string{"text"}}}, Options: chorus.Options{Codebook: book}}
	var lines strings.Builder
	for i := range 60 {
		fmt.Fprintf(&lines, `["The battery died after %d days. The staff were rude."]`, i+2)
	}
	got, err := work(t, task, "summarize", lines.String())
	if err != nil || !strings.Contains(got, `"not_in_codebook":[{`) || strings.Contains(got, `"row":`) {
		t.Errorf("got %s and %v", got, err)
	}
}

func TestWorkerRefusesWhatItCannotRead(t *testing.T) {
	task := &Task{Protocol: protocol, Table: Table{Names: []string{"text"}, Columns: input.Columns{Text: []string{"text"}}}}
	for _, lines := range []string{`["whole"]` + "\n" + `["cut`, `["cut"`, `{"text":"a"}`, `[["a"]]`} {
		if _, err := work(t, task, "summarize", lines); err == nil {
			t.Errorf("%q was taken", lines)
		}
	}
	if _, err := DecodeTask(base64.StdEncoding.EncodeToString([]byte(`{"protocol":99,"table":3}`))); err == nil || !strings.Contains(err.Error(), "version 99") {
		t.Errorf("got %v", err)
	}
}
