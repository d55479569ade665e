package input

import (
	"testing"

	"golang.org/x/text/encoding/htmlindex"
)

func TestPlainText(t *testing.T) {
	const wrapped = "The kettle boils in about a minute and\nthe lid opens with one hand. It has not\nleaked so far."
	checkReads(t, []reads{
		{name: "lines", file: "a.txt", content: "[1] Dim, and dear\nFine, I think.\n\nGood\nBad\n", want: []string{"1||||[1] Dim, and dear", "2||||Fine, I think.", "4||||Good", "5||||Bad"}},
		{name: "paragraphs", file: "a.txt", content: "Meh\nDim.\n\nFine.\n\n\nYes\nGood.", want: []string{"1||||Meh\nDim.", "4||||Fine.", "7||||Yes\nGood."}, note: "one review a paragraph"},
		{name: "wrapped", file: "a.txt", content: wrapped, want: []string{"1||||" + wrapped}, note: "one review a paragraph"},
		{name: "document", file: "a.txt", content: "\nDim.\n\nFine.\n", opts: Options{Format: "document"}, want: []string{"2||||Dim.\n\nFine."}},
		{name: "not text", file: "a.txt", content: "D\x00i\x00m\x00", err: "--encoding utf-16le"},
		{name: "old Excel", file: "a.xls", content: "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", err: "save it as .xlsx"},
	})
}

func TestEncodings(t *testing.T) {
	const (
		french   = "Très déçu de cette bouilloire, elle a cessé de chauffer après une semaine et le vendeur ne répond pas."
		english  = "The battery isn’t good and the lid doesn’t close."
		polish   = "Nie polecam, produkt zepsuł się po tygodniu, a przesyłka dotarła uszkodzona i nikt nie odpowiedział na wiadomość."
		turkish  = "Ürün bir hafta sonra bozuldu ve satıcı mesajlarıma cevap vermedi, bu kadar kötü bir alışveriş yaşamadım."
		japanese = "とても使いやすいです。音も静かで、値段の割に良い商品だと思います。"
	)
	encode := func(name, text string) string {
		encoding, _ := htmlindex.Get(name)
		encoded, err := encoding.NewEncoder().String(text)
		if err != nil {
			t.Fatal(err)
		}
		return encoded
	}
	checkReads(t, []reads{
		{name: "Windows", file: "a.txt", content: encode("windows-1252", french), want: []string{"1||||" + french}, note: "read as windows-1252"},
		{name: "Shift JIS", file: "a.txt", content: encode("shift_jis", japanese), want: []string{"1||||" + japanese}, note: "read as shift_jis"},
		{name: "UTF-16", file: "a.csv", content: encode("utf-16le", "\ufefftext\n"+french), want: []string{"2||||" + french}},
		{name: "Mac", file: "a.txt", content: encode("macintosh", french), want: []string{"1||||" + french}, note: "read as macintosh"},
		{name: "Mac apostrophe", file: "a.txt", content: encode("macintosh", english), want: []string{"1||||" + english}, note: "read as macintosh"},
		{name: "Windows apostrophe", file: "a.txt", content: encode("windows-1252", english), want: []string{"1||||" + english}, note: "read as windows-1252"},
		{name: "Polish", file: "a.txt", content: encode("windows-1250", polish), want: []string{"1||||" + polish}, note: "read as windows-1250"},
		{name: "Turkish", file: "a.txt", content: encode("windows-1254", turkish), want: []string{"1||||" + turkish}, note: "read as windows-1254"},
		{name: "Mac, named", file: "a.txt", content: encode("macintosh", french), opts: Options{Encoding: "macintosh"}, want: []string{"1||||" + french}},
		{name: "one damaged byte", file: "a.txt", content: japanese + japanese + "\xff", want: []string{"1||||" + japanese + japanese + "\ufffd"}, note: "1 damaged byte (first on line 1)"},
		{name: "two encodings", file: "a.txt", content: french + "\n" + encode("windows-1252", french), err: "line 2 is not UTF-8"},
		{name: "unknown name", file: "a.txt", content: french, opts: Options{Encoding: "runes"}, err: "is not known"},
	})
}
