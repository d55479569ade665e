package parquet

import (
	"bytes"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/compress"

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

// skipsEmpty writes nothing for a page of nulls.
type skipsEmpty struct{ compress.Codec }

func (c skipsEmpty) Encode(dst, src []byte) ([]byte, error) {
	if len(src) == 0 {
		return dst[:0], nil
	}
	return c.Codec.Encode(dst, src)
}

func TestPageWithNoValues(t *testing.T) {
	type review struct {
		Text  string   `parquet:"text"`
		Votes *float32 `parquet:"votes,optional"`
	}
	for _, codec := range []compress.Codec{&parquet.Snappy, &parquet.Gzip, &parquet.Zstd, &parquet.Brotli, &parquet.Lz4Raw} {
		var data bytes.Buffer
		if err := parquet.Write(&data, []review{{Text: "Dim."}}, parquet.DataPageVersion(2), parquet.Compression(skipsEmpty{codec})); err != nil {
			t.Fatal(err)
		}
		t.Run(codec.String(), func(t *testing.T) { checkRows(t, data.Bytes(), "Dim.|") })
	}
}
