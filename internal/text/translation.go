package text

import (
	"strings"
	"unicode"

	"github.com/chorus/chorus/internal/text/formula"
)

// translatedPart returns the bytes of the translation in a review that comes in
// two languages: "(Translated by Google) ... (Original) ...", or the original
// and then the marker. The translation is the one to read, as it is in the
// language of whoever exported the file, and so shares its themes with the rest.
func (s *scanner) translatedPart(text string) (start, end int, found bool) {
	const longestMarker = 60
	var marker, original Span
	for _, open := range s.brackets {
		rest := text[open:min(len(text), open+longestMarker)]
		length := strings.IndexFunc(rest, func(r rune) bool { return r == ')' || r == '）' })
		if length < 0 {
			continue
		}
		bounds := Span{int32(open), int32(open + length + len(string(firstRune(rest[length:]))))}
		switch list := formula.Of(rest[:length]); {
		case list == formula.Translated && marker.To == 0:
			marker = bounds
		case list == formula.Original && marker.To > 0 && original.To == 0 && bounds.From >= marker.To:
			original = bounds
		}
	}
	start, end = int(marker.To), len(text)
	if original.To > 0 {
		end = int(original.From)
	}
	switch {
	case marker.To == 0:
		return 0, 0, false
	case strings.ContainsFunc(text[start:end], unicode.IsLetter):
		return start, end, true
	case original.To > 0:
		return int(original.To), len(text), true
	}
	return 0, int(marker.From), true // the marker follows the only copy
}
