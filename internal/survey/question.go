package survey

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/chorus/chorus/internal/opinion"
)

// A Question counts the answers to it as if each were a document.
type Question struct {
	Text string
	// Place is the most answers that come before it in a response.
	Place int
	opinion.Tally
}

// Questions are by their text.
type Questions map[string]*Question

// Count adds some answers to a question.
func (qs *Questions) Count(text string, place int, answers *opinion.Tally) {
	q := (*qs)[text]
	if q == nil {
		if *qs == nil {
			*qs = Questions{}
		}
		q = &Question{Text: strings.Clone(text)}
		(*qs)[q.Text] = q
	}
	q.Place = max(q.Place, place)
	q.Add(answers)
}

// Add adds other to qs.
func (qs *Questions) Add(other Questions) {
	for text, q := range other {
		qs.Count(text, q.Place, &q.Tally)
	}
}

// Keep forgets every entry but those of ids.
func (qs Questions) Keep(ids []opinion.ID) {
	for _, q := range qs {
		q.Keep(ids)
	}
}

// InOrder returns the questions as they were asked, as far as the responses show that.
func (qs Questions) InOrder() []*Question {
	return slices.SortedFunc(maps.Values(qs), func(a, b *Question) int {
		return cmp.Or(cmp.Compare(a.Place, b.Place), strings.Compare(a.Text, b.Text))
	})
}
