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
	for _, name := range []string{"reviews/*", "more-reviews/shop-tr", "more-reviews/films-ko"} {
		b.Run(strings.TrimPrefix(strings.TrimSuffix(name, "/*"), "more-reviews/"), func(b *testing.B) {
			const group = 50
			paths, _ := filepath.Glob("../../../shared/data/" + name + ".csv.gz")
			if len(paths) == 0 {
				b.Skip("the reviews are absent")
			}
			var texts []string
			for _, path := range paths {
				texts = append(texts, reviewsIn(b, path)...)
			}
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

func reviewsIn(b *testing.B, path string) (texts []string) {
	file, err := os.Open(path)
	if err != nil {
		b.Fatal(err)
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
