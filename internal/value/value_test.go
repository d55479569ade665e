package value

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
	"time"
)

func TestParseRating(t *testing.T) {
	for cell, want := range map[string]string{
		"4": "4 0", "4,5": "4.5 0", "-1": "-1 0", "４": "4 0", "4.5E+00": "4.5 0", "8/10": "8 10", "80%": "80 100",
		"4.0 out of 5 stars": "4 5", "4,0 von 5 Sternen": "4 5", "Rated 3 stars out of 5": "3 5", "5,0 sur 5\u00a0étoiles": "5 5", "1 star": "1 0",
		"★★★★☆": "4 5", "⭐️⭐️": "2 0", "FIVE": "5 0", "Two Stars": "2 0", "five stars": "5 0", "four out of five": "4 5", "5 - Excellent": "5 0",
		"6/5": "", "3/4/2024": "", "2024-03-01": "", "5 days late": "", "1-2": "", "Like": "", "NaN": "", "Inf": "", "101": "", "999": "999 0", "999.5": "", "999%": "", "-5%": "", "one of them": "",
	} {
		got := ""
		if rating, top, ok := ParseRating(cell); ok {
			got = fmt.Sprint(rating, top)
		}
		if got != want {
			t.Errorf("parseRating(%q) = %q, want %q", cell, got, want)
		}
	}
}

// The time package writes the dates, so it is the judge of what they mean.
func TestParseDateReadsWhatTimeWrites(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for layout, order := range map[string]int{
		time.RFC3339: DayFirst, time.RFC3339Nano: MonthFirst, time.DateTime: DayFirst, time.RFC1123Z: DayFirst, time.RubyDate: DayFirst, time.ANSIC: DayFirst,
		"2006/1/2": DayFirst, "2 January 2006": DayFirst, "Jan 2, 2006 at 3:04 PM": DayFirst, "02-Jan-06": DayFirst, "2006年1月2日": DayFirst, "20060102": DayFirst,
		"Reviewed in Spain on January 2, 2006": DayFirst, "2006-01-02 15:04:05 -0700 UTC": DayFirst, "Mon Jan 02 2006 15:04:05 GMT-0700 (Some Time)": DayFirst,
		"02.01.2006 15:04": DayFirst, "2/1/06": DayFirst, "1/2/2006 3:04:05 pm": MonthFirst, "01 2, 2006": MonthFirst, "06-01-02": YearFirst,
	} {
		for range 200 {
			zone := time.FixedZone("", (random.IntN(41)-20)*1800)
			written := time.Unix(9e8+random.Int64N(1e9), 0).In(zone).Format(layout)
			want, err := time.Parse(layout, written)
			if got := ParseDate(written).In[order]; err != nil || !got.Equal(want) {
				t.Fatalf("parseDate(%q) = %v, want %v (%v)", written, got, want, err)
			}
		}
	}
}

func TestParseDate(t *testing.T) {
	for cell, want := range map[string]string{
		"1. März 2024": "2024-03-01", "1 de marzo de 2024": "2024-03-01", "March 1st, 2024": "2024-03-01", "March 2024": "2024-03-01", "2024-03": "2024-03-01",
		"Edited March 1, 2024": "2024-03-01", "March 1, 2024 (edited)": "2024-03-01", "Bewertet in Deutschland am 1. März 2024": "2024-03-01", "1 марта 2024 г.": "2024-03-01",
		"vendredi 1 mars 2024 à 13:39:50 heure normale d’Europe centrale": "2024-03-01", "Posted: 2024-03-01": "2024-03-01", "I paid on 1 March 2024": "0001-01-01",
		"01/03/2024 10.11.12": "2024-03-01", "1.3.2024 9.05": "2024-03-01", "45352": "2024-03-01", "1709290000": "2024-03-01", "1709290000000": "2024-03-01",
		"1.70929E9": "2024-03-01", "1.70929E12": "2024-03-01", "2.0240301E7": "2024-03-01", "17e8": "0001-01-01",
		"2023-02-29": "0001-01-01", "3 months ago": "0001-01-01", "4.556.10005": "0001-01-01", "12:30": "0001-01-01", "May 5": "0001-01-01",
	} {
		if got := ParseDate(cell).In[DayFirst].Format(time.DateOnly); got != want {
			t.Errorf("parseDate(%q) = %s, want %s", cell, got, want)
		}
	}
}

func FuzzValues(f *testing.F) {
	for _, seed := range []string{"4.0 out of 5 stars", "★★½", "Jan 2, 2006 3:04 PM +02:00", "01/02/03", "rating<=4", "[$-409]d\\-mmm"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, cell string) {
		if rating, top, ok := ParseRating(cell); ok && (!(math.Abs(rating) <= 100 || isUnratedCode(rating)) || top > 0 && rating > top) {
			t.Errorf("rating %v of %v", rating, top)
		}
		for _, date := range ParseDate(cell).In {
			if !date.IsZero() && (date.Year() < 1899 || date.Year() > 2201) {
				t.Errorf("date %v", date)
			}
		}
	})
}
