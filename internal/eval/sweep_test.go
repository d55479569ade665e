package eval

import (
	"encoding/xml"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/metric"
)

func TestEveryPointOfASweepIsWhatARunGives(t *testing.T) {
	set, opts := madeUpSet(8), chorus.Options{Method: "ecpe-textrank", Sentences: 2}
	set.Name = "<made & up>"
	grid, err := Sweep(t.Context(), set, opts, Protocol{}, []float64{0, 5}, []float64{0, 0.35, 9})
	if err != nil {
		t.Fatal(err)
	}
	different := map[metric.Score]bool{}
	for _, point := range grid.Points {
		opts.SentimentWeight, opts.TopicWeight = &point.A, &point.B
		for measure, want := range compare(t, set, Protocol{}, opts, opts.Method).Systems[0].Scores {
			if got := point.Scores[measure]; got != want.Score {
				t.Errorf("%s at %v = %v, want %v", measure, point.Weights, got, want.Score)
			}
		}
		different[point.Scores[metric.Rouge1]] = true
		if best := grid.Best(metric.Rouge1, F1); point.Scores[metric.Rouge1].F1 > best.Scores[metric.Rouge1].F1 {
			t.Errorf("%v beats the best, %v", point, best)
		}
	}
	if len(different) < 2 {
		t.Error("the weights change nothing")
	}

	var svg struct {
		Title  string `xml:"title"`
		Panels []struct {
			Cells []string `xml:"rect>title"`
		} `xml:"g"`
	}
	if err := xml.Unmarshal(grid.HeatMap(F1), &svg); err != nil {
		t.Fatal(err)
	}
	last := grid.Tables(F1)[0].Rows[1][3]
	if !strings.HasSuffix(svg.Title, set.Name) || len(svg.Panels) != 4 || svg.Panels[0].Cells[5] != "a = 5, b = 9: "+last {
		t.Errorf("heat map: %+v", svg)
	}
}

func TestSteps(t *testing.T) {
	if got, err := Steps(0.1, 0.3); err != nil || !slices.Equal(got, []float64{0, 0.1, 0.2, 0.3}) {
		t.Errorf("got %v, %v", got, err)
	}
	for _, bad := range [][2]float64{{0, 1}, {-1, 1}, {0.1, -1}, {0.001, 1}, {math.NaN(), 1}, {1, math.Inf(1)}} {
		if _, err := Steps(bad[0], bad[1]); err == nil {
			t.Errorf("%v was accepted", bad)
		}
	}
}
