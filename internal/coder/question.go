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
// Each part of it, between commas or words such as "or", is asked by itself.
// A sentence must have one of the part's telling words, the rarest if that is a name, and all if they are a compound.
// The fewer of the others it has, or words near them, the nearer it must be to the whole part in meaning.
type Question struct {
	entry   opinion.ID
	parts   []asked
	words   *theme.Matcher
	lexicon lexicon
}

// An asked is a part of a question.
type asked struct {
	// keys have the rarest first, and meaning is theirs together.
	keys    []key
	meaning model.Meaning
	// isCompound marks nouns that name one thing, as "cancellation fee" does. None can be spared.
	isCompound bool
}

// A key is a telling word of a question.
type key struct {
	// theme finds its forms, synonyms and translations, and term the words that are near it.
	theme opinion.ID
	term  int32
	// Nothing else stands for a name, and a near word can stand only for one that the glossary lacks.
	isName, unglossed bool
	// share is its part of what the keys tell.
	share float32
}

// NewQuestion returns a Question whose mentions carry an entry, or nil if it has no word to look for.
func NewQuestion(question string, entry opinion.ID, analyzer *text.Analyzer) *Question {
	corpus, q := analyze(analyzer, []string{question}), &Question{entry: entry}
	var themes []theme.Theme
	add := func(isCompound bool, words ...rare) {
		part := asked{isCompound: isCompound}
		var total float32
		for _, word := range words {
			total += word.rarity
		}
		for _, word := range words {
			own, t, name := theme.Asked(word.Word), termOf(word.Word), isName(word.Word)
			part.keys = append(part.keys, key{own.ID(), int32(len(q.lexicon.terms)), name, own.Concepts == nil && !name && !word.Stop, word.rarity / total})
			part.meaning.Add(t.weight, &t.meaning)
			themes, q.lexicon.terms = append(themes, own), append(q.lexicon.terms, t)
		}
		part.meaning.Normalize()
		q.parts = append(q.parts, part)
	}
	for _, sentence := range corpus.Sentences {
		for _, part := range partsOf(corpus, sentence.Span) {
			add(isCompound(corpus, part), rarest(corpus, part)...)
		}
	}
	if words := analyzer.Words(question); q.parts == nil && len(words) == 1 {
		add(false, rare{words[0], 1})
	}
	if q.parts == nil {
		return nil
	}
	q.words = theme.NewMatcher(themes)
	return q
}

// isCompound reports a run of English words that are most often nouns, and no phrase that the glossary has other words for.
func isCompound(corpus *text.Corpus, span text.Span) bool {
	var words []string
	for _, id := range corpus.TokensOf(span) {
		word := corpus.Words[id]
		if word.Stop || wordnet.Lookup(word.Text).Part != wordnet.Noun {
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

// The classes of a question's words.
const (
	asking uint8 = 1 << iota
	whole
)

var classesIn = lang.Classes("points", map[string]uint8{"asking": asking, "wholes": whole})

func isIn(class uint8, word *text.Word) bool {
	return classesIn(cmp.Or(word.Language, text.English))[word.Text]&class != 0
}

// frames reports a word that only puts a question, unless it opens a compound such as "customer service".
func frames(word *text.Word) bool { return isIn(asking, word) }

// A rare is a word, and how much it tells.
type rare struct {
	*text.Word
	rarity float32
}

// rarest returns the words of a span that tell most, the rarest first. A name tells more than any other word.
func rarest(corpus *text.Corpus, span text.Span) (words []rare) {
	const forRare, halfRare, forName, ofFrame, leastBeside = 0.6, 5, 1.5, 0.1, 0.3
	tokens := corpus.TokensOf(span)
	for at, id := range tokens {
		word := corpus.Words[id]
		// "Battery life" does not ask for the word "life".
		if word.Stop || slices.ContainsFunc(words, func(r rare) bool { return r.Word == word }) || words != nil && theme.IsAttribute(word.Text) {
			continue
		}
		rarity := termOf(word).weight + forRare/(1+wordnet.Lookup(word.Text).Frequency/halfRare)
		switch {
		case isName(word) && word.Kind != text.Number:
			rarity += forName
		case frames(word) && (at+1 == len(tokens) || corpus.Words[tokens[at+1]].Stop || frames(corpus.Words[tokens[at+1]])):
			rarity *= ofFrame
		case isIn(whole, word) && at > 0 && corpus.Words[tokens[at-1]].Stop:
			// What is reviewed is in most reviews, and goes unsaid in the rest, so "the app" is no sign of a crash.
			rarity *= ofFrame
		}
		words = append(words, rare{word, rarity})
	}
	slices.SortStableFunc(words, func(a, b rare) int { return cmp.Compare(b.rarity, a.rarity) })
	least := leastBeside * words[0].rarity
	return slices.DeleteFunc(words, func(r rare) bool { return r.rarity < least })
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
func (a *asked) in(v *view, sentence text.Span, mentions []opinion.Annotation) (places []text.Span) {
	// The keys' nearness is averaged harmonically, so that one that is plainly missing weighs much.
	const ofMissing, forMeaning, leastFit = 0.2, 0.3, 0.55
	var farness float32
	for index := range a.keys {
		own, near := a.keys[index].in(v, sentence, mentions)
		if own == nil && (a.isCompound || index == 0 && a.keys[0].isName) {
			return nil
		}
		if farness += a.keys[index].share / (ofMissing + float32((1-ofMissing)*near)); places == nil {
			places = own
		}
	}
	if places == nil || len(a.keys) == 1 || (1-forMeaning)/farness+float32(forMeaning*max(0, a.meaning.Dot(new(meaningOf(v.corpus, sentence))))) >= leastFit {
		return places
	}
	return nil
}

// in returns the places where a sentence has a key, and how far its nearest word stands for it.
func (k *key) in(v *view, sentence text.Span, mentions []opinion.Annotation) (places []text.Span, nearest float32) {
	// This is a cosine of 0.72.
	const leastNear = 0.6
	for _, mention := range mentions {
		if mention.Entry == k.theme {
			places, nearest = append(places, mention.Span), 1
		}
	}
	for at := sentence.From; at < sentence.To && !k.isName && places == nil; at++ {
		for _, near := range v.factsOf(v.corpus.Tokens[at]).near {
			if near.term != k.term {
				continue
			}
			if nearest = max(nearest, near.by); k.unglossed && near.by >= leastNear {
				places = append(places, text.Span{From: at, To: at + 1})
			}
		}
	}
	return places, nearest
}
