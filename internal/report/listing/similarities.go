package listing

import (
	"encoding/csv"
	"io"
	"strconv"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/internal/typeset"
)

// WriteSimilarities writes a matrix as CSV: a row for each sentence, with its
// number, source and text, and then a column for each number.
func WriteSimilarities(w io.Writer, matrix *chorus.SimilarityMatrix) error {
	out, row := csv.NewWriter(w), []string{"sentence", "file", "row", "text"}
	for i := range matrix.Sentences {
		row = append(row, strconv.Itoa(i+1))
	}
	for i := 0; out.Write(row) == nil && i < len(matrix.Sentences); i++ {
		sentence := matrix.Sentences[i]
		row = append(row[:0], strconv.Itoa(i+1), typeset.Cell(sentence.File), typeset.UnlessZero(sentence.Row), typeset.Cell(sentence.Text))
		for _, weight := range matrix.Weights[i] {
			row = append(row, strconv.FormatFloat(float64(weight), 'f', -1, 32))
		}
	}
	out.Flush()
	return out.Error()
}
