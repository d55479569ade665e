//go:build slow

package server

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/input"
	"github.com/chorus/chorus/internal/report"
)

func TestUploadReadDrillDownAndDownload(t *testing.T) {
	b, _ := openPage(t, "")
	b.upload(writeFile(t, "readers.csv", madeUpExport(600)))
	b.see("#report h1", "All 3 products")
	b.see(".read-as", "Text: review · Product: product")
	b.see(".changes", "Complaints about battery")
	b.checkCounts()

	b.click(".products th:first-child button")
	b.see(".products td", "Finch")
	b.set("main [type=search]", "lar")
	b.click(".products a")
	b.see("#report h1", "Lark")
	b.checkCounts()
	b.click(`.side[title="Complaints about battery"]`)
	b.see("dialog mark.negative", "The battery is terrible.")
	b.see("dialog mark", "terrible")
	if causes := evaluate[string](b, `[...document.querySelector("dialog mark").querySelectorAll("strong")].map((e) => e.textContent).join()`); !strings.Contains(causes, "terrible") {
		t.Errorf("cause words: %q", causes)
	}
	b.do(chromedp.KeyEvent(kb.Escape), chromedp.WaitNotPresent(chromedp.CSS("dialog")))
	b.click(".sentences .quote")
	b.see("dialog .found", "1 review")
	b.see("dialog mark", evaluate[string](b, `document.querySelector(".sentences .quote").textContent`))
	b.click("dialog header button")

	if table, _ := os.ReadFile(b.download("csv")); !strings.Contains(string(table), "\nLark,summary,") {
		t.Errorf("the CSV is %.200s", table)
	}
	saved := b.download("html")
	if page, _ := os.ReadFile(saved); strings.Contains(string(page), "customer-1") {
		t.Error("the report carries a column that was not asked for")
	}
	b.do(chromedp.Navigate("file://" + saved))
	b.see("h1", "All 3 products")
	b.checkCounts()
	if fetched := evaluate[int](b, `performance.getEntriesByType("resource").length`); fetched > 0 {
		t.Errorf("the saved report made %d requests", fetched)
	}
}

func TestAPointOpensItsReviewsWithTheClauseMarked(t *testing.T) {
	sample, err := os.ReadFile("../../examples/reviews.csv")
	if err != nil {
		t.Fatal(err)
	}
	export := "product,rating,review\n"
	for row := range 40 {
		export += fmt.Sprintf("Lark,2,\"Number %d looks très chic 🙂 on the shelf, but it stopped working after a few months.\"\n", row)
	}
	b, _ := openPage(t, "")
	b.upload(writeFile(t, "lark.csv", export))
	b.click("li.point .name")
	b.see("dialog .found", "40 reviews")
	if marked := evaluate[string](b, `document.querySelector("dialog mark").textContent`); marked != "but it stopped working after a few months." {
		t.Errorf("marked %q", marked)
	}

	b, _ = openPage(t, "")
	b.upload(writeFile(t, "reviews.csv", string(sample)))
	b.see(".unexplained", "Read the other")
	b.checkCounts()
	unexplained := evaluate[string](b, `document.querySelector(".unexplained").textContent.replace(/\D/g, "")`)
	b.click(".unexplained")
	b.see("dialog .found", unexplained+" review")
}

func TestASpikeAndRatingsWithNoTextOpenTheirRows(t *testing.T) {
	for name, want := range map[string][2]string{
		"past-spike.csv":         {".changes", "(Jun 2025 to Jul 2025), then back to"},
		"stars-without-text.csv": {".ratings figcaption", "4.2 on a scale of 1 to 5, from 100 ratings"},
	} {
		b, _ := openPage(t, "")
		path, _ := filepath.Abs("../../testdata/faults/" + name)
		b.upload(path)
		b.see(want[0], want[1])
		b.checkCounts()
	}
}

func TestSettingsSegmentsAndFiles(t *testing.T) {
	b, _ := openPage(t, "sesame")
	b.do(chromedp.SendKeys(chromedp.CSS("#token input"), "sesame"))
	b.upload(writeFile(t, "old.csv", madeUpExport(300)), writeFile(t, "new.csv", madeUpExport(200)))
	b.see("#report h1", "All 3 products")
	b.click(`nav [href="#compare"]`)
	b.see("#report h1", "Compare")
	b.set("[name=kind]", "File")
	b.see(".sides", "new.csv")
	b.set("[name=kind]", "country")
	b.see(".sides", "DE")

	b.click(".read-as button")
	b.see(".preview", "customer-0")
	for name, value := range map[string]string{"group_by": "none", "where-column": "product", "where-value": "Wren", "method": "lexrank", "sentences": "2"} {
		b.set("[name="+name+"]", value)
	}
	b.click(".settings .primary")
	b.see("#report h1", "old.csv, new.csv")
	if got := evaluate[int](b, `document.querySelectorAll(".sentences li").length`); got != 2 {
		t.Errorf("%d sentences", got)
	}
}

func TestAmbiguousColumnsAndCancelling(t *testing.T) {
	b, s := openPage(t, "")
	survey := "Alpha,Beta\n"
	for i := range 30 {
		survey += fmt.Sprintf("I like that the app opens in %d seconds on my phone.,I would add a dark mode to the %d pages that I read.\n", i, i)
	}
	s.large.running <- struct{}{} // The upload must wait, so there is time to cancel it.
	b.upload(writeFile(t, "survey.csv", survey))
	b.see("#working", "Reading survey.csv")
	b.do(chromedp.KeyEvent(kb.Enter))
	b.see("#settings h1", "survey.csv")
	s.large.leave()
	b.click(".settings .primary")
	b.see("#problem", "Choose the column")
	b.click(`[value="Beta"]`)
	b.click(".settings .primary")
	b.see(".sentences", "dark mode")
}

