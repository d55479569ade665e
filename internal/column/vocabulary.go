package column

import (
	"cmp"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/chorus/chorus/internal/lang"
)

// A kind is what a word in a column's name says of the column.
type kind uint64

const (
	kindReview    kind = 1 << iota // the record itself
	kindText                       // its words
	kindProse                      // words that may be another's, such as a description
	kindTitle                      // its heading
	kindCaption                    // a heading that may be a product's
	kindPro                        // what was liked
	kindCon                        // what was not
	kindAnswer                     // a survey's text, or a company's reply
	kindReply                      // the company's side
	kindPerson                     // the reviewer
	kindContact                    // a way to reach someone
	kindProduct                    // what is reviewed
	kindVariant                    // one size or colour of it
	kindMaker                      // whose product it is
	kindAccount                    // a maker that at a help desk is the customer or a team
	kindPlace                      // a maker that may be where the reviewer lives
	kindName                       // what something is called
	kindID                         // what something is numbered
	kindRating                     // stars
	kindScore                      // a number that may be stars
	kindNPS                        // a net promoter score
	kindVerdict                    // a yes or a no
	kindLabel                      // a class that may be stars
	kindTotal                      // a sum or mean over many reviews
	kindDate                       // a time
	kindPosted                     // the time of writing
	kindLater                      // a time near that
	kindUnrelated                  // a time that says nothing of when it was written
	kindDerived                    // a processed copy of the text
	kindDetail                     // anything else about a review or a product
	kindFiller                     // says nothing

	// These matter only at a help desk, and do not make a word a known one.
	kindTicket    // a sign of a help desk
	kindCase      // a ticket itself
	kindThread    // its messages, whoever wrote them
	kindRole      // which side wrote one
	kindRequester // who opened it
	kindWriter    // who wrote a message
	kindOutward   // true of the company's messages
	kindInward    // true of the customer's

	kindSide     = kindPro | kindCon
	generalKinds = kindTicket - 1
)

// kindLists names the word list of each kind, in their order.
const kindLists = `review text prose title caption pro con answer reply person contact product variant maker account place name id
	rating score nps verdict label total date posted later unrelated derived detail filler
	ticket case thread role requester writer outward inward`

func list(name string) lang.List { return lang.List{Subject: "columns", Name: name} }

// A vocabulary has the kinds of words.
type vocabulary map[string]kind

// vocabularies returns that of all languages together, and that of each.
var vocabularies = sync.OnceValues(func() (vocabulary, map[lang.Code]vocabulary) {
	all, each := make(vocabulary, 1024), map[lang.Code]vocabulary{}
	for bit, name := range strings.Fields(kindLists) {
		for language, word := range lang.All(list(name).Words) {
			if each[language] == nil {
				each[language] = vocabulary{}
			}
			all[word] |= 1 << bit
			each[language][word] |= 1 << bit
		}
	}
	return all, each
})

// kindOf reads words that are run together in one language if it can: the "note" of "notebook" is not the French for a score.
func kindOf(word string) kind {
	all, each := vocabularies()
	mixed := all.kindOf(word)
	if mixed == 0 || all.whole(word) != 0 {
		return mixed
	}
	var unmixed kind
	for _, words := range each {
		unmixed |= words.kindOf(word)
	}
	return cmp.Or(unmixed, mixed)
}

// whole looks a word up as it is, and as a plural.
func (v vocabulary) whole(word string) kind { return v[word] | v[strings.TrimSuffix(word, "s")] }

// kindOf looks a word up whole, and else as several run together.
func (v vocabulary) kindOf(word string) kind {
	if k := v.whole(word); k != 0 {
		return k
	}
	for i := 3; i < len(word)-1 && len(word) < 30; i++ {
		if head := v[word[:i]]; head&generalKinds != 0 {
			if tail := v.kindOf(word[i:]); tail&generalKinds != 0 {
				return head | tail
			}
		}
	}
	return 0
}

// splitWords cuts at punctuation, digits and camelCase humps, and lowers the case.
func splitWords(s string) []string {
	var spaced strings.Builder
	letters := []rune(norm.NFC.String(s))
	for i, r := range letters {
		// In "NPSScore" the hump is before the last capital, and "ASINs" has none.
		if i > 0 && unicode.IsUpper(r) && (unicode.IsLower(letters[i-1]) || i+2 < len(letters) && unicode.IsLower(letters[i+1]) && unicode.IsLower(letters[i+2])) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) })
}
