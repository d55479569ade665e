// Package mask hides what identifies a customer in the reports that are made to be passed on.
package mask

import (
	"slices"
	"strconv"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/internal/redact"
)

// A Masker masks. Its zero value hides all that it can.
type Masker struct {
	// Off leaves text and names as they are.
	Off bool
	// NameFiles keeps the file of a source, for a run over several.
	NameFiles bool
}

// Text hides the contacts in what a customer wrote, and the values that are private to that customer.
func (m Masker) Text(text string, private ...string) string {
	if m.Off {
		return text
	}
	return redact.Text(text, private...)
}

// Name is Text for a group's name, a file's name or an id. There a long
// number is most often a product code, so only e-mail addresses and numbers
// with a country code go.
func (m Masker) Name(name string) string {
	if strings.HasPrefix(name, "+") {
		return m.Text(name)
	}
	if m.Off {
		return name
	}
	return redact.Emails(name)
}

// Summary returns a copy of a summary that is fit to pass on. It has no Evidence.
func (m Masker) Summary(original *chorus.Summary) *chorus.Summary {
	s := *original
	s.Points, s.AllPoints, s.NotInCodebook = m.points(s.Points), m.points(s.AllPoints), m.points(s.NotInCodebook)
	for i, point := range original.AllPoints {
		if masked := s.AllPoints[i]; masked.ID != point.ID {
			rename(&s, point, masked)
		}
	}
	s.Group, s.Overview, s.Evidence = m.Name(s.Group), m.Text(s.Overview), nil
	s.Sentences = m.sentences(s.Sentences)
	s.Questions = slices.Clone(s.Questions)
	for i, q := range s.Questions {
		s.Questions[i].Points = m.points(q.Points)
	}
	s.Themes = slices.Clone(s.Themes)
	for i := range s.Themes {
		s.Themes[i].Quotes = m.sentences(s.Themes[i].Quotes)
	}
	return &s
}

// Comparison returns a copy that is fit to pass on. It has no Evidence.
func (m Masker) Comparison(original *chorus.Comparison) *chorus.Comparison {
	c := *original
	c.A.Name, c.B.Name, c.Evidence = m.Name(c.A.Name), m.Name(c.B.Name), [2][]chorus.Evidence{}
	c.Points = slices.Clone(c.Points)
	for i := range c.Points {
		c.Points[i].Point = m.Point(c.Points[i].Point)
	}
	return &c
}

// Point masks a point's quotes, and its name, which may be in a reviewer's words. Its id,
// which is made from such a name, then gives way to a hash.
func (m Masker) Point(point chorus.Point) chorus.Point {
	if name := m.Text(point.Name, point.Private...); name != point.Name {
		point.ID, point.Name = strconv.FormatUint(xxh3.HashString(name), 36), name
	}
	point.Quotes = m.sentences(point.Quotes)
	return point
}

func (m Masker) points(points []chorus.Point) []chorus.Point {
	points = slices.Clone(points)
	for i, point := range points {
		points[i] = m.Point(point)
	}
	return points
}

// rename puts a masked point in place of its original, in the overview and the trend of a copy.
func rename(s *chorus.Summary, point, masked chorus.Point) {
	s.Overview = strings.ReplaceAll(s.Overview, point.Name, masked.Name)
	if s.Trend == nil {
		return
	}
	s.Trend = new(*s.Trend)
	s.Trend.PointChanges = slices.Clone(s.Trend.PointChanges)
	for i := range s.Trend.PointChanges {
		if change := &s.Trend.PointChanges[i]; change.Point == point.ID {
			change.Point, change.Name = masked.ID, masked.Name
		}
	}
}

func (m Masker) sentences(sentences []chorus.Sentence) []chorus.Sentence {
	sentences = slices.Clone(sentences)
	for i := range sentences {
		sentences[i].Text, sentences[i].Source = m.Text(sentences[i].Text, sentences[i].Private...), m.Source(sentences[i].Source)
		sentences[i].SupportedBy = slices.Clone(sentences[i].SupportedBy)
		for j, source := range sentences[i].SupportedBy {
			sentences[i].SupportedBy[j] = m.Source(source)
		}
	}
	return sentences
}

// Source keeps an id only where there is no row to name the record by, and
// the file, whose path says much of its owner, only where there are several.
func (m Masker) Source(source chorus.Source) chorus.Source {
	if source.Row != 0 {
		source.ID = ""
	}
	if !m.NameFiles {
		source.File = ""
	}
	return chorus.Source{ID: m.Name(source.ID), File: m.Name(source.File), Row: source.Row}
}

// Sentence masks a sentence, and drops the cause words that went with what was hidden.
func (m Masker) Sentence(text string, causes, private []string) (string, []string) {
	masked := m.Text(text, private...)
	if masked == text {
		return text, causes
	}
	left := strings.ToLower(masked)
	return masked, slices.DeleteFunc(slices.Clone(causes), func(word string) bool {
		return !strings.Contains(left, strings.ToLower(word))
	})
}
