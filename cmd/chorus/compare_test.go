package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chorus/chorus"
)

// releases returns 120 made-up reviews, ten a month: those of version 2, from
// July, fault the battery. Every third is of the Wren, and the rest of the Lark.
func releases() string {
	rows := "product,rating,date,version,review\n"
	for i := range 120 {
		version, rating, text := 1, 5, "The battery is excellent."
		if i >= 60 {
			version, rating, text = 2, 1, "The battery is terrible."
		}
		rows += fmt.Sprintf("%s,%d,2024-%02d-15,%d,%s\n", []string{"Wren Mini", "Lark Mini", "Lark Mini"}[i%3], rating, 1+i/10, version, text)
	}
	return rows
}

func TestCompareTakesProductsSegmentsPeriodsAndFiles(t *testing.T) {
	folder := t.TempDir()
	lines := strings.SplitAfter(releases(), "\n")
	for name, rows := range map[string][]string{"old.csv": lines[1:31], "new.csv": lines[61:]} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(lines[0]+strings.Join(rows, "")), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	t.Chdir(folder)
	for args, want := range map[string]string{
		"- --a lark --b wren":                             "40/80 20/40 false",
		"- --a version=1 --b version=2":                   "0/60 60/60 true",
		"- --a ..2024-03":                                 "0/30 60/90 true",
		"- --a 2024-06..2024-07 --a wren --b 2024-12..":   "4/7 10/10 false",
		"- --a version=1 --b version=2 --since 2024-06":   "0/10 60/60 true",
		"- --a wren --a lark --a rating<3 --b rating>=3 ": "60/60 0/60 true",
		"old.csv new.csv":                                 "0/30 60/60 true",
	} {
		c := pipedJSON[chorus.Comparison](t, releases(), strings.Fields("compare --themes 0 --keywords battery=battery "+args)...)
		battery := c.Themes[0]
		if got := fmt.Sprintf("%d/%d %d/%d %t", battery.A.Negative, c.A.Documents, battery.B.Negative, c.B.Documents, len(c.Differences) > 0); got != want {
			t.Errorf("%s: got %s, want %s", args, got, want)
		}
	}
}

func TestCompareTakesEverySpellingOfAProduct(t *testing.T) {
	typed := strings.Replace(releases(), "Wren Mini", "WREN  mini", 5)
	for _, side := range []string{"wren", "wren mini", "product=Wren Mini"} {
		if c := pipedJSON[chorus.Comparison](t, typed, "compare", "-", "--a", side); c.A.Documents != 40 || c.B.Documents != 80 {
			t.Errorf("%s: %d reviews against %d", side, c.A.Documents, c.B.Documents)
		}
	}
}

func TestCompareRefusesClearly(t *testing.T) {
	for args, want := range map[string]string{
		"":                           "2 say what to compare",
		"--a lark --format pdf":      "2 the format must be",
		"--a lark --themes 0":        "2 --themes must be 1 or more",
		"--a mini":                   "1 in the names of 2 products",
		"--a finch":                  `1 such as ["Lark Mini" "Wren Mini"]`,
		"--a lark --b version=1":     "1 row 3 is on both sides",
		"--a version=3":              `1 side "version=3"`,
		"--a 2024-01..2024-12":       "1 has no reviews",
		"--a soon..later --b wren  ": "1 is not a date",
	} {
		status, part, _ := strings.Cut(want, " ")
		if out, said, got := piped(t, releases(), strings.Fields("compare - "+args)...); fmt.Sprint(got) != status || !strings.Contains(said, part) || out != "" {
			t.Errorf("%s: exit %d, %s", args, got, said)
		}
	}
}
