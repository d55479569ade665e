package metric

// AnySkip lets the words of a skip-bigram be any distance apart.
const AnySkip = -1

// RougeS scores the ordered pairs of words with at most skip words between them.
func (s *Scorer) RougeS(summary, reference Text, skip int) Score {
	return scoreOf(s.skipBigrams(summary.words, reference.words, skip))
}

// RougeSU is RougeS with single words as units too, so that a text with the
// right words in reverse order scores above one with none of them.
func (s *Scorer) RougeSU(summary, reference Text, skip int) Score {
	matches, inSummary, inReference := s.skipBigrams(summary.words, reference.words, skip)
	return scoreOf(matches+s.matches(summary.words, reference.words), inSummary+summary.Len(), inReference+reference.Len())
}

// skipBigrams counts pairs one first word at a time, so that memory stays
// linear although the pairs are quadratic in number.
func (s *Scorer) skipBigrams(a, b []int32, skip int) (matches, inA, inB int) {
	if longest := max(len(a), len(b)); skip < 0 || skip > longest {
		skip = longest
	}
	afterA, inA := followers(a, skip)
	afterB, inB := followers(b, skip)
	for first, windows := range afterA {
		for _, window := range windows {
			for _, second := range window {
				s.counts[second]++
			}
		}
		for _, window := range afterB[first] {
			for _, second := range window {
				hit := min(s.counts[second], 1)
				s.counts[second] -= hit
				matches += int(hit)
			}
		}
		for _, window := range windows {
			s.uncount(window)
		}
	}
	return matches, inA, inB
}

// followers returns the words within reach after each use of each word.
func followers(words []int32, skip int) (after map[int32][][]int32, pairs int) {
	after = make(map[int32][][]int32, len(words))
	for i, word := range words {
		window := words[i+1 : min(i+2+skip, len(words))]
		after[word] = append(after[word], window)
		pairs += len(window)
	}
	return after, pairs
}
