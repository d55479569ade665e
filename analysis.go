package chorus

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"strings"

	"github.com/chorus/chorus/internal/sentiment"
	"github.com/chorus/chorus/internal/text"
	"github.com/chorus/chorus/internal/theme"
)

// An analysis is some records, read: their sentences, sentiment and themes.
type analysis struct {
	*run
	// records[i] is the source of corpus.Documents[i].
	records []record
	corpus  *text.Corpus
	// readings has one for each sentence, and is nil without a model.
	readings []sentiment.Reading
	// themes holds the run's shared themes, then those found only here, and
	// own indexes the ones that are shown for these records.
	themes   []theme.Theme
	own      []int
	matchers []*theme.Matcher
	mentions []theme.Mention
	// firstMention indexes mentions by sentence, and has one more at the end.
	firstMention []int32

	quotability *text.Quotability
	// typicality is set by quotes; see theme.Quoter.
	typicality []float32
}

// analyze splits records into sentences and reads their sentiment.
func (r *run) analyze(ctx context.Context, records []record) (*analysis, error) {
	texts := make([]string, len(records))
	for index, record := range records {
		texts[index] = record.Text
	}
	corpus, err := r.analyzer.Analyze(ctx, texts, r.opts.Workers)
	if err != nil {
		return nil, err
	}
	a := &analysis{run: r, records: records, corpus: corpus}
	if r.model == nil {
		return a, nil
	}
	if a.readings, err = theme.ReadSentences(ctx, r.model, corpus, r.opts.Workers); err != nil {
		return nil, err
	}
	for index, sentence := range corpus.Sentences {
		if reading := &a.readings[index]; theme.Outweighed(reading.Score, a.leanOf(sentence.Document)) {
			reading.Polarity, reading.Emotion = sentiment.Neutral, 0
		}
	}
	return a, nil
}

// leanOf returns a document's rating from -1 to 1, or 0 if it has none.
func (a *analysis) leanOf(document int32) float32 {
	if rating := a.records[document].Rating; rating != nil {
		return float32(2*a.scale.place(*rating) - 1)
	}
	return 0
}

// discover returns the themes that the records talk of, less the user's own.
func (a *analysis) discover(ownNames ...string) []theme.Theme {
	return theme.Discover(a.corpus, theme.Search{
		Count: a.Summarizer.themes, OwnNames: ownNames, Known: a.named,
		Complains: func(sentence int) bool { return a.sideOf(sentence) == theme.Negative },
	})
}

// findMentions finds and judges the mentions of the run's shared themes, of
// the ones discovered here, and of any others, which are not shown.
func (a *analysis) findMentions(ctx context.Context, discovered []theme.Theme, also ...theme.Theme) error {
	a.themes = slices.Clone(a.shared.Themes)
	for index := range a.named {
		a.own = append(a.own, index)
	}
	for _, found := range discovered {
		index := a.include(found)
		a.own, a.themes[index].Language = append(a.own, index), found.Language
	}
	for _, asked := range also {
		a.include(asked)
	}
	a.matchers = []*theme.Matcher{a.shared}
	if local := a.themes[len(a.shared.Themes):]; len(local) > 0 {
		a.matchers = append(a.matchers, theme.NewMatcher(local))
	}
	a.mentions = theme.Find(a.corpus, a.matchers...)
	slices.SortStableFunc(a.mentions, a.byPlace)
	a.firstMention = make([]int32, len(a.corpus.Sentences)+1)
	for _, mention := range a.mentions {
		a.firstMention[mention.Sentence+1]++
	}
	for sentence := range a.corpus.Sentences {
		a.firstMention[sentence+1] += a.firstMention[sentence]
	}
	return a.judge(ctx, a.mentions)
}

// byPlace orders mentions by their first word, and then as a.own does. A theme's
// index depends on the other groups of the run, so it must decide nothing.
func (a *analysis) byPlace(x, y theme.Mention) int {
	if x.From != y.From {
		return cmp.Compare(x.From, y.From)
	}
	return cmp.Compare(slices.Index(a.own, int(x.Theme)), slices.Index(a.own, int(y.Theme)))
}

// include returns the index of a theme in a.themes, adding it if its name is new.
func (a *analysis) include(wanted theme.Theme) int {
	index := slices.IndexFunc(a.themes, func(t theme.Theme) bool { return strings.EqualFold(t.Name, wanted.Name) })
	if index < 0 {
		index, a.themes = len(a.themes), append(a.themes, wanted)
	}
	return index
}

// judge gives mentions their sides, from the rating where the text cannot be read.
func (a *analysis) judge(ctx context.Context, mentions []theme.Mention) error {
	if len(mentions) == 0 {
		return nil
	}
	if err := theme.Judge(ctx, a.model, a.corpus, a.readings, mentions, a.opts.Workers); err != nil {
		return err
	}
	for index, mention := range mentions {
		if mention.Side == theme.Unknown {
			mentions[index].Side = a.sideOf(int(mention.Sentence))
		} else if theme.Outweighed(mention.Score, a.leanOf(a.corpus.Sentences[mention.Sentence].Document)) {
			mentions[index].Side = theme.Neutral
		}
	}
	return nil
}

// documents yields the index and the mentions of each record that has any words.
func (a *analysis) documents() iter.Seq2[int, []theme.Mention] {
	return func(yield func(int, []theme.Mention) bool) {
		for index, document := range a.corpus.Documents {
			if document.From < document.To && !yield(index, a.mentionsOf(document.From, document.To)) {
				return
			}
		}
	}
}

func (a *analysis) mentionsIn(sentence int) []theme.Mention {
	return a.mentionsOf(int32(sentence), int32(sentence)+1)
}

// mentionsOf returns the mentions in a run of sentences.
func (a *analysis) mentionsOf(from, to int32) []theme.Mention {
	if a.firstMention == nil {
		return nil
	}
	return a.mentions[a.firstMention[from]:a.firstMention[to]]
}

func (a *analysis) readable(document int) bool {
	return a.readings != nil && a.model.Reads(a.corpus.Documents[document].Language)
}

func (a *analysis) readingsOf(document int) []sentiment.Reading {
	return a.readings[a.corpus.Documents[document].From:a.corpus.Documents[document].To]
}

// polarityOf judges a document by its text, or else by its rating.
func (a *analysis) polarityOf(document int) Polarity {
	if !a.readable(document) {
		return a.scale.polarity(a.records[document].Rating)
	}
	return polarities[theme.SideOfAll(a.readingsOf(document), a.leanOf(int32(document)))]
}

// sideOf judges a sentence by its text, or else by its document's rating.
func (a *analysis) sideOf(sentence int) theme.Side {
	document := int(a.corpus.Sentences[sentence].Document)
	if a.readable(document) {
		return theme.SideOf(a.readings[sentence].Polarity)
	}
	return theme.Side(slices.Index(polarities[:], a.scale.polarity(a.records[document].Rating)))
}

// polarities is indexed by theme.Side.
var polarities = [...]Polarity{theme.Unknown: "", theme.Neutral: Neutral, theme.Positive: Positive, theme.Negative: Negative}

// sentimentOf returns a sentence's score, or nil where its text cannot be read.
func (a *analysis) sentimentOf(sentence int) *float64 {
	if !a.readable(int(a.corpus.Sentences[sentence].Document)) {
		return nil
	}
	return new(rounded(float64(a.readings[sentence].Score)))
}

func (a *analysis) quotable() *text.Quotability {
	if a.quotability == nil {
		a.quotability = text.NewQuotability(a.corpus)
	}
	return a.quotability
}
