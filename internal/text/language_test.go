package text

import (
	"bufio"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"testing"
)

func TestLanguageIsChosenForEachDocument(t *testing.T) {
	for want, texts := range map[Language][]string{
		"en": {"Good", "👍", "gr8 app but it lagz", "gud app", "Gud", "Veri nyc", "ok", "tv ok", "Loved the paneer tikka biryani"},
		"es": {"No lo recomiendo para nada, la batería dura poco", "Muy bueno", "Llegó roto"},
		"de": {"Die Tasten sind zu klein und der Akku ist schwach", "Handy kam defekt an.", "Schnelle Lieferung"},
		"fr": {"Le son est très faible et je ne suis pas content", "Livraison rapide", "Très déçu", "Ce n’est pas terrible mais pas génial non plus.", "Pas de service"},
		"it": {"Non riceve alcun segnale e la batteria non dura", "Ottimo prodotto", "Pessima qualità"},
		"pt": {"Chegou quebrado", "Muito bom", "Não gostei"},
		"nl": {"De klantendienst is niet te bereiken", "Snelle levering", "Prima verblijf"},
		"tr": {"Harika", "Kargo çok yavaştı", "urun cok guzel"},
		"ru": {"Очень хороший телефон", "Отлично", "Не работает", "Bluetooth не работает"},
		"zh": {"味道很好", "iPhone 很好用", "這個品質很差"},
		"ja": {"画面がとても綺麗です", "対応最悪", "バッテリー"},
		"ko": {"좋아요", "iPhone 배터리가 빨리 닳아요", "3일만에 고장"},
		"uk": {"Дуже гарний телефон, дякую", "Додаток не працює"},
		"bg": {"Много съм доволен от този продукт"},
		"sr": {"Апликација не ради после ажурирања"},
		"be": {"Усё было вельмі добра, дзякуй за ўвагу"},
		"kk": {"Өте жақсы қосымша"},
		"ar": {"المنتج رائع والتوصيل سريع"},
		"fa": {"کیفیت این گوشی خیلی خوب است"},
		"ur": {"یہ فون بہت اچھا ہے"},
		"pl": {"Szybka dostawa, polecam"},
		"cs": {"Zboží přišlo rychle a v pořádku"},
		"id": {"Barang bagus, pengiriman cepat"},
		"vi": {"Sản phẩm rất tốt"},
		"sv": {"Snabb leverans och bra pris"},
		"ga": {"Bhí an bia go maith agus ní raibh sé daor"},
		"tl": {"Napakaganda ng produkto salamat po sa inyong lahat"},
		"":   {"খুব ভালো পণ্য", "Mae'r gwesty yn hyfryd iawn ac roedd y bwyd yn flasus dros ben, diolch yn fawr"},
	} {
		for _, text := range texts {
			if got := analyze(t, "An English neighbour.", text).Documents[1].Language; got != want {
				t.Errorf("%q: language %q, want %q", text, got, want)
			}
		}
	}
}

// sentencesByLanguage reads a file of the labelled data.
func sentencesByLanguage(t *testing.T, name string) map[Language][]string {
	file, err := os.Open("../../../shared/data/labels/" + name + ".jsonl.gz")
	if err != nil {
		t.Skip("the labelled data is absent:", err)
	}
	defer file.Close()
	plain, err := gzip.NewReader(file)
	if err != nil {
		t.Fatal(err)
	}
	texts := map[Language][]string{}
	for lines := bufio.NewScanner(plain); lines.Scan(); {
		var row struct{ Text, Lang string }
		if err := json.Unmarshal(lines.Bytes(), &row); err != nil {
			t.Fatal(err)
		}
		texts[Language(row.Lang)] = append(texts[Language(row.Lang)], row.Text)
	}
	return texts
}

func TestLanguagesAgreeWithLabels(t *testing.T) {
	const short = 4
	for _, name := range []string{"semeval16-multi.test", "mabsa.train"} {
		texts := sentencesByLanguage(t, name)
		for _, language := range slices.Sorted(maps.Keys(texts)) {
			var all, right, shortOnes, shortRight float64
			mistakes := map[Language]int{}
			for index, document := range analyze(t, texts[language]...).Documents {
				score := 1.0
				if document.Language != language {
					mistakes[document.Language]++
					score = 0
				}
				if all, right = all+1, right+score; CountWords(texts[language][index]) <= short {
					shortOnes, shortRight = shortOnes+1, shortRight+score
				}
			}
			maps.DeleteFunc(mistakes, func(_ Language, count int) bool { return float64(count) < all/300 })
			line := fmt.Sprintf("%s %s: %.1f%% of all, %.1f%% of %.0f short; taken for %v", name, language, 100*right/all, 100*shortRight/shortOnes, shortOnes, mistakes)
			if t.Log(line); right < 0.9*all && language != "da" { // Danish and Norwegian are spelled nearly alike
				t.Error("too few:", line)
			}
		}
	}
}
