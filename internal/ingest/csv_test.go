package ingest

import (
	"bufio"
	"encoding/csv"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestDelimited(t *testing.T) {
	two := []string{"2|Kettle|4.5||Boils fast, stays cool.", "3|Lamp|2||Dim."}
	one := []string{"2||||Boils fast, stays cool.", "3||||Dim."}
	checkReads(t, []reads{
		{name: "commas", file: "a.csv", content: "product,rating,text\nKettle,4.5,\"Boils fast, stays cool.\"\nLamp,2,Dim.", want: two},
		{name: "semicolons and decimal commas", file: "a.csv", content: "\ufeffProduct;Rating;Text\r\nKettle;4,5;Boils fast, stays cool.\r\nLamp;2;Dim.\r\n", want: two},
		{name: "tabs and bare CR", file: "a.txt", content: "product\trating\ttext\rKettle\t4.5\tBoils fast, stays cool.\rLamp\t2\tDim.\r", want: two},
		{name: "Excel's hint", file: "a.csv", content: "sep=^\nproduct^rating^text\nKettle^4.5^Boils fast, stays cool.\nLamp^2^Dim.\n", want: two},
		{name: "spaces around cells", file: "-", content: "product, rating, text\nKettle, 4.5, \"Boils fast, stays cool.\" \nLamp, 2, Dim.\n", want: two},
		{name: "one column", file: "a.csv", content: "review\nBoils fast, stays cool.\nDim.\n", want: one},
		{name: "one column under a title", file: "a.csv", content: "March export\n\nreview\nDim.\n", want: []string{"4||||Dim."}, note: "as a title"},
		{name: "a list with a comma in every line", file: "a.csv", content: "Boils fast, stays cool.\nDim, and dear.\n", want: []string{"1||||Boils fast, stays cool.", "2||||Dim, and dear."}},
		{name: "a quote that is a character", file: "a.csv", content: "text,rating\nA 6\" screen,4\nA 7\" one,5\n", want: []string{"2||4||A 6\" screen", "3||5||A 7\" one"}},
		{name: "unquoted TSV", file: "a.tsv", content: "rating\ttext\n1\t\"Quiet\" it is not\n2\t\"Meh\n", want: []string{"2||1||\"Quiet\" it is not", "3||2||\"Meh"}},
		{name: "rows as a spreadsheet counts them", file: "a.csv", content: "text,rating\n\"Two\r\nlines\",4\n\n,\n,3\nLast,5\n", want: []string{"2||4||Two\nlines", "5||3||", "6||5||Last"}},
		{name: "a title as wide as the table", file: "a.csv", content: "Report:,Reviews,2026-01-05\nproduct,rating,text\nLamp,2,Dim.\n", want: []string{"3|Lamp|2||Dim."}, note: "as a title"},
		{name: "title and total", file: "a.csv", content: "Reviews,,\n,,\nproduct,rating,text\nLamp,2,Dim.\nTotal,2,\n", want: []string{"4|Lamp|2||Dim."}, note: "as a total (first at row 5"},
		{name: "joined exports", file: "a.csv", content: "text,rating\nDim.,2\ntext,rating\nFine.,4\n", want: []string{"2||2||Dim.", "4||4||Fine."}, note: "repeating the header"},
		{name: "short row", file: "a.csv", content: "product,text,rating\nLamp,Dim.\nLamp,Fine.,4\n", want: []string{"2|Lamp|||Dim.", "3|Lamp|4||Fine."}, note: "1 row with fewer cells"},
		{name: "long row", file: "a.csv", content: "rating,text\n2,Dim.\n4,Fine, really.\n", err: "a.csv: row 3: 3 cells"},
		{name: "unquoted line break", file: "a.csv", content: "rating,text\n2,Dim.\nAnd dear.\n", err: "a.csv: row 3: 1 cell"},
		{name: "quote never closed", file: "a.csv", content: "rating,text\n2,Dim.\n4,\"Fine\n5,Good\n", err: "a.csv: row 3: a quote opens"},
		{name: "quote closed by a later row", file: "a.csv", content: "rating,text\n4,\"Fine\n5,\"Good\"\n", err: "a.csv: row 2: a quoted cell has text after"},
		{name: "broken quote in one column", file: "a.csv", content: "text\n\"Fine\n\"Good\"\n", err: "a.csv: row 2"},
		{name: "broken quote in the header", file: "a.csv", content: "rating,\"text\n2,Dim.\n", err: "a.csv: row 1: a quote opens"},
		{name: "empty", file: "a.csv", content: "\n \n", err: "a.csv: the file is empty"},
		{name: "header only", file: "a.csv", content: "product,text\n", err: "no rows"},
		{name: "empty text column", file: "a.csv", content: "product,text\nLamp,\n", err: `"text" is empty`},
	})
}

func parseCSV(text string) (records [][]string, err error) {
	f := &file{opts: &Options{}, limits: Limits{}.forFile(0)}
	err = dialect{separator: ','}.records(f.newWindow(bufio.NewReader(strings.NewReader(text))), func(_ int, cells []string) error {
		records = append(records, slices.Clone(cells))
		return nil
	})
	return records, err
}

// Enough text that every kind of byte falls on the edge of a block.
func TestParserReadsWhatEncodingCSVWrites(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"a", `"`, ",", "\n", " ", "é", "😀"}
	for round := range 20 {
		want := make([][]string, 10_000)
		for i := range want {
			want[i] = make([]string, 2+random.IntN(3))
			for j := range want[i] {
				for range random.IntN(6) {
					want[i][j] += pieces[random.IntN(len(pieces))]
				}
			}
		}
		var text strings.Builder
		w := csv.NewWriter(&text)
		w.UseCRLF = round%2 == 0
		if err := w.WriteAll(want); err != nil {
			t.Fatal(err)
		}
		got, err := parseCSV(text.String())
		same := func(a, b string) bool { return strings.ReplaceAll(a, "\r\n", "\n") == b }
		if err != nil || !slices.EqualFunc(got, want, func(a, b []string) bool { return slices.EqualFunc(a, b, same) }) {
			t.Fatalf("round %d: read %d of %d records, error %v", round, len(got), len(want), err)
		}
	}
}

func FuzzCSVAgreesWithEncodingCSV(f *testing.F) {
	f.Add("a,b\n\"c\"\"\n\",d\n\n,\n")
	f.Fuzz(func(t *testing.T, text string) {
		got, err := parseCSV(text)
		reference := csv.NewReader(strings.NewReader(text))
		reference.FieldsPerRecord = -1
		want, wantErr := reference.ReadAll()
		// By design a bare CR ends a row here, and only text is read.
		if wantErr != nil || strings.Contains(text, "\r") || text != strings.ToValidUTF8(text, "") || len(text) > 4000 {
			return
		}
		got, want = slices.DeleteFunc(got, blank), slices.DeleteFunc(want, blank)
		if err != nil || !slices.EqualFunc(got, want, slices.Equal) {
			t.Errorf("got %q, %v; want %q", got, err, want)
		}
	})
}
