package input

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/klauspost/compress/zstd"

	"github.com/chorus/chorus/internal/column"
)

func gzipped(text string) string {
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed)
	_, _ = io.WriteString(w, text)
	_ = w.Close()
	return packed.String()
}

func TestCompression(t *testing.T) {
	const table = "rating,text\n2,Dim.\n"
	encoder, _ := zstd.NewWriter(nil)
	long := table + strings.Repeat("4,Fine.\n", 100)
	zipped, squeezed := gzipped(long), string(encoder.EncodeAll([]byte(long), nil))
	checkReads(t, []reads{
		{name: "gzip in two members", file: "-", content: gzipped(table[:5]) + gzipped(table[5:]), want: []string{"2||2||Dim."}},
		{name: "zstd", file: "a.csv.zst", content: string(encoder.EncodeAll([]byte(table), nil)), want: []string{"2||2||Dim."}},
		{name: "gzip with no end", file: "a.csv.gz", content: zipped[:len(zipped)-4], err: "a.csv.gz: row 103: the file is cut short"},
		{name: "cut zstd", file: "a.csv.zst", content: squeezed[:len(squeezed)-6], err: "cut short"},
	})
}

func TestLimits(t *testing.T) {
	long := strings.Repeat("word ", 100_000)
	small := Limits{RecordBytes: 100_000, Depth: 5, Columns: 8, UnpackedBytes: 1 << 20}
	for _, c := range []struct{ file, content, limit string }{
		{"a.csv", "rating,text\n1," + long[:100_000] + "\n", "RecordBytes"},
		{"a.csv", "rating,text\n1,\"" + long, "RecordBytes"},
		{"a.txt", long, "RecordBytes"},
		{"a.jsonl", "{\"text\":\"Dim.\"}\n{\"text\":\"" + long + "\"}", "RecordBytes"},
		{"a.json", `[{"text":"` + long + `"}]`, "RecordBytes"},
		{"a.json", `[{"text":"Dim.","n":[` + strings.Repeat("1,", 60_000) + `1]}]`, "RecordBytes"},
		{"a.xlsx", xlsx(t, inlineRow(long)), "RecordBytes"},
		{"a.parquet", writeParquet(t, parquetReview{Text: new(long[:200_000])}), "RecordBytes"},
		{"a.json", strings.Repeat("[", 6), "Depth"},
		{"a.jsonl", strings.Repeat(`{"a":`, 6), "Depth"},
		{"a.csv", "text,b,c,d,e,f,g,h,i\nDim.,1,2,3,4,5,6,7,8", "Columns"},
		{"a.json", `[{"a":1,"b":1,"c":1,"d":1,"e":1,"f":1,"g":1,"h":1,"i":1}]`, "Columns"},
		{"a.txt.gz", gzipped(strings.Repeat("Dim.\n", 300_000)), "UnpackedBytes"},
		{"a.json.gz", gzipped("[" + strings.Repeat(`"Dim.",`, 300_000)), "UnpackedBytes"},
		{"a.xlsx", xlsx(t, strings.Repeat(inlineRow(long[:1000]), 1100)), "UnpackedBytes"},
		{"a.xlsx", xlsx(t, inlineRow("text", "more")+strings.Repeat(`<row><c t="s"><v>2</v></c></row>`, 1100)), "UnpackedBytes"},
	} {
		_, _, err := read(t, c.file, c.content, Options{Limits: small})
		if limit, ok := errors.AsType[*LimitError](err); !ok || limit.Limit != c.limit {
			t.Errorf("%s %.30q: got %.200v, want the limit %s", c.file, c.content, err, c.limit)
		}
	}
}

