package text

import (
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"

	"github.com/chorus/chorus/internal/lang"
)

// contractions maps the English short forms, and their first and last parts,
// to what they stand for.
var contractions = sync.OnceValue(func() map[string]string {
	meanings := map[string]string{}
	for entry := range (lang.List{Subject: "sentences", Name: "contractions"}).Phrases(English) {
		short, long, _ := strings.Cut(entry, " = ")
		meanings[short] = long
	}
	return meanings
})

// expandContraction returns the words that a lower-case token stands for. The
// second is empty for a possessive, or another way to write one word.
func expandContraction(token string) (first, second string, found bool) {
	if composed := norm.NFKC.String(token); composed != token {
		return composed, "", true // a separate accent, a ligature or full-width letters
	}
	meanings := contractions()
	if whole, listed := meanings[token]; listed {
		first, second, _ = strings.Cut(whole, " ")
		return first, second, true
	}
	head, tail, found := strings.Cut(token, "'")
	if !found {
		return "", "", false
	}
	switch tail = strings.ReplaceAll(tail, "'", ""); {
	case tail == "t":
		return strings.TrimSuffix(head, "n"), meanings["-'t"], true
	case tail == "s":
		return head, "", true
	case meanings["-'"+tail] != "":
		return head, meanings["-'"+tail], true
	case meanings[head+"'-"] != "":
		return head + tail, "", true
	}
	return head, tail, true // elision, as in "l'appareil"
}
