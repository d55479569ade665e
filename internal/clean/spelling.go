package clean

import (
	"math/bits"
	"strings"

	"github.com/chorus/chorus/internal/text"
	"github.com/chorus/chorus/internal/wordnet"
)

// An ordinary corrector turns "usb" into "us" and "fitbit" into "titbit". These
// limits, and never changing a first letter, keep names as they are.
const (
	// Shorter words are one edit from too many others.
	shortestMended, shortestTwiceMended, longestMended = 5, 8, 24
	// A word is rare if it is used twice at most, or once in this many tokens.
	rareOneIn = 20_000
	// leastFrequency leaves out the dictionary words that WordNet's corpus never used.
	leastFrequency = 0.75
)

// A speller knows the words that a group spells rightly.
type speller struct {
	trusted map[string]*spelling
	// byInitial lists the trusted words by their first letter.
	byInitial ['z' + 1][]*spelling
}

type spelling struct {
	word    *text.Word
	uses    int
	letters uint32
}

// corrections maps each misspelt word of a corpus to the word that was meant.
// Only a word that is rare in the group and unknown to the dictionary can be misspelt.
func corrections(corpus *text.Corpus) map[*text.Word]*text.Word {
	uses := make([]int, len(corpus.Words))
	for _, id := range corpus.Tokens {
		uses[id]++
	}
	s := speller{trusted: map[string]*spelling{}}
	var doubtful []*text.Word
	for id, word := range corpus.Words {
		switch {
		case !mayBeEnglish(word) || strings.ContainsFunc(word.Text, func(r rune) bool { return r < 'a' || r > 'z' }):
		case word.Stop || uses[id] > max(2, len(corpus.Tokens)/rareOneIn) || wordnet.Lookup(word.Text).Known():
			s.trust(word, uses[id])
		case shortestMended <= len(word.Text) && len(word.Text) <= longestMended:
			doubtful = append(doubtful, word)
		}
	}
	mended := map[*text.Word]*text.Word{}
	for _, word := range doubtful {
		if meant := s.correct(word.Text); meant != nil {
			mended[word] = meant
		}
	}
	return mended
}

func (s *speller) trust(word *text.Word, uses int) {
	if s.trusted[word.Text] == nil {
		s.trusted[word.Text] = &spelling{word: word, letters: lettersOf(word.Text)}
		s.byInitial[word.Text[0]] = append(s.byInitial[word.Text[0]], s.trusted[word.Text])
	}
	s.trusted[word.Text].uses += uses
}

// correct follows Norvig's order: a known word, the likeliest one edit away,
// the likeliest two edits away, or else nothing.
func (s *speller) correct(word string) *text.Word {
	if meant := s.usedMostWithin(word, 1); meant != nil {
		return meant
	}
	if meant := commonestNeighbour(word); meant != "" {
		return &text.Word{Text: meant, Stem: text.Stem(meant, text.English), Language: text.English}
	}
	if len(word) >= shortestTwiceMended {
		return s.usedMostWithin(word, 2)
	}
	return nil
}

// usedMostWithin returns the group's most used word that is so few edits away.
func (s *speller) usedMostWithin(word string, edits int) *text.Word {
	if known := s.trusted[word]; known != nil {
		return known.word
	}
	best, letters := &spelling{}, lettersOf(word)
	for _, other := range s.byInitial[word[0]] {
		// An edit changes the set of letters by two at most, which rules out nearly all.
		if other.uses > best.uses && bits.OnesCount32(letters^other.letters) <= 2*edits && within(word, other.word.Text, edits) {
			best = other
		}
	}
	return best.word
}

// commonestNeighbour returns the commonest dictionary word one edit away, or "".
// It replaces only a vowel by a vowel: other replacements mostly turn a new word
// into an old one, as "texting" into "testing".
func commonestNeighbour(word string) (meant string) {
	best := float32(leastFrequency)
	consider := func(head, middle, tail string) {
		if frequency := wordnet.Lookup(head + middle + tail).Frequency; frequency > best {
			best, meant = frequency, head+middle+tail
		}
	}
	const alphabet, vowels = "aeiouybcdfghjklmnpqrstvwxz", 6
	for i := 1; i <= len(word); i++ {
		head, tail := word[:i], word[i:]
		for k := range len(alphabet) {
			consider(head, alphabet[k:k+1], tail)
			if k < vowels && tail != "" && strings.Contains(alphabet[:vowels], tail[:1]) {
				consider(head, alphabet[k:k+1], tail[1:])
			}
		}
		if tail != "" {
			consider(head, "", tail[1:])
		}
		if len(tail) > 1 {
			consider(head, tail[1:2]+tail[:1], tail[2:])
		}
	}
	return meant
}

// within reports whether so many deletions, insertions, replacements and swaps
// of neighbours can turn a into b.
func within(a, b string, edits int) bool {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	if a == "" || b == "" {
		return len(a)+len(b) <= edits
	}
	if edits == 0 {
		return false
	}
	swapped := len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0]
	return within(a[1:], b, edits-1) || within(a, b[1:], edits-1) || within(a[1:], b[1:], edits-1) ||
		swapped && within(a[2:], b[2:], edits-1)
}

func lettersOf(word string) (set uint32) {
	for _, letter := range word {
		set |= 1 << (letter - 'a')
	}
	return set
}
