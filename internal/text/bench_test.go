package text

import (
	"compress/gzip"
	"encoding/csv"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// BenchmarkAnalyze reads real reviews in groups of the usual size.
func BenchmarkAnalyze(b *testing.B) {
	for _, name := range []string{"reviews/amazon-devices", "reviews/app-social", "reviews/hotels", "more-reviews/shop-tr", "more-reviews/films-ko"} {
		b.Run(filepath.Base(name), func(b *testing.B) {
			const group = 50
			texts := reviewsIn(b, name)
			b.SetBytes(int64(totalLength(texts)))
			for b.Loop() {
				analyzer := NewAnalyzer()
				for from := 0; from < len(texts); from += group {
					if _, err := analyzer.Analyze(b.Context(), texts[from:min(from+group, len(texts))], 1); err != nil {
						b.Fatal(err)
					}
				}
			}
		})
	}
}

func reviewsIn(b *testing.B, name string) (texts []string) {
	file, err := os.Open("../../../shared/data/" + name + ".csv.gz")
	if err != nil {
		b.Skip("the reviews are absent:", err)
	}
	defer file.Close()
	plain, err := gzip.NewReader(file)
	if err != nil {
		b.Fatal(err)
	}
	rows, err := csv.NewReader(plain).ReadAll()
	if err != nil || strings.Join(rows[0], ",") != "product,rating,text" {
		b.Fatal("not the columns that were expected:", err)
	}
	for _, row := range rows[1:] {
		texts = append(texts, row[2])
	}
	return texts
}
