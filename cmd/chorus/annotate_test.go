package main

import (
	"cmp"
	"encoding/csv"
	"encoding/json/v2"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"

	"github.com/chorus/chorus"
)

func parseCSV(t *testing.T, text string) [][]string {
	t.Helper()
	rows, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(text, "\ufeff"))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return rows
}

func annotated(t *testing.T, input string, args ...string) string {
	t.Helper()
	out, said, status := piped(t, input, append([]string{"annotate"}, args...)...)
	if status != 0 {
		t.Fatalf("annotate %q: status %d, %s", args, status, said)
	}
	return out
}

// untidySample is the sample with copies, rows with no text or no rating, and columns that are easily spoilt.
func untidySample(t *testing.T) (rows [][]string, text string) {
	content, err := os.ReadFile(sample)
	if err != nil {
		t.Fatal(err)
	}
	tidy := parseCSV(t, string(content))
	rows = append(rows, append(tidy[0], "zip", "parcel", "Language", "x", "x", ""))
	for i, row := range slices.Concat(tidy[1:], tidy[1:30]) {
		row = append(slices.Clone(row), fmt.Sprintf("%05d", 400*i), fmt.Sprint("1234567890123456789", i%3), "de", " a\nb ", "4.50", `"<&>_x0041_`)
		if i%7 == 0 {
			row[1] = ""
		}
		if i%11 == 0 {
			row[3] = ""
		}
		if rows = append(rows, row); i == 5 {
			rows = append(rows, make([]string, len(row)))
		}
	}
	var out strings.Builder
	if err := csv.NewWriter(&out).WriteAll(rows); err != nil {
		t.Fatal(err)
	}
	return rows, out.String()
}

// checkSums holds the rows of a table whose first column is the group to a report.
func checkSums(t *testing.T, rows [][]string, report chorus.Report) {
	t.Helper()
	summaries := report.Groups
	if report.Overall != nil {
		summaries = append(summaries, *report.Overall)
	}
	for _, s := range summaries {
		count := func(column, value string) (n int) {
			at := slices.Index(rows[0], column)
			if at < 0 {
				t.Fatalf("no column %q in %q", column, rows[0])
			}
			for _, row := range rows[1:] {
				if row[at] == value && (s.Group == "" || s.Group == row[0]) {
					n++
				}
			}
			return n
		}
		got := []int{count("counted", "yes"), count("counted", "duplicate"), count("counted", "empty"), count("sentiment", "negative"), count("sentiment", "positive")}
		want := []int{s.Documents, s.Duplicates, s.Empty, s.Sentiment.Negative, s.Sentiment.Positive}
		for _, p := range slices.Concat(s.Points, s.NotInCodebook) {
			got, want = append(got, count(p.ID, "1")), append(want, p.Documents)
		}
		if !slices.Equal(got, want) || len(s.Points) == 0 {
			t.Errorf("group %q: the columns add up to %v, and the report has %v", s.Group, got, want)
		}
	}
}

