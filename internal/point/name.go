package point

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/chorus/chorus/internal/lang"
	"github.com/chorus/chorus/internal/matrix"
	"github.com/chorus/chorus/internal/model"
	"github.com/chorus/chorus/internal/quotability"
	"github.com/chorus/chorus/internal/sentiment"
	"github.com/chorus/chorus/internal/text"
)

// name gives a candidate the phrase of its members that is likeliest to read as a point, and to be true of them all.
// It returns the log-odds of that, or noName, with the phrase's meaning and the outputs of the classifier that it plainly makes.
func (p *pool) name(c *candidate, sided float32) (merit float32, meaning *model.Meaning, says []int) {
	// Fitted by logistic regression on 3,900 model-judged phrases.
	const usualMerit, perSided, perFeeling, perNear, perQuotable, perToken = -8.94, 2.4, 2.13, 4.19, 1.26, -0.11
	const leastSided = -0.5
	phrases := p.phrasesOf(c)
	alone, read := p.readAlone(phrases)
	if alone == nil {
		return noName, nil, nil
	}
	corpus := alone.corpus
	mean, writers, quotable := p.unusual(p.meanOf(c.members)), p.writersOfStems(c), quotability.New(corpus)
	merit, chosen := noName, int32(-1)
	for _, g := range read.guesses {
		clause := &read.clauses[g.clause]
		sentence := corpus.Sentences[clause.sentence]
		if int(g.entry) != builtin().Any(p.side) || g.logit < leastSided || sentence.Span != clause.Span {
			continue
		}
		own := usualMerit + float32(perSided*sided) + float32(perFeeling*alone.feeling(p.side, clause)) + float32(perNear*read.meanings[g.clause].Dot(&mean)) +
			float32(perQuotable*float32(quotable.Of(int(clause.sentence)))) + float32(perToken*float32(sentence.Length)) + meritOfWords(corpus, clause.Span, writers, c.documents)
		if own > merit {
			merit, chosen, meaning, c.Name = own, g.clause, &read.meanings[g.clause], capitalized(phrases[clause.document])
		}
	}
	for _, g := range read.guesses {
		if g.clause == chosen && g.logit > 0 {
			says = append(says, int(g.entry))
		}
	}
	c.ID = slug(c.Name)
	if _, taken := builtin().Index[c.ID]; taken {
		return noName, nil, nil
	}
	return merit, meaning, says
}

const noName float32 = -100

// phrasesOf returns those of a candidate's surest sentences.
func (p *pool) phrasesOf(c *candidate) (phrases []string) {
	sentences := min(14, 6+p.documents/250)
	surest := slices.Clone(c.members)
	slices.SortStableFunc(surest, func(a, b guess) int { return cmp.Compare(b.logit, a.logit) })
	for _, member := range surest[:min(len(surest), sentences)] {
		clause := &p.clauses[member.clause]
		phrases = appendPhrases(phrases, p.corpus.Quote(int(clause.sentence)), p.corpus.Documents[clause.document].Language)
	}
	return phrases
}

// readAlone classifies the phrases that take the pool's side with no review around them. The Reviews are nil if that fails.
func (p *pool) readAlone(phrases []string) (alone *Reviews, read passage) {
	const leastFeeling = 0.5
	corpus, err := p.corpus.Analyzer.Analyze(context.Background(), phrases, 1)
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
	alone = NewReviews(corpus, nil, func(int) float32 { return 0 })
	alone.prepare()
	read.cut(alone, sentences)
	read.read(alone, 0, len(read.clauses), nil)
	alone.readings = readings
	return alone, read
}

// meritOfWords favours the words that many of a point's writers use. A number, or an unknown word that only one used, may be private
// and rules a phrase out, as does a word said twice.
func meritOfWords(corpus *text.Corpus, phrase text.Span, writers map[string]int, documents int) (merit float32) {
	const perTerm, perOwn, perShare, perVerdict, cutShort = 0.15, -0.41, 1.73, -1, -0.37
	var terms, uses int
	tokens := corpus.TokensOf(phrase)
	for at, id := range tokens {
		word := corpus.Words[id]
		if word.Stop {
			continue
		}
		if slices.Contains(tokens[:at], id) {
			return noName
		}
		if isVerdict(new(meaningOf(word))) {
			merit += perVerdict
		}
		if terms, uses = terms+1, uses+writers[word.Stem]; writers[word.Stem] > 1 {
			continue
		}
		if merit += perOwn; word.Unlisted || word.Kind == text.Number {
			return noName
		}
	}
	if corpus.Words[corpus.Tokens[phrase.To-1]].Stop {
		merit += cutShort
	}
	return merit + float32(perTerm*float32(terms)) + float32(perShare*float32(uses)/float32(max(1, terms*documents)))
}

// writersOfStems counts the documents in which a candidate's members have each stem.
func (p *pool) writersOfStems(c *candidate) map[string]int {
	type usage struct{ writers, latest int32 }
	t, met := p.terms(), make([]int32, 0, 256)
	usages := matrix.Zeros[usage](len(t.all))
	for _, member := range c.members {
		writer := p.clauses[member.clause].document + 1
		for _, index := range t.in(member.clause) {
			if usages[index].writers == 0 {
				met = append(met, index)
			}
			if usages[index].latest != writer {
				usages[index] = usage{usages[index].writers + 1, writer}
			}
		}
	}
	writers := make(map[string]int, len(met))
	for _, index := range met {
		writers[t.all[index].word.Stem] = int(usages[index].writers)
	}
	return writers
}

// openersIn has the words, such as "also", that tie a phrase to what came before.
var openersIn = lang.Classes("quotes", map[string]gap{"connectives": pause})

// appendPhrases appends the runs of a sentence, between marks and joining words, that are of a length for a name.
func appendPhrases(phrases []string, sentence string, language text.Language) []string {
	const shortest, longest = 3, 11
	isMark := func(r rune) bool {
		return strings.ContainsRune(",;:.!?()[]…–—，。；：！？、（）", r) || unicode.IsSymbol(r) && r > unicode.MaxLatin1
	}
	gaps, openers := gapsIn(cmp.Or(language, text.English)), openersIn(cmp.Or(language, text.English))
	for part := range strings.FieldsFuncSeq(sentence, isMark) {
		words := strings.Fields(part)
		var to int
		for from := 0; from < len(words); from = to + 1 {
			for to = from; to < len(words) && words[to] != "-" && gaps[strings.ToLower(words[to])] == 0; {
				to++
			}
			for from < to && openers[strings.ToLower(words[from])] != 0 {
				from++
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
