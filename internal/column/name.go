package column

import "strings"

// A name is what a column's name says, as the kinds of its words.
type name struct {
	// all covers the whole dotted path, and last only its last part.
	all, last kind
	// head is the last word that says something, which in English the others describe.
	head kind
	// unknown counts the words of the last part that are not in the vocabulary.
	unknown int
	depth   int
	wording wording
	// question is true of something that a survey asks.
	question bool
}

func parseName(column string) name {
	var n name
	// A full stop is no part of a path, and a range such as "(1 = best)" is read elsewhere.
	path := strings.TrimRight(strings.ReplaceAll(column, ". ", " "), ".")
	if before, rest, found := strings.Cut(path, "("); found {
		if inside, after, _ := strings.Cut(rest, ")"); strings.ContainsAny(inside, "0123456789") {
			path = before + after
		}
	}
	if strings.ContainsAny(path, "?¿？") {
		path = strings.ReplaceAll(path, ".", " ")
	}
	var spaced strings.Builder
	spaced.WriteString(" ")
	for part := range strings.SplitSeq(path, ".") {
		var kinds, head kind
		unknown, words := 0, splitWords(part)
		for _, word := range words {
			k := kindOf(word)
			if kinds |= k; k&generalKinds == 0 {
				unknown++
			} else if k&generalKinds != kindFiller {
				head = k
			}
		}
		if len(words) > 0 {
			spaced.WriteString(strings.Join(words, " ") + " ")
		}
		// A wrapper such as "value" leaves the naming to the part before it.
		wrapper := kinds == kindFiller || kinds == kindFiller|kindDate || kinds == kindLabel && n.ends(kindText|kindTitle|kindRating|kindName)
		if wrapper && unknown == 0 && n.depth > 0 {
			continue
		}
		n = name{all: n.all | kinds, last: kinds, head: head, unknown: unknown, depth: n.depth + 1}
	}
	n.wording = wording(spaced.String())
	n.question = isQuestion(column, n)
	return n
}

func (n name) has(k kind) bool  { return n.all&k != 0 }
func (n name) ends(k kind) bool { return n.last&k != 0 }

// rank turns a base into a rank, lowered for each doubt. No rank is 0.
func (n name) rank(base int) int {
	if n.has(kindReview) {
		base += 5
	}
	if n.unknown > 0 {
		base -= 25
	}
	if n.ends(kindFiller) {
		base--
	}
	return max(1, base-n.depth)
}

// isReply reports whether the column is the company's side of the exchange.
func (n name) isReply() bool {
	if n.question || n.head&kindReply != 0 && n.wording.has(freeText) { // as in "advice to management"
		return false
	}
	return n.has(kindReply) || n.has(kindAnswer) && n.has(kindMaker|kindProduct|kindReview) || n.has(kindMaker) && n.ends(kindText|kindProse) && !n.has(kindReview)
}

// textRank is how surely the name is that of the reviews, or 0.
func (n name) textRank() int {
	switch {
	case n.isReply(), n.ends(kindTitle | kindName | kindID | kindRating | kindTotal | kindDate | kindDetail | kindLabel):
		return 0
	case n.has(kindAnswer):
		return n.rank(30)
	case n.ends(kindDerived) && n.ends(kindText|kindReview):
		return n.rank(60)
	case n.ends(kindSide) && (n.unknown == 0 || n.has(kindReview)):
		return 55
	case n.ends(kindReview|kindText) && n.head&(kindPerson|kindProduct|kindMaker|kindPosted) != 0 && n.head&(kindReview|kindText) == 0:
		// "reviewAuthor" is no review, but "avis client" is.
		return proseRank + 2
	case n.ends(kindText):
		return n.rank(100)
	case n.ends(kindReview) && !n.ends(kindScore):
		return n.rank(95)
	case n.ends(kindProse) && (n.has(kindReview) || !n.has(kindProduct|kindPerson)):
		return n.rank(proseRank)
	}
	return 0
}

// isContact reports whether the column reaches the reviewer, as an e-mail address or a phone number does.
func (n name) isContact() bool {
	reaches := n.ends(kindContact) || n.has(kindPerson) && strings.HasSuffix(string(n.wording), " address ")
	return reaches && !n.question && n.unknown <= 1 && !n.ends(kindProduct|kindMaker|kindDate|kindText|kindTitle|kindRating|kindScore)
}

