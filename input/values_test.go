package input

import (
	"cmp"
	"fmt"
	"strings"
	"testing"
)

func TestSettledValues(t *testing.T) {
	dates := func(a, b string) string { return "text,date\nDim.," + a + "\nFine.," + b + "\n" }
	ratings := func(a, b string) string { return "text,rating\nDim.," + a + "\nFine.," + b + "\nGood.,5\n" }
	checkReads(t, []reads{
		{name: "a later day settles the order", file: "a.csv", content: dates("01/02/2024", "03/25/2024"), want: []string{"2|||2024-01-02|Dim.", "3|||2024-03-25|Fine."}},
		{name: "dots put the day first", file: "a.csv", content: dates("01.02.2024", "03.04.2024"), want: []string{"2|||2024-02-01|Dim.", "3|||2024-04-03|Fine."}},
		{name: "nothing settles it", file: "a.csv", content: dates("01/01/2024", "03/04/2024"), want: []string{"2||||Dim.", "3||||Fine."}, note: `row 3: the date "03/04/2024" can be read two ways`},
		{name: "a filter needs it settled", file: "a.csv", content: dates("01/01/2024", "03/04/2024"), opts: Options{Since: "2024"}, err: "can be read two ways"},
		{name: "the option settles it", file: "a.csv", content: dates("01/01/2024", "03/04/2024"), opts: Options{DateOrder: "mdy"}, want: []string{"2|||2024-01-01|Dim.", "3|||2024-03-04|Fine."}},
		{name: "two-digit years", file: "a.csv", content: dates("03/14/24", "01/02/24"), want: []string{"2|||2024-03-14|Dim.", "3|||2024-01-02|Fine."}},
		{name: "two-digit years, day first", file: "a.csv", content: dates("14/03/24", "01/02/24"), want: []string{"2|||2024-03-14|Dim.", "3|||2024-02-01|Fine."}},
		{name: "two-digit years, either end", file: "a.csv", content: dates("24-03-24", "23-01-22"), want: []string{"2||||Dim.", "3||||Fine."}, note: "--date-order dmy or ymd"},
		{name: "two orders", file: "a.csv", content: dates("25/03/2024", "03/25/2024"), want: []string{"2||||Dim.", "3||||Fine."}, note: `row 3: the date "03/25/2024" is not in the order of "25/03/2024" (row 2)`},
		{name: "against the option", file: "a.csv", content: dates("01/01/2024", "25/03/2024"), opts: Options{DateOrder: "mdy"}, err: "row 3"},
		{name: "relative dates", file: "a.csv", content: dates("a week ago", "3 months ago"), want: []string{"2||||Dim.", "3||||Fine."}, note: `"date" is not used for dates`},
		{name: "an odd rating", file: "a.csv", content: ratings("Like", "4"), want: []string{"2||||Dim.", "3||4||Fine.", "4||5||Good."}, note: `without a rating, which could not be read (first at row 2: "Like")`},
		{name: "no rating", file: "a.csv", content: ratings("N/A", "1"), want: []string{"2||||Dim.", "3||1||Fine.", "4||5||Good."}},
		{name: "two scales", file: "a.csv", content: ratings("2/5", "8/10"), err: `row 3: the rating "8/10" is not on the scale of "2/5"`},
		{name: "beyond the stated scale", file: "a.csv", content: ratings("2/5", "8"), err: "run from 2 to 8"},
	})
}

