package report

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/typeset"
)

// This file holds the wording that text and Markdown share.

const (
	// fewDocuments is the size below which a group's shares and themes would be noise.
	fewDocuments = 10
	// sideThemes is the most themes that are listed as praised, or as complained of.
	sideThemes = 4
	separator  = " · "

	impactLegend = "Impact: how far those reviews move the mean rating."
	costLegend   = "NPS cost: how much higher the NPS would be without that complaint, with a 95% margin."
)

// legendOf explains the columns of a summary's tables, if any need it.
func legendOf(s *chorus.Summary) string {
	switch {
	case s.Rating == nil || isHandful(s) || len(s.Points)+len(s.Themes) == 0:
		return ""
	case hasNPS(s):
		return impactLegend + " " + costLegend
	}
	return impactLegend
}

func isHandful(s *chorus.Summary) bool { return s.Documents < fewDocuments }

// GroupName names a group that may have no name.
func (o Options) GroupName(name string) string {
	switch {
	case strings.TrimSpace(name) != "":
		return name
	case o.Grouped:
		return "(no " + o.noun() + ")"
	}
	return "Reviews"
}

// sides returns the sides whose themes a group lists.
func (o Options) sides() []chorus.Polarity {
	return slices.DeleteFunc([]chorus.Polarity{chorus.Positive, chorus.Negative}, func(side chorus.Polarity) bool { return o.Polarity != "" && side != o.Polarity })
}

// quotedSide is the side to quote where there is room for only one: complaints call for action.
func (o Options) quotedSide() chorus.Polarity { return cmp.Or(o.Polarity, chorus.Negative) }

func sideTitle(side chorus.Polarity) string {
	if side == chorus.Positive {
		return "Praised"
	}
	return "Complained of"
}

// notesForSentences returns the notes of a group that has no sentences, which
// say why and so stand in their place, and the summary without those notes.
func notesForSentences(s *chorus.Summary) (string, *chorus.Summary) {
	if len(s.Sentences) > 0 || len(s.Notes) == 0 {
		return "", s
	}
	rest := *s
	rest.Notes = nil
	return strings.Join(s.Notes, " "), &rest
}

// headline gives a group's size and rating, and its sentiment where no overview does.
func headline(s *chorus.Summary) string {
	line := typeset.Count(s.Documents, "review")
	if s.Rating != nil {
		if nps := s.Rating.NPS; nps != nil && s.Rating.Count >= fewDocuments {
			line += separator + npsPhrase(nps)
		}
		line += separator + ratingPhrase(s.Rating)
		if s.Rating.Count > s.Documents {
			line += ", from " + typeset.Count(s.Rating.Count, "rating")
		}
	}
	if m := s.Sentiment; m != nil && !isHandful(s) && s.Overview == "" {
		if judged := m.Positive + m.Neutral + m.Negative; opinion.SpeakForAll(judged, s.Documents) {
			line += separator + opinion.Percent(m.Positive, judged) + " positive, " + opinion.Percent(m.Negative, judged) + " negative"
		}
	}
	return line
}

// aboutPhrase says what was asked, how many reviews speak of it, and how they split. It is empty if nothing was.
func aboutPhrase(s *chorus.Summary) string {
	a := s.About
	if a == nil {
		return ""
	}
	phrase := "About “" + a.Name + "”: " + typeset.Thousands(a.Documents) + " of " + typeset.Count(s.Documents, "review")
	if a.Documents > 0 {
		phrase += ", " + typeset.Thousands(a.Negative) + " negative and " + typeset.Thousands(a.Positive) + " positive"
	}
	return phrase + "."
}

func ratingPhrase(r *chorus.Rating) string {
	digits := 1
	if r.Scale.Max-r.Scale.Min <= 2 {
		digits = 2
	}
	return "rated " + typeset.Fixed(r.Mean, digits) + " on a scale of " +
		typeset.Decimal(&r.Scale.Min) + " to " + typeset.Decimal(&r.Scale.Max)
}

// ratingSteps yields each step of a scale, the best first, with its number of ratings.
func ratingSteps(r *chorus.Rating) iter.Seq2[string, int] {
	return func(yield func(string, int) bool) {
		if r == nil {
			return
		}
		for step, ratings := range slices.Backward(r.Distribution) {
			rating := r.Scale.Min + float64(step)*(r.Scale.Max-r.Scale.Min)/float64(len(r.Distribution)-1)
			if !yield(typeset.Decimal(new(math.Round(10*rating)/10)), ratings) {
				return
			}
		}
	}
}

