package text

import "github.com/chorus/chorus/internal/lang"

const englishID lang.ID = 0

// detectLanguage settles by the dictionary the documents that are plainly English, as most are.
func (l *lexicon) detectLanguage(forms []int32) lang.ID {
	var words, englishWords int
	for _, id := range forms {
		traits := l.traits[id]
		words += int(traits & isWord)
		englishWords += int(traits & isEnglish / isEnglish)
	}
	if 5*englishWords >= 4*words && (words >= 8 || englishWords == words) {
		return englishID // also a document of only emoji or numbers
	}
	for _, id := range forms[:min(len(forms), lang.MostWords)] {
		if form, traits := &l.forms[id], l.traits[id]; traits&isWord != 0 {
			l.identifier.Add(form.text, &form.hint, traits&isEnglishStop != 0)
		}
	}
	return l.identifier.Decide(words, englishWords)
}