func TestFolder(t *testing.T) {
	folder := writeFiles(t, map[string]string{
		"a.csv":       "text,date\nDim.,01/02/2024\n",
		"b.csv.gz":    gzipped("date,text\n25/03/2024,Fine.\n"),
		"old/a.jsonl": `{"body":"Good.","stars":5}`,
		"logo.png":    "\x89PNG",
		".hidden.csv": "text\nNo.\n",
		"_SUCCESS":    "",
	})
	var done, total int64
	opts := Options{GroupBy: column.ByFile, Progress: func(read, of int64) { done, total = read, of }}
	in, err := Open(t.Context(), []string{folder, filepath.Join(folder, "a.csv"), "-"}, strings.NewReader("Piped.\n"), opts)
	if err != nil {
		t.Fatal(err)
	}
	defer in.Close()
	want := []string{
		"2|" + filepath.Join(folder, "a.csv") + "||2024-02-01|Dim.", "2|b||2024-03-25|Fine.",
		"1|" + filepath.Join(folder, "old", "a.jsonl") + "|5||Good.", "1|stdin|||Piped.",
	}
	// The second round reads the files again, as a large input always does.
	for range 2 {
		if docs, err := in.All(t.Context()); err != nil || !slices.Equal(show(docs), want) {
			t.Errorf("got %q, %v; want %q", show(docs), err, want)
		}
	}
	if len(in.Layouts) != 3 || fmt.Sprint(in.Layouts[0].Names, in.Layouts[0].Preview) != "[text date] [[Dim. 01/02/2024]]" {
		t.Errorf("got %d layouts, the first %+v", len(in.Layouts), in.Layouts[0])
	}
	if notes := in.Notes(); len(notes) != 1 || !strings.Contains(notes[0], "logo.png") || done != total || total == 0 {
		t.Errorf("got notes %q and progress %d of %d", notes, done, total)
	}
	if err := os.WriteFile(filepath.Join(folder, "a.csv"), []byte("text,date\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := in.All(t.Context()); err == nil || !strings.Contains(err.Error(), "changed") {
		t.Errorf("a file that changed between passes gave %v", err)
	}
}

func TestPartitionFolders(t *testing.T) {
	folder := writeFiles(t, map[string]string{
		"product=Desk%20Lamp/a.csv": "text,rating\nDim.,2\n",
		"product=Kettle/a.jsonl":    `{"text":"Loud."}` + "\n" + `{"text":"Fast.","rating":5}`,
		"product=Sofa/a.csv":        "text,rating\n",
		"product=Stool/a.txt":       "Sturdy.\n",
	})
	in, err := Open(t.Context(), []string{folder}, nil, Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer in.Close()
	want := []string{"2|Desk Lamp|2||Dim.", "1|Kettle|||Loud.", "2|Kettle|5||Fast.", "1|Stool|||Sturdy."}
	for range 2 { // from the kept rows, then from the files
		if docs, err := in.All(t.Context()); err != nil || !slices.Equal(show(docs), want) {
			t.Errorf("got %q, %v; want %q", show(docs), err, want)
		}
	}
}

func TestLargeStreamLeavesNoFile(t *testing.T) {
	temp := t.TempDir()
	t.Setenv("TMPDIR", temp)
	line := strings.Repeat("word ", 1000) + "\n"
	count := (16<<20)/len(line) + 2
	in, err := Open(t.Context(), []string{"-"}, strings.NewReader(strings.Repeat(line, count)), Options{})
	if err != nil {
		t.Fatal(err)
	}
	docs, err := in.All(t.Context())
	err = errors.Join(err, in.Close())
	if left, _ := os.ReadDir(temp); err != nil || len(docs) != count || len(left) > 0 {
		t.Errorf("got %d of %d documents, %v, and files %v", len(docs), count, err, left)
	}
}

func TestCancel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	silent, w := io.Pipe()
	defer w.Close()
	for _, path := range []string{"-", writeFiles(t, map[string]string{"a.csv": "text\nDim.\n"})} {
		if _, err := Open(ctx, []string{path}, silent, Options{}); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v", path, err)
		}
	}
}

