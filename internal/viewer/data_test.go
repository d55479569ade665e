package viewer

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/internal/mask"
)

func TestALargeReportKeepsEveryRowAndASampleOfText(t *testing.T) {
	data := NewData(mask.Masker{}, 0, 20_000)
	sizes := []int{5000, 3, 500}
	for _, size := range sizes {
		group := chorus.Summary{Sentences: []chorus.Sentence{{Row: size}}}
		for row := 1; row <= size; row++ {
			text := fmt.Sprint("This is the text of row ", row)
			group.Evidence = append(group.Evidence, chorus.Evidence{
				Text: text, Row: row, Sentences: []chorus.Reading{{Text: text}},
			})
		}
		if err := data.Add(&group); err != nil {
			t.Fatal(err)
		}
	}
	var written bytes.Buffer
	out := bufio.NewWriter(&written)
	if err := data.Write(out, Head{}); err != nil || out.Flush() != nil {
		t.Fatal(err)
	}
	var got struct {
		Groups []struct {
			Facts [][]any
			Texts []json.RawMessage
		}
	}
	if err := json.Unmarshal(written.Bytes(), &got); err != nil {
		t.Fatal(err)
	}
	held := 0
	for i, group := range got.Groups {
		if len(group.Facts) != sizes[i] || group.Facts[0][0] != float64(sizes[i]) || len(group.Texts) < 3 {
			t.Errorf("group of %d: %d rows, %d texts, row %v first", sizes[i], len(group.Facts), len(group.Texts), group.Facts[0][0])
		}
		for j, text := range group.Texts {
			held += len(text)
			if row := group.Facts[j][0]; !strings.Contains(string(text), fmt.Sprintf(`row %v"`, row)) {
				t.Errorf("row %v has the text %s", row, text)
			}
		}
	}
	if held > data.budget || held < data.budget*9/10 {
		t.Errorf("held %d bytes of %d", held, data.budget)
	}
}
