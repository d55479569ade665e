package chorus

import (
	"fmt"
	"time"

	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/record"
)

// A Document is one review, post or survey answer. Only Text is needed.
type Document struct {
	// Text is the document's words. A blank line always ends a sentence, so
	// join a title and a body with one.
	Text string `json:"text"`
	// Group names the product. Each group is summarized on its own. Names that
	// differ only in case, spacing or Unicode form are one group, under the commonest
	// spelling. An id keeps its case, if it looks like one ("aB3x") or GroupIsID says so.
	Group     string `json:"group,omitempty"`
	GroupIsID bool   `json:"group_is_id,omitempty"`
	// Rating is nil when the document has none; 0 is a rating. It counts even with no Text.
	Rating *float64 `json:"rating,omitempty"`
	// Date is the zero time when the document has none.
	Date time.Time `json:"date,omitzero"`
	// Author tells people apart who wrote the same words. It is never printed.
	Author string `json:"author,omitempty"`
	// Private holds what names or reaches the writer, such as a name, an e-mail
	// address or a phone number. Shareable reports mask each where the text repeats it.
	Private []string `json:"private,omitempty"`
	// Fields are other facts by name, such as a version or a country. Changes says
	// which value holds most of a change, so none may be private. Documents may share a map.
	Fields map[string]string `json:"fields,omitempty"`
	// Answers, in the order of Text, say which question of a survey each part answers. Part them with a blank line.
	Answers []SurveyAnswer `json:"answers,omitempty"`
	Source
}

// A Source says where a document came from. It is carried into the output.
type Source struct {
	// ID is the review's own. Documents of a group that share one are one review.
	ID   string `json:"id,omitempty"`
	File string `json:"file,omitempty"`
	// Row is the row that a spreadsheet would show, the line in JSON Lines, or
	// the position in an array, from 1. A document with no Source at all gets
	// its position in the input.
	Row int `json:"row,omitempty"`
}

// A Scale is the range of a run's ratings, from worst to best. It is written
// "1-5", or "5-1" where 1 is best: such ratings are turned round, and reported
// on a scale of 1 to 5. The zero Scale asks for it to be found from the ratings.
type Scale struct {
	Min, Max float64
}

// ScaleOf returns the usual scale that holds ratings from lowest to highest.
func ScaleOf(lowest, highest float64) Scale { return Scale(record.UsualScale(lowest, highest)) }

// A RatingSurvey finds a scale as a run does, for a split job whose runs must all be given the same.
type RatingSurvey struct{ ratings record.ScaleSurvey }

// Add counts so many ratings of one value. An error may name their source.
func (s *RatingSurvey) Add(rating float64, count int, source Source) {
	s.ratings.Add(rating, count, record.Source(source))
}

// Scale returns given, or if that is zero the usual scale. It fails where a stray rating would decide that.
func (s *RatingSurvey) Scale(given Scale) (Scale, error) {
	s.ratings.Given = opinion.Scale(given)
	scale, err := s.ratings.Scale()
	return Scale(scale), err
}

// String writes the scale as "1-5".
func (s Scale) String() string { return fmt.Sprintf("%g-%g", s.Min, s.Max) }

// MarshalText writes the scale as "1-5".
func (s Scale) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads "0-10", or "10" for 1-10.
func (s *Scale) UnmarshalText(text []byte) error {
	return (*opinion.Scale)(s).Parse(string(text))
}
