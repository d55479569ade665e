// Package listing writes the sentences behind a count, and their similarities.
package listing

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/internal/printable"
	"github.com/chorus/chorus/internal/report"
	"github.com/chorus/chorus/internal/typeset"
)

// A Filter picks sentences. The zero Filter keeps them all.
type Filter struct {
	// Point keeps the sentences that make the point of this id or name.
	Point string
	// Theme keeps the sentences that mention it, whatever its case.
	Theme string
	// Polarity keeps one side: towards Point or Theme if there is one, else of the whole sentence.
	Polarity chorus.Polarity
	// SetAside lists the text that is in no sentence, in place of the sentences.
	SetAside bool
}

// mixed is the side of a sentence that takes more than one on the filter's theme.
const mixed chorus.Polarity = "mixed"

// suggestedThemes is the most names that are offered in place of an unknown one.
const suggestedThemes = 20

// side returns a sentence's polarity as the filter sees it, and whether it is kept.
func (f Filter) side(r *chorus.Reading) (side chorus.Polarity, kept bool) {
	if f.Point != "" {
		for _, clause := range r.Clauses {
			if strings.EqualFold(clause.Point, f.Point) || strings.EqualFold(clause.Name, f.Point) {
				return clause.Polarity, f.Polarity == "" || f.Polarity == clause.Polarity
			}
		}
		return "", false
	}
	if f.Theme == "" {
		return r.Polarity, f.Polarity == "" || f.Polarity == r.Polarity
	}
	for _, mention := range r.Mentions {
		if !strings.EqualFold(mention.Theme, f.Theme) || f.Polarity != "" && f.Polarity != mention.Polarity {
			continue
		}
		if kept && side != mention.Polarity {
			return mixed, true
		}
		side, kept = mention.Polarity, true
	}
	return side, kept
}

// A listedSentence is one line of a listing.
type listedSentence struct {
	Group string `json:"group"`
	chorus.Source
	Question  string          `json:"question,omitempty"`
	Text      string          `json:"text"`
	Cleaned   string          `json:"cleaned"`
	Score     float64         `json:"score"`
	Sentiment *float64        `json:"sentiment,omitempty"`
	Polarity  chorus.Polarity `json:"polarity,omitempty"`
	Emotion   string          `json:"emotion,omitempty"`
	Causes    []string        `json:"causes"`
	Themes    []string        `json:"themes"`
	Mentions  []listedMention `json:"mentions,omitempty"`
	Points    []string        `json:"points"`
	Clauses   []chorus.Clause `json:"clauses,omitempty"`
	SetAside  string          `json:"set_aside,omitempty"`
	private   []string
}

type listedMention struct {
	Theme    string          `json:"theme"`
	Polarity chorus.Polarity `json:"polarity,omitempty"`
}

// A tally counts what a listing holds.
type tally struct{ sentences, rows int }

// A listFormat writes a listing in one format.
type listFormat interface {
	// startGroup is called only for a group that has sentences to list.
	startGroup(name string, size tally)
	sentence(*listedSentence) error
	close(total tally) error
}

type listing struct {
	format listFormat
	filter Filter
	total  tally
	// found tells a theme with nothing on the asked side from a misspelt one, and others are offered in place of that.
	found  bool
	others []string
	line   listedSentence
}

// NewSentences returns a Writer that lists the sentences in each group's Evidence.
func NewSentences(w io.Writer, format report.Format, filter Filter, opts report.Options) (report.Writer, error) {
	out, opts := bufio.NewWriterSize(w, report.BufferSize), opts.In(format)
	l := &listing{filter: filter, line: listedSentence{Causes: []string{}, Themes: []string{}, Points: []string{}}}
	switch format {
	case report.Text:
		l.format = &textList{out: out, page: opts, filter: filter}
	case report.Markdown:
		l.format = &markdownList{out: out, page: opts, filter: filter}
	case report.JSON:
		l.format = jsonList{report.NewJSONList(out, "sentences", opts)}
	case report.JSONL:
		l.format = jsonList{report.NewJSONLines(out, opts)}
	case report.CSV:
		l.format = newCSVList(out, filter.SetAside)
	default:
		return nil, fmt.Errorf("the format of sentences must be text, json, jsonl, csv or markdown, not %q", string(format))
	}
	return l, nil
}

func (l *listing) Group(group chorus.Summary) error {
	l.noteNames(&group)
	size := l.filter.count(group.Evidence)
	if size.rows == 0 {
		return nil
	}
	l.total = tally{l.total.sentences + size.sentences, l.total.rows + size.rows}
	l.format.startGroup(group.Group, size)
	for _, document := range group.Evidence {
		if err := l.list(group.Group, &document); err != nil {
			return err
		}
	}
	return nil
}

