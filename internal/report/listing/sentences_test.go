package listing

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/internal/report"
)

func TestSentencesListTheRowsBehindACount(t *testing.T) {
	says := func(text string, whole chorus.Polarity, sides ...chorus.Polarity) chorus.Reading {
		r := chorus.Reading{Text: text, Polarity: whole}
		for _, side := range sides {
			r.Mentions = append(r.Mentions, chorus.Mention{Theme: "battery", Polarity: side})
		}
		return r
	}
	row := func(n int, sentences ...chorus.Reading) chorus.Evidence {
		return chorus.Evidence{Row: n, Sentences: sentences}
	}
	good, bad := chorus.Positive, chorus.Negative
	result := &chorus.Report{Groups: []chorus.Summary{{Themes: []chorus.Theme{{Name: "battery"}}, Evidence: []chorus.Evidence{
		row(2, says("A", good, bad), says("B", bad, bad)), row(3, says("C", good, good), says("D", bad)), row(4, says("E", good, good, bad)),
	}}}}
	list := func(format report.Format, filter Filter) (string, error) {
		var out bytes.Buffer
		w, _ := NewSentences(&out, format, filter, report.Options{})
		err := report.Write(w, result)
		return out.String(), err
	}
	for filter, want := range map[Filter]string{
		{Theme: "Battery", Polarity: bad}:            "[{A negative} {B negative} {E negative}]",
		{Theme: "battery", Polarity: ""}:             "[{A negative} {B negative} {C positive} {E mixed}]",
		{Polarity: bad}:                              "[{B negative} {D negative}]",
		{Theme: "battery", Polarity: chorus.Neutral}: "[]",
	} {
		text, err := list(report.JSON, filter)
		var got struct {
			Sentences []struct{ Text, Polarity string }
		}
		if err := errors.Join(err, json.Unmarshal([]byte(text), &got)); err != nil || fmt.Sprint(got.Sentences) != want {
			t.Errorf("%v: got %v, %v", filter, got, err)
		}
	}
	for _, format := range []report.Format{report.Text, report.Markdown} {
		got, _ := list(format, Filter{Theme: "battery", Polarity: bad})
		if !regexp.MustCompile(`(?s)3 sentences in 2 rows, negative on battery.*row 2.*negative.*A`).MatchString(got) {
			t.Error(got)
		}
	}
	if got, _ := list(report.CSV, Filter{}); !regexp.MustCompile(`,4,,E,.*"battery \(positive\), battery \(negative\)"`).MatchString(got) {
		t.Error(got)
	}
	if _, err := list(report.Text, Filter{Theme: "batery"}); err == nil || !strings.Contains(err.Error(), "one of battery") {
		t.Errorf("got %v", err)
	}
}

func TestMarkdownIsMasked(t *testing.T) {
	private := []string{"Zofia Nowak"}
	reading := chorus.Reading{
		Text: "Mail jo@example.com or ring 555-010-4477.", Causes: []string{"example"},
		Clauses: []chorus.Clause{{Point: "zofia-got-no-lid", Name: "Zofia got no lid", Private: private}},
	}
	var out bytes.Buffer
	w, _ := NewSentences(&out, report.Markdown, Filter{}, report.Options{})
	group := chorus.Summary{Group: "jo@example.com", Evidence: []chorus.Evidence{{Private: private, Sentences: []chorus.Reading{reading}}}}
	err := report.Write(w, &chorus.Report{Groups: []chorus.Summary{group}})
	if got := out.String(); err != nil || regexp.MustCompile(`(?i)example|4477|zofia`).MatchString(got) || !strings.Contains(got, "] got no lid") {
		t.Error(got, err)
	}
}
