package report

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/chorus/chorus"
)

func TestMask(t *testing.T) {
	for _, private := range []string{
		"jo.doe+shop@mail.example.com", "josé@correo.example", "(555) 010-4477", "555-010-4477", "555.010.4477", "5550104477",
		"+44 20 7946 0958", "+1 (555) 010 4477", "06 12 34 56 78", "010-4477", "+91-98765-43210", "030/1234567", "1-800-555-0199", "555 – 010 – 4477",
	} {
		if got := (Options{}).mask("Reach me (at " + private + "), thanks."); got != "Reach me (at [phone]), thanks." && got != "Reach me (at [e-mail]), thanks." {
			t.Errorf("%s: got %q", private, got)
		}
	}
	for _, public := range []string{
		"Bought on 2024-01-15 for $1,299.99", "On 15/01/2024 10:30 it broke", "From 2019-2021, 10/10", "Version 4.512.100 is 5 @ best",
		"It cost €1.299.000", "Stayed 12.05.2019 - 14.05.2019", "Rooms 101, 102, 103", "1920x1080 at 60 Hz", "Sizes 8 10 12 14", "In 2018 2019 2020",
	} {
		if got := (Options{}).mask(public); got != public {
			t.Errorf("got %q", got)
		}
	}
}

// withEvidence gives each group one review, of the same text as its summary.
func withEvidence(result *chorus.Report) *chorus.Report {
	for i, group := range result.Groups {
		quote := group.Sentences[0]
		reading := chorus.Reading{Text: quote.Text, End: len(quote.Text), Causes: strings.Fields(quote.Text)}
		result.Groups[i].Evidence = []chorus.Evidence{{Text: quote.Text, Source: quote.Source, Sentences: []chorus.Reading{reading}}}
	}
	return result
}

func TestReportsToPassOnAreMasked(t *testing.T) {
	result := sample()
	result.Groups = result.Groups[1:2]
	group := &result.Groups[0]
	group.Group, group.Sentences[0].ID = "jo@example.com", "customer-77"
	group.Sentences[0].Text = "Mail jo@example.com or ring 555-010-4477."
	group.Themes[0].Quotes[0].Text = group.Sentences[0].Text
	result.Overall.Themes = group.Themes
	withEvidence(result)
	for _, format := range []Format{HTML, Markdown} {
		got := render(t, result, format, Options{})
		wantNone(t, got, "example.com", "4477", "customer-77")
		wantInOrder(t, got, "e-mail", "phone")
		wantInOrder(t, render(t, result, format, Options{Unmasked: true}), "jo@example.com or ring 555-010-4477")
	}
	var list bytes.Buffer
	w, _ := NewSentences(&list, Markdown, Filter{}, Options{})
	if err := Write(w, result); err != nil {
		t.Fatal(err)
	}
	wantNone(t, list.String(), "example.com", "4477")
}

func TestHTMLKeepsTextAsText(t *testing.T) {
	const markup = `</script></noscript></title></pre><img src=x onerror=alert(1)><!--`
	page := render(t, withEvidence(saying(markup)), HTML, Options{Title: markup})
	for _, scripting := range []bool{true, false} {
		root, err := html.ParseWithOptions(strings.NewReader(page), html.ParseOptionEnableScripting(scripting))
		if err != nil {
			t.Fatal(err)
		}
		var scripts []string
		for node := range root.Descendants() {
			if node.Type == html.ElementNode && node.Data == "script" {
				scripts = append(scripts, node.FirstChild.Data)
			}
			if node.Type == html.CommentNode || node.Data == "img" {
				t.Errorf("text became %v", node)
			}
		}
		var data struct{ Title string }
		if len(scripts) != 2 || json.Unmarshal([]byte(scripts[0]), &data) != nil || data.Title != markup || !strings.Contains(page, hashSource(scripts[1])) {
			t.Errorf("%d scripts, title %q", len(scripts), data.Title)
		}
	}
}

func TestALargeReportKeepsEveryRowAndASampleOfText(t *testing.T) {
	data := newViewerData(Options{})
	data.budget = 20_000
	sizes := []int{5000, 3, 500}
	for _, size := range sizes {
		group := chorus.Summary{Sentences: []chorus.Sentence{{Row: size}}}
		for row := 1; row <= size; row++ {
			text := fmt.Sprint("This is the text of row ", row)
			group.Evidence = append(group.Evidence, chorus.Evidence{
				Text: text, Row: row, Sentences: []chorus.Reading{{Text: text}},
			})
		}
		if err := data.add(&group); err != nil {
			t.Fatal(err)
		}
	}
	var written bytes.Buffer
	out := bufio.NewWriter(&written)
	if err := data.write(out, nil); err != nil || out.Flush() != nil {
		t.Fatal(err)
	}
	var got struct {
		Groups []struct {
			Facts [][]any
			Texts []json.RawMessage
		}
	}
	if err := json.Unmarshal(written.Bytes(), &got); err != nil {
		t.Fatal(err)
	}
	held := 0
	for i, group := range got.Groups {
		if len(group.Facts) != sizes[i] || group.Facts[0][0] != float64(sizes[i]) || len(group.Texts) < 3 {
			t.Errorf("group of %d: %d rows, %d texts, row %v first", sizes[i], len(group.Facts), len(group.Texts), group.Facts[0][0])
		}
		for j, text := range group.Texts {
			held += len(text)
			wantInOrder(t, string(text), fmt.Sprintf(`row %v"`, group.Facts[j][0]))
		}
	}
	if held > data.budget || held < data.budget*9/10 {
		t.Errorf("held %d bytes of %d", held, data.budget)
	}
}