func impactPhrase(impact *float64) string {
	switch {
	case impact == nil:
		return ""
	case math.Abs(*impact) < 0.005:
		return "0.00"
	}
	return fmt.Sprintf("%+.2f", *impact)
}

// Where names the record that a sentence came from.
func (o Options) Where(source chorus.Source) string {
	place := "row " + strconv.Itoa(source.Row)
	if source.Row == 0 {
		place = source.ID
	}
	if source.File != "" && (o.NameFiles || place == "") {
		return strings.TrimSpace(source.File + " " + place)
	}
	return place
}

// credit gives a summary sentence's row and support. The support counts the
// theme, so it is never worded as how many said the sentence.
func (o Options) credit(s *chorus.Summary, sentence chorus.Sentence) string {
	place := o.origin(sentence)
	if sentence.Support == 0 || isHandful(s) {
		return place
	}
	if sentence.Polarity == chorus.Positive || sentence.Polarity == chorus.Negative {
		return place + separator + typeset.Thousands(sentence.Support) + " " + string(sentence.Polarity) + " on " + sentence.Theme
	}
	return place + separator + typeset.Count(sentence.Support, "review") + " on " + sentence.Theme
}

// origin names the record that a sentence came from, or those that bear it out.
func (o Options) origin(sentence chorus.Sentence) string {
	if !sentence.Generated {
		return o.Where(sentence.Source)
	}
	sources := sentence.SupportedBy
	if len(sources) == 0 {
		return "generated; no row supports it"
	}
	places := make([]string, len(sources))
	for i, source := range sources {
		places[i] = o.Where(source)
	}
	return "generated from " + strings.Join(places, ", ")
}

// A themeSide is one side of one theme.
type themeSide struct {
	theme     string
	documents int
	quote     *chorus.Sentence
}

// leadingThemes returns the themes that are most praised, or most complained of. A
// lone voice is left out.
func leadingThemes(s *chorus.Summary, side chorus.Polarity) []themeSide {
	var found []themeSide
	for _, theme := range s.Themes {
		p := themeSide{theme: theme.Name, documents: theme.Positive}
		if side == chorus.Negative {
			p.documents = theme.Negative
		}
		if i := slices.IndexFunc(theme.Quotes, func(q chorus.Sentence) bool { return q.Polarity == side }); i >= 0 {
			p.quote = &theme.Quotes[i]
		}
		if p.documents > 1 && side != chorus.Neutral {
			found = append(found, p)
		}
	}
	slices.SortStableFunc(found, func(a, b themeSide) int { return cmp.Compare(b.documents, a.documents) })
	return found[:min(len(found), sideThemes)]
}

var asideKinds = []struct{ name, phrase string }{
	{"reply", "an owner's reply"}, {"non_answer", "a non-answer"}, {"sign_off", "a greeting or sign-off"},
	{"translation", "the original of a translation"}, {"automated", "automated text"},
}

// caveats say what a reader must know to trust the counts.
func caveats(s *chorus.Summary) []string {
	var notes []string
	if s.Duplicates > 0 {
		notes = append(notes, typeset.Count(s.Duplicates, "duplicate")+" merged.")
	}
	if s.Empty > 0 {
		notes = append(notes, typeset.Count(s.Empty, "record")+" had no text to read.")
	}
	var asides []string
	for _, kind := range asideKinds {
		if records := s.SetAside[kind.name]; records > 0 {
			asides = append(asides, kind.phrase+" in "+typeset.Count(records, "record"))
		}
	}
	if asides != nil {
		notes = append(notes, "Set aside: "+strings.Join(asides, ", ")+".")
	}
	if s.Sentiment != nil && s.Sentiment.FromRating > 0 && !isHandful(s) {
		notes = append(notes, opinion.Percent(s.Sentiment.FromRating, s.Documents)+
			" of reviews were judged by their rating, as the model does not know their language.")
	}
	return append(notes, s.Notes...)
}

// bar draws part of whole in up to width cells. Anything above zero shows.
func bar(part, whole, width int) string {
	if part == 0 {
		return ""
	}
	return strings.Repeat("■", max(1, (part*width+whole/2)/whole))
}

// longestSide returns the count that a full bar stands for.
func longestSide(themes []chorus.Theme) int {
	longest := 1
	for _, theme := range themes {
		longest = max(longest, theme.Positive, theme.Negative)
	}
	return longest
}
