package listing

import (
	"strings"
	"testing"

	"github.com/chorus/chorus"
)

func TestWriteSimilarities(t *testing.T) {
	var out strings.Builder
	err := WriteSimilarities(&out, &chorus.SimilarityMatrix{
		Sentences: []chorus.Sentence{{Text: "=1+1, it said", File: "a.csv", Row: 2}, {Text: "Fine."}},
		Weights:   [][]float32{{0, 0.1}, {0.1, 0}},
	})
	if want := "sentence,file,row,text,1,2\n1,a.csv,2,\"'=1+1, it said\",0,0.1\n2,,,Fine.,0.1,0\n"; err != nil || out.String() != want {
		t.Errorf("got %q, %v; want %q", out.String(), err, want)
	}
}
