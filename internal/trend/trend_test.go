package trend

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/text"
)

// exactFisher sums the hypergeometric terms in whole numbers.
func exactFisher(a, b Share) float64 {
	hits := a.Documents + b.Documents
	ways := func(k int) *big.Int {
		n := new(big.Int).Binomial(int64(a.Of), int64(k))
		return n.Mul(n, new(big.Int).Binomial(int64(b.Of), int64(hits-k)))
	}
	tail := new(big.Int)
	for k := range hits + 1 {
		if ways(k).Cmp(ways(a.Documents)) <= 0 {
			tail.Add(tail, ways(k))
		}
	}
	p, _ := new(big.Rat).SetFrac(tail, new(big.Int).Binomial(int64(a.Of+b.Of), int64(hits))).Float64()
	return p
}

func TestFisher(t *testing.T) {
	// The lady tasting tea gets three of four cups right: 34 of 70 ways are as unlikely.
	if got := fisher(Share{3, 4}, Share{1, 4}); math.Abs(got-34.0/70) > 1e-12 {
		t.Errorf("tea: got %g", got)
	}
	random := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		a, b := Share{Of: 1 + random.IntN(60)}, Share{Of: 1 + random.IntN(60)}
		a.Documents, b.Documents = random.IntN(a.Of+1), random.IntN(b.Of+1)
		if got, want := fisher(a, b), exactFisher(a, b); !(math.Abs(got-want) <= 1e-9*want) {
			t.Errorf("%v against %v: got %g, want %g", a, b, got, want)
		}
	}
}

var allThemes = []opinion.ID{0, 1, 2, 3, 4, 5, 6, 7}

// months draws a year of 100 documents a month, on eight themes.
func months(random *rand.Rand, complaints func(month, theme int) float64) []Period {
	samples := make([]Period, 12)
	for month := range samples {
		samples[month].Tally = opinion.Tally{Documents: 100, Entries: make([]opinion.EntryCounts, 8)}
		for theme := range 8 {
			counts := &samples[month].Entries[theme]
			counts.ID = allThemes[theme]
			for range 100 {
				if draw := random.Float64(); draw < complaints(month, theme) {
					counts.Negative++
				} else if draw > 0.85 {
					counts.Positive++
				}
			}
			counts.Documents = counts.Positive + counts.Negative
		}
	}
	return samples
}

func TestChanceIsSeldomCalledChange(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	alarms := 0
	for range 400 {
		if len(shifts(months(random, func(int, int) float64 { return 0.05 }), EverySide(allThemes))) > 0 {
			alarms++
		}
	}
	t.Logf("%d false alarms in 400", alarms)
	if alarms > 400*alpha {
		t.Error("too many")
	}
}

func TestARiseIsFoundAndDated(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	found := 0
	for range 100 {
		shifts := shifts(months(random, func(month, theme int) float64 {
			if theme == 5 && month >= 9 {
				return 0.15
			}
			return 0.05
		}), EverySide(allThemes))
		shifts = slices.DeleteFunc(shifts, func(s Shift) bool { return !s.Main })
		if len(shifts) > 0 && shifts[0].Entry == 5 && shifts[0].Polarity == opinion.Negative && shifts[0].From >= 8 && shifts[0].From <= 10 && shifts[0].To == 12 {
			found++
		}
	}
	t.Logf("found %d of 100", found)
	if found < 80 {
		t.Error("too few")
	}
}

func TestASlightChangeIsNotTold(t *testing.T) {
	sample := func(n int) opinion.Tally {
		return opinion.Tally{Documents: 1e6, Entries: []opinion.EntryCounts{{Documents: n, Negative: n}}}
	}
	if slight, marked := Differences(sample(100e3), sample(110e3), EverySide(allThemes[:1])), Differences(sample(100e3), sample(130e3), EverySide(allThemes[:1])); len(slight) != 0 || len(marked) != 2 {
		t.Errorf("got %v and %v", slight, marked)
	}
}

func tallyOf(t *testing.T, dates ...string) *Timeline {
	t.Helper()
	var tally Timeline
	for _, text := range dates {
		date, err := time.Parse(time.DateOnly, text)
		if err != nil {
			t.Fatal(err)
		}
		var document opinion.Tally
		document.SetDocument(opinion.Neutral, new(float64(date.Day())), []opinion.Annotation{{Entry: 1}})
		tally.Count(date, "", &document)
	}
	return &tally
}