func (l *listing) list(group string, document *chorus.Evidence) (err error) {
	for i := 0; l.filter.SetAside && i < len(document.SetAside) && err == nil; i++ {
		l.line.fill(group, &document.Document, &chorus.Reading{Text: document.SetAside[i].Text}, "")
		l.line.SetAside = document.SetAside[i].Kind
		err = l.format.sentence(&l.line)
	}
	for i := 0; !l.filter.SetAside && i < len(document.Sentences) && err == nil; i++ {
		if side, kept := l.filter.side(&document.Sentences[i]); kept {
			l.line.fill(group, &document.Document, &document.Sentences[i], side)
			err = l.format.sentence(&l.line)
		}
	}
	return err
}

func (l *listing) Close(overall *chorus.Summary) error {
	if overall != nil {
		l.noteNames(overall)
	}
	switch {
	case l.filter.Theme+l.filter.Point == "" || l.found || l.total.rows > 0:
		return l.format.close(l.total)
	case l.filter.Point != "" && len(l.others) == 0:
		return fmt.Errorf("there is no point %q, nor any other", l.filter.Point)
	case l.filter.Point != "":
		return fmt.Errorf("there is no point %q; choose one of %s", l.filter.Point, printable.Line(strings.Join(l.others, ", ")))
	}
	advice := "name its words with --keywords THEME=WORD,..."
	if len(l.others) > 0 {
		advice = "choose one of " + printable.Line(strings.Join(l.others, ", ")) + ", or " + advice
	}
	return fmt.Errorf("there is no theme %q; %s", l.filter.Theme, advice)
}

func (l *listing) noteNames(s *chorus.Summary) {
	offer := func(name string) {
		if len(l.others) < suggestedThemes && !slices.Contains(l.others, name) {
			l.others = append(l.others, name)
		}
	}
	if l.filter.Point != "" {
		for _, point := range slices.Concat(s.Points, s.AllPoints) {
			l.found = l.found || strings.EqualFold(point.ID, l.filter.Point) || strings.EqualFold(point.Name, l.filter.Point)
			offer(point.ID)
		}
		return
	}
	for _, theme := range slices.Concat(s.OverallThemes, s.Themes) {
		l.found = l.found || strings.EqualFold(theme.Name, l.filter.Theme)
		offer(theme.Name)
	}
}

func (f Filter) count(documents []chorus.Evidence) (size tally) {
	for _, document := range documents {
		before := size.sentences
		if f.SetAside {
			size.sentences += len(document.SetAside)
		}
		for i := range document.Sentences {
			if _, kept := f.side(&document.Sentences[i]); kept && !f.SetAside {
				size.sentences++
			}
		}
		if size.sentences > before {
			size.rows++
		}
	}
	return size
}

// describe words a tally, as in "12 sentences in 11 rows, negative on battery".
func (f Filter) describe(t tally) string {
	text := typeset.Count(t.sentences, "sentence") + " in " + typeset.Count(t.rows, "row")
	if f.SetAside {
		text += ", set aside"
	}
	if f.Polarity != "" {
		text += ", " + string(f.Polarity)
	}
	if f.Theme != "" {
		text += " on " + f.Theme
	}
	if f.Point != "" {
		text += " on " + f.Point
	}
	return text
}

// fill reuses the line's slices, which also keeps them from being null in JSON.
func (s *listedSentence) fill(group string, from *chorus.Document, r *chorus.Reading, side chorus.Polarity) {
	*s = listedSentence{
		Group: group, Source: from.Source, private: from.Private, Text: r.Text, Cleaned: r.Cleaned, Score: r.Score,
		Sentiment: r.Sentiment, Polarity: side, Emotion: r.Emotion,
		Causes: append(s.Causes[:0], r.Causes...), Themes: s.Themes[:0], Mentions: s.Mentions[:0], Points: s.Points[:0], Clauses: r.Clauses,
		Question: r.Question,
	}
	for _, clause := range r.Clauses {
		s.Points = append(s.Points, clause.Point)
	}
	for _, mention := range r.Mentions {
		s.Mentions = append(s.Mentions, listedMention(mention))
		if !slices.Contains(s.Themes, mention.Theme) {
			s.Themes = append(s.Themes, mention.Theme)
		}
	}
}

// mentions words the sentence's themes, as in "screen (positive), battery (negative)".
func (s *listedSentence) mentions() string {
	parts := make([]string, len(s.Mentions))
	for i, mention := range s.Mentions {
		parts[i] = mention.Theme
		if mention.Polarity != "" {
			parts[i] += " (" + string(mention.Polarity) + ")"
		}
	}
	return strings.Join(parts, ", ")
}
