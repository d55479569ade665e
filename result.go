package chorus

import (
	"slices"

	"github.com/chorus/chorus/internal/engine"
	"github.com/chorus/chorus/internal/finding"
	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/sentiment"
	"github.com/chorus/chorus/internal/text"
)

// summaryOf gives the engine's result its public form, in which themes have names.
func summaryOf(r *engine.Result) Summary {
	c, counted := r.Counts, r.Counted()
	s := Summary{
		Group: r.Group, Documents: c.Documents, Duplicates: c.Duplicates, Empty: c.Empty, SentenceCount: c.Sentences,
		Overview: r.Overview.Text, MostPraised: r.Overview.Praised, MostComplainedOf: r.Overview.ComplainedOf,
		Sentences: sentencesOf(r.Sentences, r.Codebook), Trend: trendOf(r, counted), Notes: r.Notes, Evidence: evidenceOf(r),
	}
	if mean := c.Ratings.Mean(); mean != nil {
		s.Rating = &Rating{*mean, int(c.Ratings.Count), Scale(r.Scale), slices.Clone(c.Distribution[:r.Scale.Steps()]), nil}
	}
	if c.Judged() > 0 {
		s.Sentiment = new(sentimentOf(c))
	}
	if s.Unexplained = r.Unexplained; r.Unexplained != nil {
		s.Points, s.AllPoints, s.Coded = quotedPointsOf(r.Points, r), pointsOf(counted, c), r.Coded
	}
	if r.Uncoded != nil {
		s.NotInCodebook = quotedPointsOf(r.Uncoded, r)
	}
	if r.Focus != nil {
		s.About = new(themeOf(*r.Focus, c, nil))
	}
	s.addSurvey(r)
	s.Emotions, s.SetAside = byName[sentiment.Emotion](c.Emotions[:]), byName[text.AsideKind](c.SetAside[:])
	for _, entry := range c.ByDocuments(r.Codebook.Shown) {
		s.Themes = append(s.Themes, themeOf(entry, c, sentencesOf(r.Quotes[entry.ID], r.Codebook)))
	}
	for _, entry := range r.Shared {
		s.OverallThemes = append(slices.Grow(s.OverallThemes, len(r.Shared)-len(s.OverallThemes)), themeOf(entry, c, nil))
	}
	return s
}

// byName gives the counts above zero the names of their indexes.
func byName[Index interface {
	~uint8
	String() string
}](counts []int) (named map[string]int) {
	for index, count := range counts {
		if count > 0 {
			if named == nil {
				named = map[string]int{}
			}
			named[Index(index).String()] = count
		}
	}
	return named
}

func polarityOf(p opinion.Polarity) Polarity { return Polarity(p.String()) }

func sentimentOf(c *finding.Counts) Sentiment {
	return Sentiment{c.Positive, c.Neutral, c.Negative, c.FromRating}
}

func themeOf(entry finding.Entry, all *finding.Counts, quotes []Sentence) Theme {
	c := all.Of(entry.ID)
	return Theme{entry.Name, string(entry.Language), c.Documents, c.Positive, c.Negative, all.Ratings.ImpactOf(c.Ratings), quotes}
}

func pointsOf(found []finding.Point, all *finding.Counts) []Point {
	points := make([]Point, len(found))
	for index, p := range found {
		c := all.Of(p.ID)
		points[index] = Point{p.Key, p.Name, polarityOf(p.Polarity), c.Documents, all.Ratings.ImpactOf(c.Ratings), nil, nil, p.Private}
	}
	return points
}

func quotedPointsOf(found []finding.Point, r *engine.Result) []Point {
	points := pointsOf(found, r.Counts)
	for index, p := range found {
		points[index].Quotes = append([]Sentence{}, sentencesOf(r.Quotes[p.ID], r.Codebook)...)
	}
	return points
}

func sentencesOf(found []finding.Sentence, book *engine.Codebook) []Sentence {
	if found == nil {
		return nil
	}
	sentences := make([]Sentence, len(found))
	for index, s := range found {
		sentences[index] = Sentence{
			Text: s.Text, Source: Source(s.Source), Private: s.Private, Generated: s.Generated, Score: s.Score, Sentiment: s.Sentiment,
			Theme: book.Name(s.Entry), Polarity: polarityOf(s.Polarity), Support: s.Support,
		}
		for _, source := range s.SupportedBy {
			sentences[index].SupportedBy = append(sentences[index].SupportedBy, Source(source))
		}
	}
	return sentences
}

func evidenceOf(r *engine.Result) []Evidence {
	if r.Evidence == nil {
		return nil
	}
	records, sentences := r.Evidence.Size()
	counted := r.Counted()
	evidence, readings := make([]Evidence, 0, records), make([]Reading, 0, sentences)
	for d := range r.Evidence.Documents() {
		for _, s := range d.Sentences {
			reading := Reading{s.Text, s.Start, s.End, s.Cleaned, s.Score, s.Sentiment, polarityOf(s.Polarity), s.Emotion.String(), s.Causes, nil, nil, ""}
			if at := d.AnswerAt(s.Start); at >= 0 {
				reading.Question = d.Answers[at].Question
			}
			for _, annotation := range s.Annotations {
				if annotation.Entry.Kind() == opinion.Point {
					start, end := r.Evidence.Locate(s.Text, annotation)
					p := finding.FindPoint(counted, annotation.Entry)
					reading.Clauses = append(reading.Clauses, Clause{p.Key, p.Name, polarityOf(p.Polarity), start, end, p.Private})
				} else if mention := (Mention{r.Codebook.Name(annotation.Entry), polarityOf(annotation.Polarity)}); !slices.Contains(reading.Mentions, mention) {
					reading.Mentions = append(reading.Mentions, mention)
				}
			}
			readings = append(readings, reading)
		}
		var asides []Aside
		for _, aside := range d.SetAside {
			asides = append(asides, Aside(aside))
		}
		evidence = append(evidence, Evidence{Document{d.Text, d.Group, d.GroupIsID, d.Rating, d.Date, d.Author, d.Private, d.Fields, d.Answers, Source(d.Source)}, polarityOf(d.Polarity), slices.Clip(readings), asides})
		readings = readings[len(readings):]
	}
	return evidence
}