func TestPeriods(t *testing.T) {
	for want, dates := range map[string][]string{
		"day 1969-12-31:1 1970-01-02:2":                         {"1970-01-02", "1969-12-31", "1970-01-02"},
		"week 2024-01-01:2 2024-03-04:1(partial)":               {"2024-01-01", "2024-01-07", "2024-03-09"},
		"week 2024-01-01:1(partial) 2024-03-04:1":               {"2024-01-02", "2024-03-10"},
		"month 2023-01-01:2(partial) 2024-02-01:1":              {"2023-01-15", "2023-01-31", "2024-02-29"},
		"month 2023-01-01:1 2023-02-01:1 2024-02-01:1(partial)": {"2023-01-01", "2023-02-01", "2024-02-28"},
	} {
		unit, periods := tallyOf(t, dates...).periods()
		got := string(unit)
		for _, period := range periods {
			got += fmt.Sprintf(" %s:%d", period.Start.Format(time.DateOnly), period.Documents)
			if period.Partial {
				got += "(partial)"
			}
		}
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestADayIsPartialByItsTimes(t *testing.T) {
	for hours, want := range map[[2]int]bool{{1, 23}: false, {15, 9}: true} {
		var tally Timeline
		tally.Count(time.Date(2024, 1, 1, hours[0], 0, 0, 0, time.UTC), "", &opinion.Tally{Documents: 1})
		tally.Count(time.Date(2024, 1, 3, hours[1], 0, 0, 0, time.UTC), "", &opinion.Tally{Documents: 1})
		if _, periods := tally.periods(); periods[0].Partial != want || periods[1].Partial != want {
			t.Errorf("%v: got %v", hours, periods)
		}
	}
}

func TestMergingIsCountingTogether(t *testing.T) {
	merged := tallyOf(t, "2024-01-01", "2024-01-03")
	merged.Add(tallyOf(t, "2024-01-03", "2024-01-07"))
	if !reflect.DeepEqual(merged, tallyOf(t, "2024-01-07", "2024-01-03", "2024-01-03", "2024-01-01")) {
		t.Error("the tallies differ")
	}
}

func TestSparseDatesGetLongerPeriods(t *testing.T) {
	for daysApart, want := range map[int]string{1: "month 2020-05-01", 7: "quarter 2020-04-01", 20: "year 2020-01-01"} {
		var tally Timeline
		for i := range 250 {
			tally.Count(time.Date(2020, 5, 31+i*daysApart, 0, 0, 0, 0, time.UTC), "", &opinion.Tally{Documents: 1})
		}
		if unit, periods := tally.periods(); string(unit)+" "+periods[0].Start.Format(time.DateOnly) != want || !periods[0].Partial {
			t.Errorf("%d days apart: got %s from %v", daysApart, unit, periods[0])
		}
	}
}

func TestASpikeIsToldFromARise(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	found := 0
	for range 100 {
		shifts := shifts(months(random, func(month, theme int) float64 {
			if theme == 5 && (month == 5 || month == 6) {
				return 0.2
			}
			return 0.05
		}), EverySide(allThemes))
		if slices.ContainsFunc(shifts, func(s Shift) bool { return s.Main && s.Entry == 5 && s.From >= 4 && s.To <= 8 }) {
			found++
		}
	}
	t.Logf("found %d of 100", found)
	if found < 90 {
		t.Error("too few")
	}
}

// mixedYear counts 100 documents a month in two strata, of which the second grows from a tenth to nine tenths.
func mixedYear(random *rand.Rand, byLanguage bool, complaints func(month, stratum int) float64) *Trend {
	var products [2]Timeline
	var document opinion.Tally
	for i := range 1200 {
		month, stratum := i/100, 0
		if random.Float64() < 0.1+0.8*float64(month)/11 {
			stratum = 1
		}
		var annotations []opinion.Annotation
		if random.Float64() < complaints(month, stratum) {
			annotations = []opinion.Annotation{{Entry: 1, Polarity: opinion.Negative}}
		}
		document.SetDocument(opinion.Neutral, nil, annotations)
		if date := time.Date(2025, time.Month(month+1), 1+i%28, 0, 0, 0, 0, time.UTC); byLanguage {
			products[0].Count(date, []text.Language{"en", "de"}[stratum], &document)
		} else {
			products[stratum].Count(date, "en", &document)
		}
	}
	var all Timeline
	for _, product := range products {
		all.AddProduct(&product)
	}
	return all.Trend(EverySide(allThemes))
}

func TestTheMixIsHeldFixed(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	alarms, found := 0, 0
	for trial := range 100 {
		alarms += len(mixedYear(random, trial%2 == 0, func(_, stratum int) float64 { return []float64{0.05, 0.5}[stratum] }).Changes)
		found += len(mixedYear(random, trial%2 == 0, func(month, stratum int) float64 { return []float64{0.05, 0.15}[stratum] + 0.2*float64(month/8) }).Changes)
	}
	t.Logf("%d false alarms and %d rises found, in 100 each", alarms, found)
	if alarms > 100*alpha || found < 90 {
		t.Error("too many, or too few")
	}
}
