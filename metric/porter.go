package metric

import "strings"

// porter stems a lower-case ASCII word of three letters or more by Porter's
// rules with NLTK's amendments. Snowball's English stemmer, which the
// summarizer uses, gives other stems, and so other scores.
func porter(word string) string {
	switch word {
	case "sky", "news", "inning", "outing", "canning", "howe", "proceed", "exceed", "succeed":
		return word
	case "innings", "outings", "cannings":
		return word[:len(word)-1]
	case "dying", "lying", "tying":
		return word[:1] + "ie"
	case "skies":
		return "sky"
	}
	word = dropTense(dropPlural(word))
	if stem, ok := strings.CutSuffix(word, "y"); ok && len(stem) > 1 && endsInConsonant(stem) {
		word = stem + "i"
	}
	return dropFinal(dropSuffix(shorten(shortenDouble(word), singleSuffixes)))
}

// dropPlural is step 1a.
func dropPlural(word string) string {
	if strings.HasSuffix(word, "sses") || len(word) > 4 && strings.HasSuffix(word, "ies") {
		return word[:len(word)-2]
	}
	if strings.HasSuffix(word, "ss") {
		return word
	}
	return strings.TrimSuffix(word, "s")
}

// dropTense is step 1b.
func dropTense(word string) string {
	n := len(word)
	switch {
	case strings.HasSuffix(word, "ied") && n != 4:
		return word[:n-2]
	case strings.HasSuffix(word, "ied"), strings.HasSuffix(word, "eed") && shapeOf(word[:n-3]).measure > 0:
		return word[:n-1]
	case strings.HasSuffix(word, "eed"):
		return word
	}
	stem, ok := strings.CutSuffix(word, "ed")
	if !ok {
		stem, ok = strings.CutSuffix(word, "ing")
	}
	if !ok || !shapeOf(stem).hasVowel {
		return word
	}
	last := len(stem) - 1
	switch {
	case strings.HasSuffix(stem, "at"), strings.HasSuffix(stem, "bl"), strings.HasSuffix(stem, "iz"):
		return stem + "e"
	case last > 0 && stem[last] == stem[last-1] && endsInConsonant(stem):
		if endsInAny(stem, "lsz") {
			return stem
		}
		return stem[:last]
	case isShort(stem):
		return stem + "e"
	}
	return stem
}

type suffixRule struct{ from, to string }

// In each table the first suffix that fits decides, even if its stem is too short.
var (
	doubleSuffixes = []suffixRule{
		{"ational", "ate"}, {"tional", "tion"}, {"enci", "ence"}, {"anci", "ance"}, {"izer", "ize"},
		{"bli", "ble"}, {"entli", "ent"}, {"eli", "e"}, {"ousli", "ous"}, {"fulli", "ful"},
		{"ization", "ize"}, {"ation", "ate"}, {"ator", "ate"}, {"alism", "al"}, {"iveness", "ive"},
		{"fulness", "ful"}, {"ousness", "ous"}, {"aliti", "al"}, {"iviti", "ive"}, {"biliti", "ble"},
	}
	singleSuffixes = []suffixRule{
		{"icate", "ic"}, {"ative", ""}, {"alize", "al"}, {"iciti", "ic"}, {"ical", "ic"}, {"ful", ""}, {"ness", ""},
	}
	lastSuffixes = []string{
		"al", "ance", "ence", "er", "ic", "able", "ible", "ant", "ement", "ment", "ent",
		"ion", "ou", "ism", "ate", "iti", "ous", "ive", "ize",
	}
)

// shortenDouble is step 2.
func shortenDouble(word string) string {
	if stem, ok := strings.CutSuffix(word, "alli"); ok && shapeOf(stem).measure > 0 {
		word = stem + "al"
	}
	if strings.HasSuffix(word, "logi") && shapeOf(word[:len(word)-3]).measure > 0 {
		return word[:len(word)-1]
	}
	return shorten(word, doubleSuffixes)
}

// shorten applies a table of step 2 or 3.
func shorten(word string, rules []suffixRule) string {
	for _, rule := range rules {
		if stem, ok := strings.CutSuffix(word, rule.from); ok {
			if shapeOf(stem).measure > 0 {
				return stem + rule.to
			}
			break
		}
	}
	return word
}

// dropSuffix is step 4.
func dropSuffix(word string) string {
	for _, suffix := range lastSuffixes {
		if stem, ok := strings.CutSuffix(word, suffix); ok {
			if shapeOf(stem).measure > 1 && (suffix != "ion" || endsInAny(stem, "st")) {
				return stem
			}
			break
		}
	}
	return word
}

// dropFinal is step 5.
func dropFinal(word string) string {
	if stem, ok := strings.CutSuffix(word, "e"); ok && shapeOf(stem).measure > 0 && !isShort(stem) {
		word = stem
	}
	if strings.HasSuffix(word, "ll") && shapeOf(word).measure > 1 {
		return word[:len(word)-1]
	}
	return word
}

// A shape is a stem seen as vowels and consonants.
type shape struct {
	measure    int // how often a consonant follows a vowel
	hasVowel   bool
	consonants uint // a bit a letter, the last letter lowest
}

func shapeOf(stem string) (s shape) {
	for i := range len(stem) {
		c, afterConsonant := stem[i], s.consonants&1 == 1
		s.consonants <<= 1
		if c == 'a' || c == 'e' || c == 'i' || c == 'o' || c == 'u' || c == 'y' && afterConsonant {
			s.hasVowel = true
			continue
		}
		s.consonants |= 1
		if i > 0 && !afterConsonant {
			s.measure++
		}
	}
	return s
}

func endsInAny(stem, letters string) bool { return strings.ContainsAny(stem[len(stem)-1:], letters) }

func endsInConsonant(stem string) bool { return shapeOf(stem).consonants&1 == 1 }

// isShort reports whether stem is one short syllable, such as "hop" or "us",
// after which a final e belongs to the word.
func isShort(stem string) bool {
	s := shapeOf(stem)
	return s.measure == 1 &&
		(len(stem) == 2 || s.consonants&0b111 == 0b101 && !endsInAny(stem, "wxy"))
}