func TestRatingsInWords(t *testing.T) {
	for _, c := range []struct {
		cells      string
		opts       Options
		want, says string
	}{
		{"Terrible,Poor,Average,Very good,EXCELLENT,very  good,N/A", Options{}, "1 2 3 4 5 4 -", `rating "rating" (terrible = 1, poor = 2, average = 3, very good = 4, excellent = 5)`},
		{"Terrible,Poor,Average,Good,Very good,Excellent", Options{}, "1 2 3 4 4 5", ""},
		{"Poor,Fair,Good,Very good,Excellent", Options{Rating: "rating"}, "1 2 3 4 5", ""},
		{"Very satisfied,Dissatisfied,3", Options{}, "5 2 3", ""},
		{strings.Repeat("Excellent,", 20) + "Excllnt", Options{}, strings.Repeat("5 ", 20) + "-", `1 row kept without a rating, which could not be read (first at row 22: "Excllnt")`},
		{"Terrible,Poor,Excellent", Options{Where: []string{"rating<=2", "rating!=1"}}, "2", ""},
		{"Terrible,Poor,Excellent", Options{Where: []string{"rating=excellent"}}, "5", ""},
		{"Poor,Good,Excellent", Options{}, "- - -", `not used for ratings, since its words ("excellent", "good", "poor") do not tell which scale`},
		{"Poor,Good,Excellent", Options{Rating: "rating"}, "", "do not tell which scale"},
		{"Terrible,Excellent,Stellar", Options{}, "- - -", `not used for ratings, since it holds values such as "Terrible"`},
	} {
		in, docs, err := read(t, "a.csv", "text,rating\nDim.,"+strings.ReplaceAll(c.cells, ",", "\nDim.,"), c.opts)
		said := fmt.Sprint(err)
		if err == nil {
			said = fmt.Sprint(in, in.Notes())
		}
		var got []string
		for _, line := range show(docs) {
			got = append(got, cmp.Or(strings.Split(line, "|")[2], "-"))
		}
		if strings.Join(got, " ") != c.want || !strings.Contains(said, c.says) {
			t.Errorf("%s %v: got %q, %s", c.cells, c.opts.Where, got, said)
		}
	}
}

func TestFilters(t *testing.T) {
	const table = "item,rating,date,version,text\nLamp,2.0,2024-01-31 23:59,1.10,A\nlamp,5,2024-02-01,1.1,B\nStool,4,,2,C\nKettle,1,2025-01-01,2,D\n"
	rows := map[rune]string{'A': "2|Lamp|2|2024-01-31|A", 'B': "3|lamp|5|2024-02-01|B", 'C': "4|Stool|4||C", 'D': "5|Kettle|1|2025-01-01|D"}
	keeps := func(letters, note string, opts Options) reads {
		c := reads{name: fmt.Sprint(opts.Where, opts.Since, opts.Until), file: "a.csv", content: table, opts: opts, note: note}
		for _, letter := range letters {
			c.want = append(c.want, rows[letter])
		}
		return c
	}
	where := func(conditions ...string) Options { return Options{Where: conditions} }
	checkReads(t, []reads{
		keeps("AB", "left out 2 of 4 rows", where("item=LAMP")),
		keeps("CD", "left out 2", where("product=Stool", "item=Kettle")),
		keeps("A", "left out 3", where("item=lamp", "rating=2")),
		keeps("B", "left out 3", where("rating=5.0")),
		keeps("AD", "left out 2", where("rating<=2")),
		keeps("C", "left out 3", where("rating>2", "item!=lamp")),
		keeps("B", "left out 3", where("version=1.1")),
		keeps("C", "left out 3", where("date=")),
		keeps("BD", "1 of them for having no date", Options{Since: "2024-02"}),
		keeps("A", "left out 3", Options{Until: "2024-01-31"}),
		keeps("AB", "left out 2", Options{Since: "2024", Until: "2024"}),
		{name: "nothing left", file: "a.csv", content: table, opts: where("item=Sofa"), err: "leave none of the 4 rows"},
		{name: "no such field", file: "a.csv", content: table, opts: where("colour=red"), err: `--where: no column is named "colour"`},
		{name: "no operator", file: "a.csv", content: table, opts: where("red"), err: "is not FIELD=VALUE"},
		{name: "no dates", file: "a.csv", content: "text\nDim.\n", opts: Options{Since: "2024"}, err: "need dates"},
		{name: "a date that cannot be placed", file: "a.csv", content: table + "Lamp,3,soon,2,E\n", opts: Options{Since: "2024"}, err: `row 6: --since and --until cannot read the date "soon"`},
		{name: "backwards", file: "a.csv", content: table, opts: Options{Since: "2025", Until: "2024"}, err: "is after"},
	})
}
