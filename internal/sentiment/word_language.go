package sentiment

import (
	"github.com/chorus/chorus/internal/text"
)

// A WordNetwork's file holds the names of languages and the stems of words, so
// its format fixes what those are, however finely the analyzer tells them apart.

// storedLanguage returns the name that the format may have for a language.
func storedLanguage(language text.Language) text.Language {
	switch language {
	case "be", "bg", "kk", "mk", "sr", "uk":
		return "ru"
	case "fa", "ur":
		return "ar"
	case "az", "ca", "cs", "hr", "is", "lt", "lv", "sk", "sl", "tl", "vi":
		return ""
	}
	return language
}

// stemKey returns the key of the embedding that serves a word that has none.
func stemKey(word *text.Word) string {
	switch stored := storedLanguage(word.Language); {
	case stored == "ko":
		return word.Text + stemMark
	case stored != word.Language:
		return text.Stem(word.Text, stored) + stemMark
	}
	return word.Stem + stemMark
}
