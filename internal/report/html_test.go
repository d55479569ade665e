package report

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/chorus/chorus"
)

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
		hash := sha256.Sum256([]byte(scripts[len(scripts)-1]))
		if len(scripts) != 2 || json.Unmarshal([]byte(scripts[0]), &data) != nil || data.Title != markup || !strings.Contains(page, "sha256-"+base64.StdEncoding.EncodeToString(hash[:])) {
			t.Errorf("%d scripts, title %q", len(scripts), data.Title)
		}
	}
}
