package ingest

import (
	"strings"
	"sync"
	"unicode"
)

// A kind is what a word in a column's name says of the column.
type kind uint32

const (
	kindReview  kind = 1 << iota // the record itself
	kindText                     // its words
	kindProse                    // words that may be another's, such as a description
	kindTitle                    // its heading
	kindSide                     // pros or cons
	kindAnswer                   // a survey's text, or a company's reply
	kindReply                    // the company's side
	kindPerson                   // the reviewer
	kindProduct                  // what is reviewed
	kindMaker                    // whose product it is
	kindName                     // what something is called
	kindID                       // what something is numbered
	kindRating                   // stars
	kindScore                    // a number that may be stars
	kindLabel                    // a class that may be stars
	kindTotal                    // a sum or mean over many reviews
	kindDate                     // a time
	kindPosted                   // the time of writing
	kindLater                    // some other time
	kindDerived                  // a processed copy of the text
	kindDetail                   // anything else about a review or a product
	kindFiller                   // says nothing
)

// vocabulary knows English, and the commonest names in other large languages.
var vocabulary = sync.OnceValue(func() map[string]kind {
	words := map[string]kind{}
	for _, entry := range []struct {
		kind  kind
		words string
	}{
		{kindReview, "review feedback opinion opinión opiniones testimonial reseña resena avis rezension recensione recensioni recensie opinia отзыв 评论 评价 評論 レビュー 口コミ 리뷰"},
		{kindText, "text body content comment verbatim selftext texto comentario comentário contenido texte commentaire contenu kommentar inhalt testo commento tekst текст комментарий 内容 评论内容 评价内容 本文 コメント 내용"},
		{kindProse, "description message tweet post document sentence note remark dialogue transcript article descripción beschreibung"},
		{kindTitle, "title headline heading summary subject titulo título titre titel titolo überschrift заголовок 标题 タイトル 제목"},
		{kindSide, "pros cons positive negative liked disliked"},
		{kindAnswer, "response answer respuesta réponse antwort risposta resposta"},
		{kindReply, "reply replies replied responded owner developer dev manager management official host admin agent staff 回复 商家回复 返信"},
		{kindPerson, "user username reviewer author customer consumer profile member guest buyer client respondent nickname first last usuario autor auteur kunde"},
		{kindProduct, "product item asin sku app application hotel restaurant business listing property place movie film book game course drug airline lounge clothing venue model " +
			"producto produto produit produkt produktname prodotto artikel товар 商品 产品 商品名 商品名称 製品 상품"},
		{kindMaker, "company brand store shop branch seller vendor merchant bank package empresa entreprise marque marca marke firma unternehmen 店铺"},
		{kindName, "name domain nombre nom nome naam 名称"},
		{kindID, "id key code uuid"},
		{kindRating, "rating star rate puntuación puntuacion calificación calificacion valoración valoracion estrella étoile etoile sterne stelle valutazione estrela оценка рейтинг 评分 星级 評価 평점"},
		{kindScore, "score overall grade nps nota voto bewertung beoordeling ocena"},
		{kindLabel, "label"},
		{kindTotal, "avg average mean median total aggregate count counts number num no n sum histogram distribution max min best worst promedio moyenne durchschnitt"},
		{kindDate, "date time timestamp datetime at on day when fecha datum дата 日期 时间 评论时间 日付 投稿日 날짜"},
		{kindPosted, "published created posted submitted submit submission written reviewed publish creation publication"},
		{kindLater, "updated update modified edited experience experienced stay stayed visit visited travel flown purchase purchased order added seen started start scraped scrape crawled crawl " +
			"fetched exported joined birth release released verification"},
		{kindDerived, "clean cleaned processed translated translation normalized lemmatized stemmed token html"},
		{kindDetail, "url link image photo avatar helpful helpfulness vote like thumb useful price category categories type version language lang locale country city address " +
			"length word sentiment polarity confidence source status verified email color colour size tag"},
		{kindFiller, "im the of a de del la du your full raw original value data result record row attribute node edge field unix utc ms millis epoch given display parent feed entry and meta metadata payload props page info"},
	} {
		for word := range strings.FieldsSeq(entry.words) {
			words[word] = entry.kind
		}
	}
	// In French a note is a rating, and in German a Bewertung may be the text.
	words["note"] |= kindScore
	words["bewertung"] |= kindProse
	words["data"] |= kindDate
	return words
})

// A name is what a column's name says, as the kinds of its words.
type name struct {
	// all covers the whole dotted path, and last only its last part.
	all, last kind
	// unknown counts the words of the last part that are not in the vocabulary.
	unknown int
	depth   int
}

func parseName(column string) name {
	var n name
	for part := range strings.SplitSeq(column, ".") {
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
	return n
}

// kindOf looks a word up as it is, as a plural, and as two run together.
func kindOf(word string) kind {
	words := vocabulary()
	if k := words[word] | words[strings.TrimSuffix(word, "s")]; k != 0 {
		return k
	}
	for i := 3; i < len(word)-1 && len(word) < 30; i++ {
		if head := words[word[:i]]; head != 0 {
			if tail := kindOf(word[i:]); tail != 0 {
				return head | tail
			}
		}
	}
	return 0
}

// splitWords cuts at punctuation, digits and camelCase humps, and lowers the case.
func splitWords(s string) []string {
	var spaced strings.Builder
	afterLower := false
	for _, r := range s {
		if afterLower && unicode.IsUpper(r) {
			spaced.WriteByte(' ')
		}
		afterLower = unicode.IsLower(r)
		spaced.WriteRune(unicode.ToLower(r))
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) })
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
	base := 0
	switch {
	case ofReview:
		return 0
	case n.has(kindProduct):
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

// vagueRank is that of a name that only its column's contents can bear out.
const vagueRank = 10

// ratingRank is how surely the name is that of a review's rating, or 0.
func (n name) ratingRank() int {
	if n.isReply() || n.has(kindTotal|kindDetail) || n.ends(kindID|kindDate|kindName) {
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
