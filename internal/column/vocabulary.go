package column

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
	kindPro                      // what was liked
	kindCon                      // what was not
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

	kindSide = kindPro | kindCon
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
		{kindPro, "pros positive liked"},
		{kindCon, "cons negative disliked"},
		{kindAnswer, "response answer respuesta réponse antwort risposta resposta"},
		{kindReply, "reply replies replied responded owner developer dev manager management official host admin agent staff 回复 商家回复 返信"},
		{kindPerson, "user username reviewer author customer consumer profile member guest buyer client respondent nickname first last usuario autor auteur kunde"},
		{kindProduct, "product item asin sku app application hotel restaurant business listing property place movie film book game course drug airline lounge clothing venue model " +
			"producto produto produit produkt produktname prodotto artikel товар 商品 产品 商品名 商品名称 製品 상품"},
		{kindMaker, "company brand store shop branch seller vendor merchant bank package location outlet group entity empresa entreprise marque marca marke firma unternehmen 店铺"},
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
		{kindFiller, "im the of a de del la du your full raw original value data result record row attribute node edge field unix utc ms millis epoch given display feed entry and meta metadata payload props page info"},
	} {
		for word := range strings.FieldsSeq(entry.words) {
			words[word] = entry.kind
		}
	}
	// In French a note is a rating, and in German a Bewertung may be the text.
	words["note"] |= kindScore
	words["bewertung"] |= kindProse
	words["data"] |= kindDate
	words["asin"] |= kindID
	words["sku"] |= kindID
	return words
})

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
