package parquet

import (
	"bytes"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/chorus/chorus/internal/format"
)

type flat struct{ format.Judge }

func (flat) ChooseRecords([]format.Leaf) (string, error) { return "", nil }

func checkRows(t *testing.T, data []byte, want ...string) {
	t.Helper()
	var got []string
	table := &format.Table{Options: &format.Options{Judge: flat{}}, Limits: format.Limits{}.ForFile(0)}
	err := Scan(table, io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))), func(_ int, cells []string) error {
		got = append(got, strings.Join(cells, "|"))
		return nil
	})
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

// pyarrow wrote these values as float16, uint64, uint32, decimal128(38, 0) and decimal128(5, 3).
func TestNumbers(t *testing.T) {
	data, err := os.ReadFile("testdata/numbers.parquet")
	if err != nil {
		t.Fatal(err)
	}
	checkRows(t, data, "4.6|18446744073709551615|4294967295|12345678901234567890120|10", "-2|1|1|0|-0.005")
}
