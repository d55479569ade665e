package textual

import (
	"strings"
	"testing"

	"github.com/chorus/chorus/internal/format"
)

func TestQuotesAndCarriageReturnsAsText(t *testing.T) {
	for _, c := range []struct{ name, rows, want string }{
		{"a quote closed by an inch mark", "5\t\"Great\n1\tAwful\n2\tOnly 5\"\n", `5|"Great ¶ 1|Awful ¶ 2|Only 5"`},
		{"the same with commas", "A,5,\"Great\r\nB,2,Only 5\"\r\n", `A|5|"Great ¶ B|2|Only 5"`},
		{"a quotation that opens a review", "1\t\"Quiet\" it is not\n", `1|"Quiet" it is not`},
		{"a quote that is never closed", "1\t\"Meh\n", `1|"Meh`},
		{"a quoted list with tabs", "5\t\"Pros:\n\tcheap\"\n", "5|Pros:\n\tcheap"},
		{"a quoted list with numbers", "5,\"Pros:\n1,cheap\n2,fast\"\n", "5|Pros:\n1,cheap\n2,fast"},
		{"quoted prose with commas", "A,5,\"Good\nCheap, fast, quiet\"\n", "A|5|Good\nCheap, fast, quiet"},
		{"a bare CR in the last cell", "3,Hard.\r No more.\r\n5,Good\r\n", "3|Hard.\r No more. ¶ 5|Good"},
		{"bare CRs in the first cell", "Hard.\rNo\rmore.,3\n", "Hard.\rNo\rmore.|3"},
		{"rows that end in CR", "3,Hard.\r5,Good\r", "3|Hard. ¶ 5|Good"},
	} {
		// The rows fall at the start, and at each place around the edge of a block.
		want := strings.Split(c.want, " ¶ ")
		separator := c.rows[strings.IndexAny(c.rows, "\t,"):][:1]
		header := strings.Repeat("h"+separator, strings.Count(want[0], "|")) + "h"
		for cut := range len(c.rows) + 1 {
			above := header + "\n"
			if cut > 0 {
				above += header + strings.Repeat("h", format.BlockBytes-2*len(above)-cut) + "\n"
			}
			var rows []string
			err := readerOf(above+c.rows).Scan(t.Context(), func(_ int, cells []string) error {
				rows = append(rows, strings.Join(cells, "|"))
				return nil
			})
			if err != nil {
				t.Fatalf("%s, cut at %d: %v", c.name, cut, err)
			}
			if got := strings.Join(rows[strings.Count(above, "\n"):], " ¶ "); got != c.want {
				t.Fatalf("%s, cut at %d: got %q, want %q", c.name, cut, got, c.want)
			}
		}
	}
}
