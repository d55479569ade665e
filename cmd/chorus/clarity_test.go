package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

const lids = "The lid leaks badly.\nThe lid is great.\nThe lid broke, which is awful.\n"

func TestWhatWasAskedComesFirst(t *testing.T) {
	reviews := lids + strings.Repeat("The battery died after a day.\n", 9)
	const phrase = "About “lid”: 3 of 12 reviews, 2 negative and 1 positive."
	for format, want := range map[string]string{
		"text": "─\n" + phrase + "\n", "markdown": "## Reviews\n\n**" + phrase, "html": phrase, "csv": "low,high\n,about,\"" + phrase,
		"json": `"about":{"name":"lid","documents":3,"positive":1,"negative":2}`,
	} {
		out, _, _ := piped(t, reviews, "summarize", "-", "--about", "lid", "--format", format)
		if !strings.Contains(out, want) {
			t.Errorf("%s lacks %q:\n%.900s", format, want, out)
		}
		if (format == "text" || format == "markdown") && strings.Index(out, "The lid") > strings.Index(out, "Complaints") {
			t.Errorf("%s has the answer after the complaints:\n%s", format, out)
		}
		saved := filepath.Join(t.TempDir(), "saved.txt")
		if err := os.WriteFile(saved, []byte(out), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, _, status := piped(t, "", "summarize", saved); status == 0 {
			t.Errorf("%s was taken for reviews", format)
		}
	}
}

func TestEveryTableOfPointsIsReadAlike(t *testing.T) {
	out, _, _ := piped(t, "", "summarize", "../../examples/reviews.csv", "--format", "markdown", "--points", "12")
	tables := regexp.MustCompile(`\| (?:Complaints|Praise) \| Reviews \| (.*) \| Typical quote \|\n.*\n((?:\|.*\n)+)`).FindAllStringSubmatch(out, -1)
	for _, table := range tables {
		if table[1] != "Rating impact" || regexp.MustCompile(`\| \d+ \| +\|`).MatchString(table[2]) {
			t.Errorf("a table has another column, or a blank:\n%s", table[0])
		}
	}
	if len(tables) < 4 || strings.Count(out, "Impact: how far") != 1 {
		t.Errorf("%d tables, and not one legend:\n%s", len(tables), out)
	}
	rare := survey(0)
	for _, id := range []string{"a", "b", "c", "d"} {
		rare += "response-" + id + ",Lark,2,,The app keeps crashing.\n"
	}
	if out, _, _ := piped(t, rare, "summarize", "-", "--input-format", "csv"); !strings.Contains(out, " too few\n") {
		t.Errorf("a missing cost is not explained:\n%s", out)
	}
}

func TestAFilterIsNamedWhereTheOutputHasNoPlaceForIt(t *testing.T) {
	const rows = "rating,date,text\n1,2025-03-01,It broke.\n5,2025-03-02,It works.\n2,2024-01-01,It is slow.\n"
	for _, command := range []string{"sentences", "annotate"} {
		_, said, _ := piped(t, rows, command, "-", "--format", "csv", "--where", "rating<=2", "--since", "2025-01")
		if want := "the filters (rating<=2, dates from 2025-01) left out 2 of 3 rows"; !strings.Contains(said, want) {
			t.Errorf("%s said %q, want %q", command, said, want)
		}
	}
}