func TestRealExports(t *testing.T) {
	for name, want := range map[string]string{
		"amazon_semicolon_it_de_es_fr.csv":           `162 text "title" + "text", no product, rating "stars", date "date"`,
		"googleplay_uber.csv":                        `2288 text "content", no product, rating "score", date "at"`,
		"opinosis_price_holiday_inn_london.txt.data": `143 text "text", no product, no rating, no date`,
		"tripadvisor_cp1252.csv":                     `1901 text "reviews", no product, no rating, no date`,
		"trustpilot_bank.xlsx":                       `144 text "Review Title" + "Review Text", product "Name", rating "Rating", date "Review Time", id "Review ID"`,
		"trustpilot_es_noheader.csv":                 `86 text "column 3" + "column 4", no product, rating "column 2", date "column 1"`,
		"trustpilot_nested.json":                     `212 text "title" + "text", no product, rating "rating", date "dates.publishedDate", id "id"`,
		"waimai_zh.csv":                              `4815 text "review", no product, rating "label", no date`,
	} {
		in, err := Open(t.Context(), []string{sharedData(t, "exports/"+name)}, nil, Options{})
		if err != nil {
			t.Fatal(err)
		}
		if docs, err := in.All(t.Context()); err != nil || fmt.Sprint(len(docs), " ", in) != want {
			t.Errorf("%s: got %d %s, %v; want %s", name, len(docs), in, err, want)
		}
	}
	survey, err := Read(t.Context(), Options{}, sharedData(t, "exports/survey_jupyter_2015.csv"))
	if err != nil || !strings.Contains(survey.Notes[0], "hinders you") || strings.Contains(survey.Notes[0], "How often") || !strings.Contains(survey.Notes[1], "your primary role") {
		t.Errorf("the survey gave %q, %v", survey.Notes, err)
	}
}

// checkAnyInput holds what is true of every input that is read without error.
func checkAnyInput(t *testing.T, name, content string) {
	in, docs, err := read(t, name, content, Options{Limits: Limits{UnpackedBytes: 1 << 20, Columns: 64}})
	if err != nil {
		return
	}
	if len(docs)+in.skipped != in.Records {
		t.Errorf("%d documents from %d records", len(docs), in.Records)
	}
	for _, doc := range docs {
		if !utf8.ValidString(doc.Text) || !utf8.ValidString(doc.Group) || doc.Row < 1 {
			t.Errorf("document %+v", doc)
		}
	}
}

func FuzzOpen(f *testing.F) {
	for _, seed := range []string{
		"product;rating;date;text\nLamp;4,5;1/2/24;\"Dim.\"\n", "sep=;\nLamp;1;Dim and dear\n", "One\nline.\n\nTwo \xe9.\n", gzipped("text\nDim.\n"),
		`{"a":[{"name":"Lamp","reviews":[{"text":"Dim.","tags":["x"]}]}]}`, "{\"text\":\"Dim.\"}\n[1]\n", `{"Lamp":["Dim."],"Sofa":[]}`,
	} {
		for ending := range uint8(4) {
			f.Add(ending, seed)
		}
	}
	f.Fuzz(func(t *testing.T, ending uint8, content string) {
		checkAnyInput(t, []string{"a", "a.csv", "a.json", "a.jsonl"}[ending%4], content)
	})
}

func FuzzSheet(f *testing.F) {
	f.Add(reviewSheet)
	f.Fuzz(func(t *testing.T, sheet string) { checkAnyInput(t, "a.xlsx", xlsx(t, sheet)) })
}

func FuzzParquet(f *testing.F) {
	f.Add(writeParquet(f, parquetReview{Text: new("Dim."), Tags: []string{"a", "b"}}))
	f.Fuzz(func(t *testing.T, content string) { checkAnyInput(t, "a.parquet", content) })
}

func BenchmarkRead(b *testing.B) {
	for _, name := range []string{"reviews/datafiniti.csv", "reviews/clothing.csv.gz", "exports/googleplay_uber.csv", "exports/trustpilot_nested.json", "labels/goemotions.train.jsonl", "exports/trustpilot_bank.xlsx"} {
		b.Run(filepath.Base(name), func(b *testing.B) {
			path := sharedData(b, name)
			for b.Loop() {
				in, err := Open(b.Context(), []string{path}, nil, Options{})
				if err == nil {
					_, err = in.All(b.Context())
				}
				if err != nil {
					b.Fatal(err)
				}
				b.SetBytes(in.set.Size())
			}
		})
	}
}