// titleRank is how surely the name is that of the reviews' headings, or 0.
func (n name) titleRank() int {
	if !n.ends(kindTitle) || n.unknown > 0 || n.isReply() || n.has(kindAnswer|kindPerson|kindDerived|kindDetail) ||
		n.has(kindProduct|kindMaker) && (n.ends(kindProduct|kindMaker) || !n.has(kindReview)) {
		return 0
	}
	return n.rank(100)
}

// groupRank is how surely the name is that of the product, or 0.
func (n name) groupRank() int {
	const naming = kindProduct | kindMaker | kindName | kindTitle | kindID | kindFiller | kindCaption | kindVariant | kindAccount | kindPlace
	if n.last&generalKinds&^naming != 0 || n.question || n.has(kindPerson|kindReply|kindAnswer) {
		return 0
	}
	// In "products.reviews.id" the id is the review's.
	ofReview := n.has(kindReview) && !n.ends(kindProduct|kindMaker) && (n.depth < 3 || !n.ends(kindName))
	var base int
	switch {
	case ofReview:
		return 0
	case n.has(kindProduct) && !n.ends(kindMaker):
		base = 100
	case n.ends(kindPlace):
		base = 50
	case n.has(kindMaker):
		base = 60
	case n.ends(kindName|kindTitle) && n.unknown == 0:
		return vagueRank
	default:
		return 0
	}
	if n.unknown > 0 && !n.ends(kindName|kindID) {
		return 0
	}
	// People read names more easily than ids.
	if n.ends(kindID) {
		base -= 10
	} else if n.ends(kindName | kindTitle) {
		base += 3
	}
	return max(vagueRank+1, n.rank(base))
}

const (
	// sureRank is that of a name that leaves no doubt.
	sureRank = 80
	// proseRank is that of a "description", which may be the product's.
	proseRank = 50
	// verdictRank is that of a yes or a no, which any finer rating beats.
	verdictRank = 20
	// vagueRank is that of a name that only its column's contents can bear out.
	vagueRank = 10
)

// ratingRank is how surely the name is that of a review's rating, or 0.
func (n name) ratingRank() int {
	switch satisfied := n.question && n.wording.has(satisfaction); {
	case satisfied && n.wording.has(overall):
		return 70
	case n.wording.has(recommend) && n.wording.has(likely):
		return 60
	case satisfied:
		return 50
	case n.question:
		return verdictRank * rankIf(n.wording.has(recommend) || n.wording.has(verdictQuestions))
	}
	if (n.ends(kindVerdict) || n.wording.has(feedbackKinds)) && !n.isReply() && !n.ends(kindTotal|kindRating|kindScore|kindDate|kindID) {
		return verdictRank
	}
	if n.isReply() || n.has(kindTotal|kindDetail) || n.ends(kindAnswer) && !n.ends(kindRating|kindScore) || n.ends(kindID|kindDate|kindName) {
		return 0
	}
	bonus := 0
	if n.ends(kindPerson) {
		bonus = 4
	} else if n.ends(kindProduct|kindMaker) || n.has(kindPerson) {
		bonus = -30
	}
	if n.ends(kindText | kindTitle) {
		bonus -= 10
	}
	switch {
	case n.ends(kindRating) && n.ends(kindScore):
		return n.rank(102 + bonus)
	case n.ends(kindRating):
		return n.rank(100 + bonus)
	case n.ends(kindScore) && n.unknown == 0:
		return n.rank(90 + bonus)
	case n.ends(kindScore) && n.wording.has(satisfaction), n.ends(kindNPS):
		return 50
	case n.ends(kindLabel) && n.unknown == 0:
		return vagueRank
	}
	return 0
}

// dateRank is how surely the name is that of a review's date. It is 0 for a
// name that says nothing, and negative for some other date.
func (n name) dateRank() int {
	switch {
	case n.isReply(), n.has(kindUnrelated), n.has(kindAnswer) && n.depth > 1 && !n.ends(kindPosted), n.has(kindPerson) && !n.has(kindReview), n.ends(kindProduct | kindMaker | kindDetail | kindTotal | kindID):
		return -1
	case n.has(kindLater) && n.ends(kindDate|kindLater):
		return n.rank(40)
	case n.ends(kindPosted):
		return n.rank(102)
	case n.ends(kindDate):
		return n.rank(100)
	}
	return 0
}