func TestAnnotateReturnsEveryRowAndAddsUp(t *testing.T) {
	own, text := untidySample(t)
	book := filepath.Join(t.TempDir(), "book.yaml")
	if err := os.WriteFile(book, []byte("version: 1\npoints:\n  - {id: zip-fault, name: The zip broke, polarity: negative}\n  - {id: wifi, name: The wifi is poor, polarity: negative}\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, flags := range [][]string{nil, {"--group-by", "none"}, {"--where", "rating<4"}, {"--since", "2025-03"}, {"--codebook", book}} {
		flags = append(flags, "-", "--id", "none")
		rows := parseCSV(t, annotated(t, text, flags...))
		if !slices.EqualFunc(rows, own, func(got, want []string) bool { return slices.Equal(got[:len(want)], want) }) {
			t.Errorf("%q: the rows are not the input's", flags)
		}
		if added := rows[0][len(own[0]):]; !slices.Equal(added[:4], []string{"sentiment", "chorus_language", "counted", "points"}) {
			t.Errorf("%q: added %q", flags, added)
		}
		checkSums(t, rows, pipedJSON[chorus.Report](t, text, append([]string{"summarize"}, flags...)...))
	}
}

func TestAnnotateInEachFormatReadsBackTheSame(t *testing.T) {
	const table = "zip,parcel,stars,note,text\n00123,12345678901234567890,5,\"a\r\nb \x01 _x0041_ <&>\",It boils fast.\n12345,7,,-1.5,\n"
	want := annotated(t, table, "-", "--format", "jsonl", "--themes", "0")
	for _, ending := range []string{"csv", "xlsx", "parquet", "jsonl"} {
		path := filepath.Join(t.TempDir(), "rows."+ending)
		annotated(t, table, "-", "--out", path, "--themes", "0")
		again := strings.Split(annotated(t, "", path, "--format", "jsonl", "--themes", "0"), "\n")
		for i, line := range strings.Split(strings.TrimSpace(want), "\n") {
			var first, second map[string]any
			if err := cmp.Or(json.Unmarshal([]byte(line), &first), json.Unmarshal([]byte(again[i]), &second)); err != nil {
				t.Fatal(err)
			}
			for name, value := range first {
				if fmt.Sprint(cmp.Or(value, any(""))) != fmt.Sprint(cmp.Or(second[name], any(""))) {
					t.Errorf("%s, row %d, %s: %q became %q", ending, i, name, value, second[name])
				}
			}
		}
	}
}

func TestAnnotateKeepsRecordsAsTheyCame(t *testing.T) {
	const record = `{"id":12345678901234567890,"n":"12","f":1.50,"user":{"tags":[1,null]},"points":[],"gone":null,"text":"It leaks."`
	for _, input := range []string{record + "}\n{}\n", "[" + strings.ReplaceAll(record, `,"`, ",\n \"") + "}, {}]"} {
		lines := strings.Split(annotated(t, input, "-", "--format", "jsonl"), "\n")
		if len(lines) != 3 || !strings.HasPrefix(lines[0], record+`,"sentiment":"negative"`) || !strings.Contains(lines[0], `"chorus_points":`) ||
			!strings.Contains(lines[1], `"counted":"skipped"`) {
			t.Errorf("%s gave %q", input, lines)
		}
	}

	type review struct {
		Text string   `parquet:"text"`
		ID   uint64   `parquet:"id"`
		Tags []string `parquet:"tags,list"`
		At   int64    `parquet:"at,timestamp(nanosecond)"`
	}
	folder := filepath.Join(t.TempDir(), "shop=north")
	want := []review{{"The kettle leaks from its base whenever it is full.", 1 << 63, []string{"a", "b"}, 1700000000123456789}, {"", 2, []string{}, 1}}
	if err := cmp.Or(os.Mkdir(folder, 0o700), parquet.WriteFile(filepath.Join(folder, "in.parquet"), want)); err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "rows.parquet")
	annotated(t, "", folder, "--out", path)
	got, err := parquet.ReadFile[struct {
		review
		Shop    string `parquet:"shop,optional"`
		Counted string `parquet:"counted,optional"`
	}](path)
	if err != nil || fmt.Sprint(got) != fmt.Sprintf("[{%v north yes} {%v north empty}]", want[0], want[1]) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestAnnotateLetsNoCellRunAsAFormula(t *testing.T) {
	out := annotated(t, "=name,text\n=1+1,@home it broke\n-1.5,- bad\n+1+cmd|x,Fine\n\"\t=2\",Good\n", "-", "--text", "text")
	var got []string
	for _, row := range parseCSV(t, out) {
		got = append(got, row[:2]...)
	}
	if want := []string{"'=name", "text", "'=1+1", "'@home it broke", "-1.5", "'- bad", "'+1+cmd|x", "Fine", "'\t=2", "Good"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAnnotateBesideItsInput(t *testing.T) {
	folder := t.TempDir()
	exports := map[string]string{"a.csv": "text,stars\nIt leaks.,1\nTotal,1\n", "b.csv": "stars,text,shop\n5,It boils fast.,north\n"}
	for name, content := range exports {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	want := annotated(t, "", folder)
	if rows := parseCSV(t, want); len(rows) != 4 || rows[2][6] != "skipped" || !slices.Equal(rows[3][:4], []string{"It boils fast.", "5", "north", filepath.Join(folder, "b.csv")}) {
		t.Errorf("two files gave %q", rows)
	}
	for _, name := range []string{"rows.csv", "rows.xlsx", "rows.parquet", "rows.jsonl", "rows.xlsx"} {
		annotated(t, "", folder, "--out", filepath.Join(folder, name))
	}
	if got := annotated(t, "", folder); got != want {
		t.Errorf("beside earlier results, got\n%swant\n%s", got, want)
	}
	export, result := filepath.Join(folder, "a.csv"), filepath.Join(folder, "rows.csv")
	before, _ := os.ReadDir(folder)
	for _, args := range [][]string{{export, "--out", export}, {folder, "--out", export}, {result, "--out", result}, {"-", "--out", filepath.Join(folder, "long.xlsx")}} {
		_, said, status := piped(t, "text\n"+strings.Repeat("long ", 7000), append([]string{"annotate"}, args...)...)
		now, _ := os.ReadFile(export)
		after, _ := os.ReadDir(folder)
		if status == 0 || string(now) != exports["a.csv"] || len(after) != len(before) || !strings.Contains(said, "overwrite") && !strings.Contains(said, "32,767") {
			t.Errorf("%q: status %d, said %q", args, status, said)
		}
	}
}

func TestAnnotateAddsUpWithALanguageModel(t *testing.T) {
	url, _ := mockLLM(t)
	args := []string{sample, "--llm", url, "--llm-model", "m", "--llm-cache", t.TempDir(), "--group-by", "none"}
	checkSums(t, parseCSV(t, annotated(t, "", args...)), pipedJSON[chorus.Report](t, "", append([]string{"summarize"}, args...)...))
}
