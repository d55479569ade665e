package coder

import (
	"cmp"
	"context"
	"slices"

	"github.com/chorus/chorus/internal/glossary"
	"github.com/chorus/chorus/internal/lang"
	"github.com/chorus/chorus/internal/model"
	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/text"
	"github.com/chorus/chorus/internal/theme"
	"github.com/chorus/chorus/internal/wordnet"
)

// A Question finds the sentences that speak of what a user asked about. It is safe for concurrent use.
//
// Each part of it, between commas or words such as "or", is asked by itself, as is each of a list of bare subjects.
// A sentence must have the part's rarest word, or one of like meaning. It must have the next rarest too,
// if that tells nearly as much, or else be near it in meaning.
type Question struct {
	entry   opinion.ID
	parts   []asked
	words   *theme.Matcher
	lexicon lexicon
}

// An asked is a part of a question: one key, or two.
type asked []key

// A key is a word that a sentence must have.
type key struct {
	// theme finds its forms, synonyms and translations. Where the glossary has none, term finds the words that are near it; it is otherwise -1.
	theme   opinion.ID
	term    int32
	meaning model.Meaning
}

// NewQuestion returns a Question whose mentions carry an entry, or nil if it has no word to look for.
func NewQuestion(question string, entry opinion.ID, analyzer *text.Analyzer) *Question {
	corpus, q := analyze(analyzer, []string{question}), &Question{entry: entry}
	var themes []theme.Theme
	add := func(words []*text.Word) {
		var part asked
		for _, word := range words {
			own := theme.Asked(word)
			k := key{own.ID(), -1, termOf(word).meaning}
			if own.Concepts == nil && !isName(word) && !word.Stop {
				k.term, q.lexicon.terms = int32(len(q.lexicon.terms)), append(q.lexicon.terms, termOf(word))
			}
			themes, part = append(themes, own), append(part, k)
		}
		q.parts = append(q.parts, part)
	}
	for _, sentence := range corpus.Sentences {
		for _, part := range partsOf(corpus, sentence.Span) {
			if !isList(corpus, part) || sentence.Flags&text.Question != 0 {
				add(rarest(corpus, part))
				continue
			}
			for _, id := range corpus.TokensOf(part) {
				add([]*text.Word{corpus.Words[id]})
			}
		}
	}
	if words := analyzer.Words(question); q.parts == nil && len(words) == 1 {
		add(words)
	}
	if q.parts == nil {
		return nil
	}
	q.words = theme.NewMatcher(themes)
	return q
}

// isList reports bare subjects, as in "parking wifi", that make no phrase that the glossary knows.
func isList(corpus *text.Corpus, span text.Span) bool {
	var words []string
	for _, id := range corpus.TokensOf(span) {
		word := corpus.Words[id]
		if entry := wordnet.Lookup(word.Text); word.Stop || theme.IsAttribute(word.Text) || isName(word) || entry.Known() && entry.Parts&wordnet.Noun == 0 {
			return false
		}
		words = append(words, word.Text)
	}
	return glossary.Named(words...) == 0
}

// isName reports an English word that the dictionary and the glossary lack, such as a brand. Nothing else stands for it.
func isName(word *text.Word) bool {
	return cmp.Or(word.Language, text.English) == text.English && !word.Stop && !wordnet.Has(word.Text) && glossary.Of(word).Concept() == 0
}

var askingIn = lang.Classes("points", map[string]uint8{"asking": 1})

// frames reports a word that only puts a question, unless it opens a compound such as "customer service".
func frames(word *text.Word) bool {
	return askingIn(cmp.Or(word.Language, text.English))[word.Text] != 0
}

// rarest returns the one or two words of a span that tell most. A name tells more than any other word.
func rarest(corpus *text.Corpus, span text.Span) (words []*text.Word) {
	const forRare, halfRare, forName, ofFrame, leastBeside = 0.6, 5, 1.5, 0.1, 0.52
	rarity, tokens := map[*text.Word]float32{}, corpus.TokensOf(span)
	for at, id := range tokens {
		// "Battery life" does not ask for the word "life".
		if word := corpus.Words[id]; !word.Stop && !slices.Contains(words, word) && (words == nil || at == 0 || !theme.IsAttribute(word.Text)) {
			words, rarity[word] = append(words, word), termOf(word).weight+forRare/(1+wordnet.Lookup(word.Text).Frequency/halfRare)
			if isName(word) && word.Kind != text.Number {
				rarity[word] += forName
			} else if frames(word) && (at+1 == len(tokens) || corpus.Words[tokens[at+1]].Stop || frames(corpus.Words[tokens[at+1]])) {
				rarity[word] *= ofFrame
			}
		}
	}
	slices.SortStableFunc(words, func(a, b *text.Word) int { return cmp.Compare(rarity[b], rarity[a]) })
	if len(words) > 1 && rarity[words[1]] >= leastBeside*rarity[words[0]] {
		return words[:2]
	}
	return words[:1]
}

func meaningOf(corpus *text.Corpus, span text.Span) model.Meaning {
	var room [64]int32
	return model.Builtin().Meaning(model.Builtin().Spell(corpus).AppendPieces(room[:0], span))
}

// Match returns the mentions in a corpus, in the order of its tokens, with no polarity yet.
func (q *Question) Match(ctx context.Context, corpus *text.Corpus, workers int) (found []opinion.Annotation, err error) {
	mentions, err := q.words.Match(ctx, corpus, workers)
	v := newView(corpus, &q.lexicon)
	for sentence := 0; sentence < len(corpus.Sentences) && err == nil; sentence++ {
		count, first := 0, len(found)
		for count < len(mentions) && int(mentions[count].Sentence) == sentence {
			count++
		}
		for index := range q.parts {
			for _, span := range q.parts[index].in(v, corpus.Sentences[sentence].Span, mentions[:count]) {
				found = append(found, opinion.Annotation{Entry: q.entry, Span: span, Sentence: int32(sentence), Polarity: opinion.Unknown})
			}
		}
		slices.SortStableFunc(found[first:], func(a, b opinion.Annotation) int { return cmp.Compare(a.From, b.From) })
		found = found[:first+len(slices.CompactFunc(found[first:], func(a, b opinion.Annotation) bool { return a.From == b.From }))]
		mentions, err = mentions[count:], ctx.Err()
	}
	return found, err
}

// in returns the places where a sentence, with its mentions of keys, speaks of what is asked.
func (a asked) in(v *view, sentence text.Span, mentions []opinion.Annotation) (places []text.Span) {
	const leastAlike = 0.4
	places = a[0].in(v, sentence, mentions)
	if places == nil || len(a) == 1 || a[1].in(v, sentence, mentions) != nil || a[1].meaning.Dot(new(meaningOf(v.corpus, sentence))) >= leastAlike {
		return places
	}
	return nil
}

func (k *key) in(v *view, sentence text.Span, mentions []opinion.Annotation) (places []text.Span) {
	// This is a cosine of 0.72.
	const leastNear = 0.6
	for _, mention := range mentions {
		if mention.Entry == k.theme {
			places = append(places, mention.Span)
		}
	}
	for at := sentence.From; at < sentence.To && k.term >= 0 && places == nil; at++ {
		if slices.ContainsFunc(v.factsOf(v.corpus.Tokens[at]).near, func(near nearTerm) bool { return near.term == k.term && near.by >= leastNear }) {
			places = append(places, text.Span{From: at, To: at + 1})
		}
	}
	return places
}