func TestMarkupShowsAsTextByKeyboardOnAPhone(t *testing.T) {
	b, _ := openPage(t, "")
	const markup = `<img src=x onerror=console.error(1)></script><b>`
	rows := "product\trating\treview\n"
	for i := range 24 {
		rows += fmt.Sprintf("%s%d\t4\tThe %s is fine, &lt;script&gt;console.error(%d)&lt;/script&gt; says jo@example.com.\n", markup, i%2, strings.Repeat("wide", 12), i)
	}
	b.do(chromedp.EmulateViewport(360, 740))
	b.set("#paste textarea", rows)
	b.do(chromedp.KeyEvent(kb.Tab + kb.Tab + kb.Tab + kb.Enter))
	b.see(".products a", markup)
	b.do(chromedp.Focus(chromedp.CSS(".products a")), chromedp.KeyEvent(kb.Enter))
	b.see("#report h1", markup)
	b.do(chromedp.KeyEvent(kb.Tab + kb.Enter))
	b.see("dialog .text", "<script>console.error(0)</script> says [e-mail].")
	for _, page := range []string{"product/0", "overview", "compare"} {
		got := evaluate[string](b, `(async () => {
			location.hash = "`+page+`";
			await new Promise((next) => setTimeout(next, 100));
			return [document.querySelectorAll("body img, body script").length, document.documentElement.scrollWidth > innerWidth, document.body.innerText.includes("example.com")].join();
		})()`)
		if got != "0,false,false" {
			t.Errorf("%s: elements from text, too wide, unmasked: %s", page, got)
		}
	}
}

func TestThePageComparesAsTheLibraryDoes(t *testing.T) {
	export := madeUpExport(1600)
	in, err := input.OpenUploads(t.Context(), []input.Upload{{Name: "a.csv", Data: []byte(export)}}, input.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer in.Close()
	sides := map[bool]*chorus.Side{true: {}, false: {}}
	for document, err := range in.Documents(t.Context()) {
		if err != nil {
			t.Fatal(err)
		}
		side := sides[document.Group == "Lark"]
		side.Documents = append(side.Documents, document)
	}
	summarizer, _ := chorus.New(chorus.Options{})
	want, err := summarizer.Compare(t.Context(), *sides[true], *sides[false])
	if err != nil || len(want.Differences) == 0 {
		t.Fatal(want, err)
	}

	b, s := openPage(t, "")
	events := strings.Split(strings.TrimSpace(answer(s, form("/page/report", "{}", "a.csv", export)).Body.String()), "\n")
	var got chorus.Comparison
	if err := json.Unmarshal([]byte(evaluate[string](b, `(async () => {
		const [{ contrast }, { reviewsOf }] = await Promise.all([import("/viewer/assets/contrast.js"), import("/viewer/assets/model.js")]);
		const { report } = `+events[len(events)-1]+`;
		const sides = [true, false].map((lark) => ({ name: "", reviews: reviewsOf(report, report.groups.filter((g) => (g.group === "Lark") === lark)) }));
		return JSON.stringify(contrast(sides, report.overall, report.all_points));
	})()`)), &got); err != nil || len(got.Differences) != len(want.Differences) {
		t.Fatal(got, want, err)
	}
	for i, difference := range want.Differences {
		if math.Abs(got.Differences[i].P/difference.P-1) < 0.05 { // The library keeps two digits.
			got.Differences[i].P = difference.P
		}
	}
	for _, point := range want.Points {
		if !slices.ContainsFunc(got.Points, func(p chorus.PointContrast) bool {
			return p.Name == point.Name && p.A == point.A && p.B == point.B && (p.P == nil) == (point.P == nil)
		}) {
			t.Errorf("%+v is not in %+v", point, got.Points)
		}
	}
	if !reflect.DeepEqual(got.Themes, want.Themes) || !reflect.DeepEqual(got.Differences, want.Differences) {
		t.Errorf("got %+v\nwant %+v", got, want)
	}

	var saved strings.Builder
	if err := report.WriteComparison(&saved, want, report.HTML, report.Options{}); err != nil {
		t.Fatal(err)
	}
	b.do(chromedp.Navigate("file://" + writeFile(t, "comparison.html", saved.String())))
	b.see(".changes", "battery")
}

// The times are logged for the docs, and not judged.
func TestRealExports(t *testing.T) {
	folder, _ := filepath.Abs("../../../shared/data/reviews")
	if _, err := os.Stat(folder); err != nil {
		t.Skip("there is no ../shared/data")
	}
	b, _ := openPage(t, "")
	for _, export := range [][2]string{{"amazon-devices.csv.gz", "All 39 products"}, {"hotels.csv.gz", "All 1,853 products"}} {
		b.do(chromedp.Reload())
		start := time.Now()
		b.upload(filepath.Join(folder, export[0]))
		b.see("#report h1", export[1])
		t.Logf("%s: %.2f s from upload to report", export[0], time.Since(start).Seconds())
	}
	b.click(".products a")
	b.see(".sentences", ".")
	b.checkCounts()
}
