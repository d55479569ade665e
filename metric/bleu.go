package metric

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode/utf8"
)

const bleuOrder = 4

// bleuCounts are what BLEU needs of a case. Those of a corpus are their sum.
type bleuCounts struct {
	matches, total  [bleuOrder]int
	referenceLength int
}

func (c *bleuCounts) add(other bleuCounts) {
	for n := range bleuOrder {
		c.matches[n] += other.matches[n]
		c.total[n] += other.total[n]
	}
	c.referenceLength += other.referenceLength
}

// score is the geometric mean of the n-gram precisions, less a penalty for
// brevity. The k-th order with no match counts as 1/2^k of a match.
func (c *bleuCounts) score() float64 {
	if c.matches[0] == 0 || c.total[bleuOrder-1] == 0 {
		return 0
	}
	logScore, smoothing := min(1-float64(c.referenceLength)/float64(c.total[0]), 0), 1.0
	for n := range bleuOrder {
		matches := float64(c.matches[n])
		if matches == 0 {
			smoothing /= 2
			matches = smoothing
		}
		logScore += math.Log(matches/float64(c.total[n])) / bleuOrder
	}
	return math.Exp(logScore)
}

// countBLEU compares texts[0] with the rest. An n-gram matches at most as often
// as any one reference has it, and the length to reach is the nearest
// reference's, the shorter on a tie.
func (s *Scorer) countBLEU(texts []Text) (counts bleuCounts) {
	length, size := texts[0].Len(), 0
	counts.referenceLength = slices.MinFunc(texts[1:], func(a, b Text) int {
		x, y := a.Len()-length, b.Len()-length
		return cmp.Or(x*x-y*y, x-y)
	}).Len()
	grams := make([][]int32, len(texts))
	for i, text := range texts {
		grams[i], size = slices.Clone(text.words), size+text.Len()
	}
	for n := range bleuOrder {
		if n > 0 {
			s.resetPairs(size)
			for i, text := range texts {
				grams[i] = s.lengthen(grams[i], text.words)
			}
		}
		counts.matches[n], counts.total[n] = s.matches(grams[0], s.union(grams[1:])), len(grams[0])
	}
	return counts
}

// union returns the multiset that has each id as often as the list with most of it.
func (s *Scorer) union(lists [][]int32) []int32 {
	s.common = s.common[:0]
	for _, ids := range lists {
		for _, id := range s.common {
			s.counts[id]++
		}
		for _, id := range ids {
			if s.counts[id] > 0 {
				s.counts[id]--
			} else {
				s.common = append(s.common, id)
			}
		}
		s.uncount(s.common)
	}
	return s.common
}

// The replacements of the 13a tokenizer, which are made one after another.
var bleuReplacements = [][2]string{
	{"<skipped>", ""}, {"-\n", ""}, {"&quot;", `"`}, {"&amp;", "&"}, {"&lt;", "<"}, {"&gt;", ">"},
}

// tokenizeBLEU is the 13a tokenizer: it keeps case and makes tokens of
// punctuation, but for that inside a number. In text that Tokenize finds to be
// in another script, it also parts the characters that have no spaces between them.
func (s *Scorer) tokenizeBLEU(text string) (tokens Text) {
	text = strings.TrimRightFunc(text, pythonSpace)
	for _, replacement := range bleuReplacements {
		text = strings.ReplaceAll(text, replacement[0], replacement[1])
	}
	byCharacter := false
	if strings.ContainsFunc(text, unspaced) {
		_, byCharacter = s.tokenize(text)
	}
	spaced := []byte{' '}
	for _, r := range text {
		if strings.ContainsRune("!\"#$%&()*+/:;<=>?@[\\]^_`{|}~", r) || byCharacter && unspaced(r) {
			spaced = append(utf8.AppendRune(append(spaced, ' '), r), ' ')
		} else {
			spaced = utf8.AppendRune(spaced, r)
		}
	}
	digit := func(c byte) bool { return c-'0' < 10 }
	stop := func(c byte) bool { return c == '.' || c == ',' }
	spaced = setApart(append(spaced, ' '), 1, func(a, b byte) bool { return !digit(a) && stop(b) })
	spaced = setApart(spaced, 0, func(a, b byte) bool { return stop(a) && !digit(b) })
	spaced = setApart(spaced, 1, func(a, b byte) bool { return digit(a) && b == '-' })
	for word := range strings.FieldsFuncSeq(string(spaced), pythonSpace) {
		tokens.words = append(tokens.words, s.id(word))
	}
	return tokens
}

// setApart puts spaces round the first (0) or second (1) of each pair of bytes
// that fits. Pairs do not overlap, as in a regular expression's matches.
func setApart(text []byte, which int, fits func(a, b byte) bool) []byte {
	out := make([]byte, 0, len(text)+len(text)/8)
	for i := 0; i < len(text); i++ {
		if i+1 == len(text) || !fits(text[i], text[i+1]) {
			out = append(out, text[i])
			continue
		}
		out = append(out, text[i:i+which]...)
		out = append(out, ' ', text[i+which], ' ')
		out = append(out, text[i+which+1:i+2]...)
		i++
	}
	return out
}
