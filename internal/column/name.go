package column

import "strings"

// A name is what a column's name says, as the kinds of its words.
type name struct {
	// all covers the whole dotted path, and last only its last part.
	all, last kind
	// unknown counts the words of the last part that are not in the vocabulary.
	unknown int
	depth   int
	// asksToRecommend marks the question behind a net promoter score.
	asksToRecommend bool
}

func parseName(column string) name {
	var n name
	for part := range strings.SplitSeq(strings.TrimRight(column, "."), ".") {
		var kinds kind
		unknown := 0
		for _, word := range splitWords(part) {
			k := kindOf(word)
			if kinds |= k; k == 0 {
				unknown++
			}
		}
		// A wrapper such as "value" leaves the naming to the part before it.
		wrapper := kinds == kindFiller || kinds == kindFiller|kindDate || kinds == kindLabel && n.ends(kindText|kindTitle|kindRating|kindName)
		if wrapper && unknown == 0 && n.depth > 0 {
			continue
		}
		n = name{all: n.all | kinds, last: kinds, unknown: unknown, depth: n.depth + 1}
	}
	lower := strings.ToLower(column)
	n.asksToRecommend = strings.Contains(lower, "recommend") && (strings.Contains(lower, "likely") || strings.Contains(lower, "likelihood"))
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
	case n.ends(kindText):
		return n.rank(100)
	case n.ends(kindReview) && !n.ends(kindScore):
		return n.rank(95)
	case n.ends(kindProse) && (n.has(kindReview) || !n.has(kindProduct|kindPerson)):
		return n.rank(50)
	}
	return 0
}

// heading returns the words that tell the sentence reader which side a column is, or "".
func (n name) heading() string {
	switch side := n.last & kindSide; {
	case n.unknown > 0 && !n.has(kindReview):
	case side == kindPro:
		return "Pros: "
	case side == kindCon:
		return "Cons: "
	}
	return ""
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
	const naming = kindProduct | kindMaker | kindName | kindTitle | kindID | kindFiller
	if n.last&^naming != 0 || n.has(kindPerson|kindReply|kindAnswer) {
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
	// vagueRank is that of a name that only its column's contents can bear out.
	vagueRank = 10
)

// ratingRank is how surely the name is that of a review's rating, or 0.
func (n name) ratingRank() int {
	if n.asksToRecommend {
		return 50
	}
	if n.isReply() || n.has(kindTotal|kindDetail|kindAnswer) || n.ends(kindID|kindDate|kindName) {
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
	case n.ends(kindLabel) && n.unknown == 0:
		return vagueRank
	}
	return 0
}

// dateRank is how surely the name is that of a review's date. It is 0 for a
// name that says nothing, and negative for some other date.
func (n name) dateRank() int {
	switch {
	case n.isReply(), n.has(kindAnswer) && n.depth > 1, n.has(kindPerson) && !n.has(kindReview), n.ends(kindProduct | kindMaker | kindDetail | kindTotal | kindID):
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
