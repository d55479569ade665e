package graph

import (
	"compress/gzip"
	"encoding/csv"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/chorus/chorus/internal/text"
	"github.com/chorus/chorus/internal/wordbag"
)

// realReviews returns the product, rating and text of the public reviews in some files.
func realReviews(tb testing.TB, pattern string) (records [][]string) {
	tb.Helper()
	paths := must(filepath.Glob("../../../shared/data/reviews/" + pattern + ".csv.gz"))
	if len(paths) == 0 {
		tb.Skip("the public reviews are not in ../shared/data")
	}
	for _, path := range paths {
		file := must(os.Open(path))
		records = append(records, must(csv.NewReader(must(gzip.NewReader(file))).ReadAll())[1:]...)
		file.Close()
	}
	return records
}

func TestJaccardSeriesIsCloseOnRealGroups(t *testing.T) {
	analyzer, worst, groups := text.NewAnalyzer(), 0.0, map[string][]string{}
	for _, record := range realReviews(t, "a[im]*") {
		if len(groups[record[0]]) < 300 {
			groups[record[0]] = append(groups[record[0]], record[2])
		}
	}
	for product, texts := range groups {
		if len(texts) < 50 {
			continue
		}
		bag := wordbag.New(must(analyzer.Analyze(t.Context(), texts, 1)), wordbag.Stems)
		all := All(bag.Len())
		exact := must(PageRank(t.Context(), must(NewMatrix(t.Context(), len(all), all, JaccardRows(bag, all), 0, 1)), 0.85, 1e-6))
		d := distanceL1(must(PageRank(t.Context(), must(jaccardSeries(t.Context(), bag, 1)), 0.85, 1e-6)), exact)
		if worst = max(worst, d); d > 0.02 {
			t.Errorf("%s: the series is %.2f%% from the exact ranks of %d sentences", product, 100*d, len(all))
		}
	}
	t.Logf("the worst group is %.2f%% off", 100*worst)
}

func BenchmarkPageRank(b *testing.B) {
	var texts []string
	for _, record := range realReviews(b, "*") {
		texts = append(texts, record[2])
	}
	ctx, workers := b.Context(), runtime.GOMAXPROCS(0)
	bag := wordbag.New(must(text.NewAnalyzer().Analyze(ctx, texts, workers)), wordbag.Stems)
	for name, build := range map[string]func() Operator{
		"cosine":  func() Operator { return Cosine(bag, workers) },
		"overlap": func() Operator { return Overlap(bag, workers) },
		"jaccard": func() Operator { return must(Jaccard(ctx, bag, workers)) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				must(PageRank(ctx, build(), 0.85, 1e-6))
			}
			b.ReportMetric(float64(bag.Len()), "sentences")
		})
	}
}
