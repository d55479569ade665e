package report

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/chorus/chorus"
)

func TestPagesAreTheSameThroughTemporaryFiles(t *testing.T) {
	result := &chorus.Report{Overall: &chorus.Summary{Documents: 500}}
	for i := range 50 {
		result.Groups = append(result.Groups, chorus.Summary{Group: fmt.Sprintf("product %02d", i), Documents: 1 + i*7%20})
	}
	for _, format := range []Format{Text, Markdown, HTML} {
		var pages [2]bytes.Buffer
		for i, held := range []int{0, 500} {
			writer, err := New(&pages[i], format, Options{HeldBytes: held})
			if err == nil {
				err = Write(writer, result)
			}
			if err != nil {
				t.Fatal(err)
			}
		}
		if pages[0].String() != pages[1].String() || !bytes.Contains(pages[1].Bytes(), []byte("product 49")) {
			t.Errorf("%s: the pages differ", format)
		}
	}
}
