package point

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/chorus/chorus/internal/quotability"
	"github.com/chorus/chorus/internal/sentiment"
	"github.com/chorus/chorus/internal/text"
)

var namer = sync.OnceValue(func() *text.Analyzer { return text.NewAnalyzer() })

// name gives a candidate the phrase of its members that is near them all and makes a point by itself.
// It reports whether there is one, and the outputs of the classifier that the phrase plainly makes.
func (p *pool) name(c *candidate) (says []int, named bool) {
	const leastNear, leastMerit, midSentence = 0.6, 0.8, 0.03
	phrases := p.phrasesOf(c)
	corpus, read := p.readAlone(phrases)
	if corpus == nil {
		return nil, false
	}
	mean, writers, quotable := p.unusual(p.meanOf(c.members)), p.writersOfStems(c), quotability.New(corpus)
	best, chosen := float32(leastMerit), int32(-1)
	for _, g := range read.guesses {
		clause := &read.clauses[g.clause]
		sentence, near := corpus.Sentences[clause.sentence], clause.meaning.Dot(&mean)
		if int(g.entry) != builtin().Any(p.side) || g.logit < 0 || sentence.Span != clause.Span || near < leastNear {
			continue
		}
		merit := near + float32(0.04*min(g.logit, 4)) + float32(0.3*float32(quotable.Of(int(clause.sentence)))) -
			float32(0.015*float32(sentence.Length)) - flawsOf(corpus, clause.Span, writers)
		// A phrase that began its sentence stands alone better than one from the middle.
		if phrase := phrases[clause.document]; phrase != capitalized(phrase) {
			merit -= midSentence
		}
		if merit > best {
			best, chosen, c.Name = merit, g.clause, capitalized(phrases[clause.document])
		}
	}
	for _, g := range read.guesses {
		if g.clause == chosen && g.logit > 0 {
			says = append(says, int(g.entry))
		}
	}
	c.ID = slug(c.Name)
	_, taken := builtin().Index[c.ID]
	return says, c.Name != "" && !taken
}

// phrasesOf returns those of a candidate's surest sentences.
func (p *pool) phrasesOf(c *candidate) (phrases []string) {
	const sentences = 14
	surest := slices.Clone(c.members)
	slices.SortStableFunc(surest, func(a, b guess) int { return cmp.Compare(b.logit, a.logit) })
	for _, member := range surest[:min(len(surest), sentences)] {
		clause := &p.clauses[member.clause]
		phrases = appendPhrases(phrases, p.corpus.Quote(int(clause.sentence)), p.corpus.Documents[clause.document].Language)
	}
	return phrases
}

// readAlone classifies the phrases that take the pool's side with no review around them. The corpus is nil if that fails.
func (p *pool) readAlone(phrases []string) (_ *text.Corpus, read passage) {
	const leastFeeling = 0.5
	corpus, err := namer().Analyze(context.Background(), phrases, 1)
	if err != nil {
		return nil, read
	}
	readings, err := sentiment.Builtin().Score(context.Background(), corpus, sentiment.Spans(corpus), 1)
	if err != nil {
		return nil, read
	}
	var sentences []int32
	for _, document := range corpus.Documents {
		if document.To == document.From+1 && float32(p.side)*readings[document.From].Score >= leastFeeling {
			sentences = append(sentences, document.From)
		}
	}
	alone := NewReviews(corpus, nil, func(int) float32 { return 0 })
	alone.prepare()
	read.read(alone, sentences, nil)
	return corpus, read
}

// flawsOf weighs what makes a phrase a poor name. An unknown word or a number that only one writer used, which may be private, rules it out.
func flawsOf(corpus *text.Corpus, phrase text.Span, writers map[string]int) (flaws float32) {
	const unknown, own, private, cutShort = 0.2, 0.06, 2, 0.1
	for _, id := range corpus.TokensOf(phrase) {
		word := corpus.Words[id]
		switch shared := word.Stop || writers[word.Stem] > 1; {
		case !shared && (word.Unlisted || word.Kind == text.Number):
			flaws += private
		case !shared:
			flaws += own
		case word.Unlisted:
			flaws += unknown
		}
	}
	if corpus.Words[corpus.Tokens[phrase.To-1]].Stop {
		flaws += cutShort
	}
	return flaws
}

// writersOfStems counts the documents in which a candidate's members have each stem.
func (p *pool) writersOfStems(c *candidate) map[string]int {
	writers, latest := map[string]int{}, map[string]int32{}
	for _, member := range c.members {
		clause := &p.clauses[member.clause]
		for _, id := range p.corpus.TokensOf(clause.Span) {
			if word := p.corpus.Words[id]; !word.Stop && latest[word.Stem] != clause.document+1 {
				writers[word.Stem], latest[word.Stem] = writers[word.Stem]+1, clause.document+1
			}
		}
	}
	return writers
}

// appendPhrases appends the runs of a sentence, between marks and joining words, that are of a length for a name.
func appendPhrases(phrases []string, sentence string, language text.Language) []string {
	const shortest, longest = 3, 11
	isMark := func(r rune) bool {
		return strings.ContainsRune(",;:.!?()[]…–—，。；：！？、（）", r) || unicode.IsSymbol(r) && r > unicode.MaxLatin1
	}
	gaps := gapsIn(cmp.Or(language, text.English))
	for part := range strings.FieldsFuncSeq(sentence, isMark) {
		words := strings.Fields(part)
		var to int
		for from := 0; from < len(words); from = to + 1 {
			for to = from; to < len(words) && words[to] != "-" && gaps[strings.ToLower(words[to])] == 0; {
				to++
			}
			phrase := strings.Join(words[from:to], " ")
			if length := text.CountWords(phrase); shortest <= length && length <= longest && !slices.Contains(phrases, phrase) {
				phrases = append(phrases, phrase)
			}
		}
	}
	return phrases
}

func capitalized(phrase string) string {
	first, size := utf8.DecodeRuneInString(phrase)
	return string(unicode.ToUpper(first)) + phrase[size:]
}

// slug joins a name's words with hyphens, in lower case.
func slug(name string) string {
	name = strings.NewReplacer("'", "", "’", "").Replace(strings.ToLower(name))
	return strings.Join(strings.FieldsFunc(name, func(r rune) bool { return !unicode.In(r, unicode.L, unicode.N, unicode.M) }), "-")
}
