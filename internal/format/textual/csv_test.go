package textual

import (
	"bufio"
	"encoding/csv"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/chorus/chorus/internal/format"
)

func parseCSV(text string) (records [][]string, err error) {
	f := readerOf("")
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
		// By design a bare CR may end a row here, numbers that line up show a quote to be text, and only text is read.
		if wantErr != nil || strings.ContainsAny(text, "\r0123456789") || text != strings.ToValidUTF8(text, "") || len(text) > 4000 {
			return
		}
		got, want = slices.DeleteFunc(got, format.Blank), slices.DeleteFunc(want, format.Blank)
		if err != nil || !slices.EqualFunc(got, want, slices.Equal) {
			t.Errorf("got %q, %v; want %q", got, err, want)
		}
	})
}
