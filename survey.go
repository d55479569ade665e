package chorus

import (
	"cmp"
	"slices"

	"github.com/chorus/chorus/internal/engine"
	"github.com/chorus/chorus/internal/record"
	"github.com/chorus/chorus/internal/survey"
)

// A SurveyAnswer is the part of a Document's Text that answers one question of several. It has
// that Question, and runs from the byte Start up to the next.
type SurveyAnswer = record.Answer

// An NPS is a net promoter score: the percentage who rate 9 or 10, less that who rate 0 to 6.
type NPS struct {
	Score float64 `json:"score"`
	// Low and High end its 95% confidence interval.
	Low        float64 `json:"low"`
	High       float64 `json:"high"`
	Promoters  int     `json:"promoters"`
	Passives   int     `json:"passives"`
	Detractors int     `json:"detractors"`
}

// An Interval is an estimate, and the ends of its 95% confidence interval.
type Interval struct {
	Estimate float64 `json:"estimate"`
	Low      float64 `json:"low"`
	High     float64 `json:"high"`
}

// A Cost is how much lower a group's score is for a complaint, with its other complaints held fixed.
type Cost struct {
	Interval
	// Unit is "nps" for points of NPS, on a scale of 0 to 10, and else "rating".
	Unit string `json:"unit"`
	// PerReview is how much lower the documents that make it score than others with the same other complaints.
	PerReview Interval `json:"per_review"`
}

// A Question counts the answers to one open question of several.
type Question struct {
	Question  string    `json:"question"`
	Answers   int       `json:"answers"`
	Sentiment Sentiment `json:"sentiment"`
	// Points are the five that most answers make, of the group's. Their counts are of answers, and they have no quotes.
	Points []Point `json:"points,omitempty"`
}

// addSurvey gives a summary its NPS, its costs and its questions.
func (s *Summary) addSurvey(r *engine.Result) {
	const mostPoints, fewest = 5, 2
	unit := "rating"
	if s.Rating != nil && survey.HasNPS(r.Scale) {
		nps := survey.NPSOf(s.Rating.Distribution)
		unit, s.Rating.NPS = "nps", &NPS{nps.Estimate, nps.Low, nps.High, nps.Promoters, nps.Passives, nps.Detractors}
	}
	costs := r.Costs()
	for _, points := range [...][]Point{s.Points, s.NotInCodebook, s.AllPoints} {
		for index, p := range points {
			if cost, known := costs[p.ID]; known {
				points[index].Cost = &Cost{Interval(cost.All), unit, Interval(cost.Each)}
			}
		}
	}
	for _, q := range r.Counts.Questions.InOrder() {
		question := Question{q.Text, q.Documents, Sentiment{Positive: q.Positive, Neutral: q.Neutral, Negative: q.Negative}, nil}
		for _, p := range r.Ranked() {
			if answers := q.Of(p.ID).Documents; answers >= fewest {
				question.Points = append(question.Points, Point{ID: p.Key, Name: p.Name, Polarity: polarityOf(p.Polarity), Documents: answers, Private: p.Private})
			}
		}
		slices.SortStableFunc(question.Points, func(a, b Point) int { return cmp.Compare(b.Documents, a.Documents) })
		question.Points = question.Points[:min(len(question.Points), mostPoints)]
		s.Questions = append(s.Questions, question)
	}
}
