package server

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/chorus/chorus/input"
)

var allFormats = []string{"text", "markdown", "html", "csv", "json", "jsonl"}

func TestEveryFormatNamesTheFilter(t *testing.T) {
	s := testServer(nil)
	rows := twoRows + "Hat,2,It is too tight.\nHat,3,It is plain.\n"
	for _, format := range allFormats {
		want := "3 of 4 rows."
		if strings.HasPrefix(format, "json") {
			want = `"filter":{"where":["rating<=3"],"rows":3,"of":4}`
		}
		expect(t, s, form("/v1/summarize?format="+format, `{"where": ["rating<=3"]}`, "a.csv", rows), 200, want)
		expect(t, s, formWith("/v1/compare?format="+format, []string{"options", `{"where": ["rating<=3"], "keywords": {"fit": "tight"}}`, "a", "coat"}, "a.csv", rows), 200, want)
		if got := answer(s, form("/v1/summarize?format="+format, `{}`, "a.csv", rows)).Body.String(); strings.Contains(got, "Filtered to") || strings.Contains(got, `"filter":{`) {
			t.Errorf("%s names a filter where there is none", format)
		}
	}
}

func TestEveryFormatCanBeMasked(t *testing.T) {
	s := testServer(nil)
	const rows = "product,email,text\njo@example.com,jo@example.com,Write to jo@example.com as the zipper broke.\nHat,jo@example.com,It is tight.\n"
	parts := []string{"options", `{"group_by": "product", "keywords": {"fit": "tight"}, "where": ["email=jo@example.com"]}`}
	for _, format := range allFormats {
		for path, parts := range map[string][]string{"/v1/summarize": parts, "/v1/compare": append(parts, "a", "jo@example.com")} {
			expect(t, s, formWith(path+"?unmasked=true&format="+format, parts, "a.csv", rows), 200, "jo@example.com")
			if got := answer(s, formWith(path+"?masked=true&format="+format, parts, "a.csv", rows)); got.Code != 200 || strings.Contains(got.Body.String(), "example.com") {
				t.Errorf("%s in %s: %d %.300s", path, format, got.Code, got.Body)
			}
		}
	}
}

func TestComparing(t *testing.T) {
	s := testServer(nil)
	compare := func(format string, parts ...string) string {
		return answer(s, formWith("/v1/compare?format="+format, parts, "a.csv", twoRows, "b.csv", "product,rating,text\nHat,2,It is too tight.\n")).Body.String()
	}
	for want, got := range map[string]string{
		`"a":{"name":"b.csv","documents":1`:    compare("json", "a", "b.csv"),
		`"b":{"name":"rating=5","documents":1`: compare("json", "a", "Hat", "b", "rating=5"),
		`"too_few":true`:                       compare("json", "a", "coat"),
		"too few reviews to compare":           compare("text", "a", "coat"),
		"is on both sides":                     compare("json", "a", "coat", "b", "a.csv"),
		"say what to compare":                  compare("json"),
	} {
		if !strings.Contains(got, want) {
			t.Errorf("want %s in %s", want, got)
		}
	}
}

func TestFilesWithDifferentColumns(t *testing.T) {
	s := testServer(nil)
	files := []string{"a.csv", twoRows, "b.csv", "alpha,beta\nThe brim is far too wide for me.,I would like it better in green.\n"}
	expect(t, s, form("/page/report", `{"text": ["nothing"]}`, files...), 200, `"names":["alpha","beta"]`)
	expect(t, s, form("/v1/summarize", `{"text": ["text", "beta"]}`, files...), 200, "better in green")
	expect(t, s, form("/v1/summarize", `{"text": ["text"]}`, files...), 400, "b.csv: --text: no column is named")
}

// The messages about input name its options, so the page must have a field for each.
func TestThePageHasAFieldForEveryOptionOfTheInput(t *testing.T) {
	form := answer(testServer(nil), get("/server/page/settings.js")).Body.String()
	for field := range reflect.TypeFor[input.Options]().Fields() {
		if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "-" && !strings.Contains(form, " "+name+`: "`) {
			t.Errorf("settings.js has no label for %s", name)
		}
	}
}

func TestCodebooks(t *testing.T) {
	s := testServer(nil)
	rows := "text\n"
	for row := range 40 {
		rows += fmt.Sprintf("It stopped working after two months. Order %d.\n", row)
	}
	expect(t, s, form("/v1/codebook", `{}`, "a.csv", rows), 200, `"polarity":"negative"`)
	expect(t, s, form("/v1/codebook?format=yaml", `{}`, "a.csv", rows), 200, "polarity: negative")
	expect(t, s, form("/v1/codebook?format=csv", `{}`, "a.csv", rows), 400, "json or yaml")
	expect(t, s, post("/page/codebook", `{"version": 1, "points": [{"name": "Too loud", "polarity": "negative"}]}`), 200, `"id":"too-loud"`)
	expect(t, s, post("/page/codebook", "version: 1\npoints:\n  - name: Too loud\n    polarity: sad\n"), 400, "line 4")
}

func TestSegmentsSortTheRowsAndNameNoOne(t *testing.T) {
	rows := "reviewer,rating,version,country,text\n"
	for row := range 40 {
		rows += fmt.Sprintf("Jo Roe %d,%d,v%d,DE,The app crashed on day %d.\n", row%5, 1+row%5, row%2, row)
	}
	expect(t, testServer(nil), form("/page/report", `{}`, "a.csv", rows), 200, `"segments":["rating","version"]`)
	expect(t, testServer(nil), form("/page/report", `{"group_by": "version"}`, "a.csv", rows), 200, `"segments":["rating"]`)
}
