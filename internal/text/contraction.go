package text

import (
	"strings"

	"golang.org/x/text/unicode/norm"
)

// expandContraction returns the words that a lower-case token stands for. The
// second is empty for a possessive, or another way to write one word.
func expandContraction(token string) (first, second string, found bool) {
	if composed := norm.NFKC.String(token); composed != token {
		return composed, "", true // a separate accent, a ligature or full-width letters
	}
	head, tail, found := strings.Cut(restoreApostrophe(token), "'")
	if !found {
		return "", "", false
	}
	tail = strings.ReplaceAll(tail, "'", "")
	switch tail {
	case "t":
		return negatedVerb(head), "not", true
	case "re":
		return head, "are", true
	case "ve":
		return head, "have", true
	case "ll":
		return head, "will", true
	case "m":
		return head, "am", true
	case "d":
		return head, "would", true
	case "s":
		switch head {
		case "let":
			return head, "us", true
		case "it", "that", "there", "here", "he", "she", "what", "who", "where", "how":
			return head, "is", true
		}
		return head, "", true
	}
	switch head {
	case "o", "y", "ma": // o'clock, y'all, ma'am
		return head + tail, "", true
	}
	return head, tail, true // elision, as in "l'appareil"
}

// restoreApostrophe mends the contractions that cannot be another word.
func restoreApostrophe(token string) string {
	last := len(token) - 1
	switch token {
	case "dont", "doesnt", "didnt", "cant", "wont", "isnt", "arent", "wasnt", "werent", "hasnt", "havent", "hadnt",
		"couldnt", "wouldnt", "shouldnt", "aint", "thats", "theres", "whats":
		return token[:last] + "'" + token[last:]
	case "ive", "youre", "theyre", "weve", "youve", "theyve", "youll":
		return token[:last-1] + "'" + token[last-1:]
	case "cannot":
		return "can't"
	}
	return token
}

func negatedVerb(head string) string {
	switch head {
	case "can", "n":
		return head
	case "won":
		return "will"
	case "shan":
		return "shall"
	case "ain":
		return "is"
	}
	return strings.TrimSuffix(head, "n")
}
