package text

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func analyze(t testing.TB, texts ...string) *Corpus {
	t.Helper()
	corpus, err := NewAnalyzer().Analyze(t.Context(), texts, 1)
	if err != nil {
		t.Fatal(err)
	}
	return corpus
}

func quotes(corpus *Corpus) (all []string) {
	for sentence := range corpus.Sentences {
		all = append(all, corpus.Quote(sentence))
	}
	return all
}

var sentenceCases = []struct{ text, want string }{
	{"Доставка в г. Москва была очень долгой. Купил в 2020 г. Работает хорошо.", "Доставка в г. Москва была очень долгой.|Купил в 2020 г.|Работает хорошо."},
	{"It works well.Battery lasts.", "It works well.|Battery lasts."},
	{"so tasty.i've been twice", "so tasty.|i've been twice"},
	{"Dr. Lee charged $3.50 for it. Fair.", "Dr. Lee charged $3.50 for it.|Fair."},
	{"fits well. the zip broke. sad", "fits well.|the zip broke.|sad"},
	{"Wow!!! Really?! Yes.", "Wow!!!|Really?!|Yes."},
	{"Love it 😍😍 Shipping was slow", "Love it 😍😍|Shipping was slow"},
	{"Love it! 👍🏽 came early :) Nice", "Love it! 👍🏽|came early :)|Nice"},
	{"I ❤️ this lamp", "I ❤️ this lamp"},
	{"Bright screen<br>Weak speaker<br /><br/>Fine <b>overall</b>", "Bright screen|Weak speaker|Fine overall"},
	{"My size<medium so it hung. Ouch > me", "My size<medium so it hung.|Ouch > me"},
	{"It&#39;s &quot;fine&quot; &amp; cheap. R&D; ok", `It's "fine" & cheap.|R&D; ok`},
	{"The kettle boils a full litre in under four\nminutes and the handle stays cool, which\nJo likes.", "The kettle boils a full litre in under four minutes and the handle stays cool, which Jo likes."},
	{"Good food\nSlow service\r\nwill return", "Good food|Slow service|will return"},
	{"Nice title\n\nand a body", "Nice title|and a body"},
	{"great food The staff were rude", "great food|The staff were rude"},
	{"We stayed at The Plaza with an iPad and YouTube.", "We stayed at The Plaza with an iPad and YouTube."},
	{"all that i needEspecially the case", "all that i need|Especially the case"},
	{"Ordered on amazon.com at 9 a.m. on Monday. See https://x.example/a.B?c now.", "Ordered on amazon.com at 9 a.m. on Monday.|See https://x.example/a.B?c now."},
	{"Write to jo.lee@shop.example today. Bye", "Write to jo.lee@shop.example today.|Bye"},
	{"We left at 9 p.m. The bar was shut.", "We left at 9 p.m.|The bar was shut."},
	{"It holds 12 oz. of tea, cups etc. Nice.", "It holds 12 oz. of tea, cups etc.|Nice."},
	{"i took an m. it fits", "i took an m.|it fits"},
	{"Good... but loud... Returned it.", "Good... but loud...|Returned it."},
	{`She said "never again." We left (at last!) at ten.`, `She said "never again."|We left (at last!) at ten.`},
	{"1. Cheap\n2) Light\n- Loud", "Cheap|Light|Loud"},
	{"Bad: Nothing. Good: The pool", "The pool"},
	{"Pros: light Cons: loud", "light|loud"},
	{"#Person1#: Hi. How are you?\n#Person2#: Fine. You?", "#Person1#: Hi. How are you?|#Person2#: Fine. You?"},
	{"味道很好。送餐太慢了！下次再说", "味道很好。|送餐太慢了！|下次再说"},
	{"バッテリーが長持ちします。画面は暗い。", "バッテリーが長持ちします。|画面は暗い。"},
	{"Shuts well.Read more", "Shuts well."},
	{"Clean room. The bed was...MoreThanks for coming!", "Clean room.|The bed was..."},
	{"Noisy for sureDear Sam, We are sad. Thank you for your honest feedback. Regards", "Noisy for sure"},
	{"It crashes. Dear team, please fix your app. Thank you for your help.", "It crashes.|Dear team, please fix your app."},
	{" ... !!! ", ""},
	{"Mail jo.lee%40shop.com or ０３．５５５５．０１３４ now", "Mail jo.lee%40shop.com or ０３．５５５５．０１３４ now"},
	{"Three faults: 1. The lid leaks. 2. The cord is short. 3. It is loud.", "Three faults: 1. The lid leaks.|The cord is short.|It is loud."},
	{"faults are 1. leaky lid 2. short cord 3. noise", "faults are 1. leaky lid|short cord|noise"},
	{"I give it 1. The lid leaks. My son is 2. He cried.", "I give it 1.|The lid leaks.|My son is 2.|He cried."},
	{"It took approx. 20 min. to arrive -- far too long. The rice was cold.", "It took approx. 20 min. to arrive -- far too long.|The rice was cold."},
	{"Room no. 12 on the 3rd fl. was noisy. We left at 6 a.m. Breakfast was closed.", "Room no. 12 on the 3rd fl. was noisy.|We left at 6 a.m.|Breakfast was closed."},
	{"We came at 6 p.m. Monday and left.", "We came at 6 p.m. Monday and left."},
	{"Zimmer im 3. Stock, inkl. Frühstück, z. B. Eier usw. Das war gut.", "Zimmer im 3. Stock, inkl. Frühstück, z. B. Eier usw.|Das war gut."},
	{"Wir kamen am 12. Mai an. Note 1. Gerne wieder.", "Wir kamen am 12. Mai an.|Note 1.|Gerne wieder."},
	{"La Sra. Gómez tardó aprox. 20 min. en llegar, p. ej. ayer. Muy mal.", "La Sra. Gómez tardó aprox. 20 min. en llegar, p. ej. ayer.|Muy mal."},
	{"M. Durand a attendu env. 2 heures, cf. mon message. Très lent.", "M. Durand a attendu env. 2 heures, cf. mon message.|Très lent."},
	{"Il dott. Rossi e la sig.ra Bianchi sono gentili ecc. ma lenti. Peccato.", "Il dott. Rossi e la sig.ra Bianchi sono gentili ecc. ma lenti.|Peccato."},
	{"Fica na Av. Paulista, apto. 12. Muito bom.", "Fica na Av. Paulista, apto. 12.|Muito bom."},
	{"Dhr. Jansen gaf bijv. koffie, o.a. gratis. Heel fijn.", "Dhr. Jansen gaf bijv. koffie, o.a. gratis.|Heel fijn."},
	{"Стоит 5 тыс. руб. на ул. Ленина, т. е. дорого и т.д. Не советую.", "Стоит 5 тыс. руб. на ул. Ленина, т. е. дорого и т.д.|Не советую."},
	{"Odamız 3. katta, havlu vb. eşyalar yoktu. Çok kötü.", "Odamız 3. katta, havlu vb. eşyalar yoktu.|Çok kötü."},
	{"Czekałem ok. 2 godz. na np. ręczniki. Nie polecam.", "Czekałem ok. 2 godz. na np. ręczniki.|Nie polecam."},
	{"It was ok. 2 of us got sick. my ex. he left", "It was ok.|2 of us got sick.|my ex.|he left"},
}

func TestSentences(t *testing.T) {
	for _, c := range sentenceCases {
		if got := strings.Join(quotes(analyze(t, c.text)), "|"); got != c.want {
			t.Errorf("%q\n got %q\nwant %q", c.text, got, c.want)
		}
	}
}

func TestTokens(t *testing.T) {
	for text, want := range map[string]string{
		"I don’t like it, can't lie!":         "i do not like it , can not lie !",
		"didnt work; won&#39;t buy":           "did not work ; will not buy",
		"The Kindle's USB-C - it's $3.50 :-)": "the kindle usb c - it is 3.50 :)",
		"L’appareil est DÉSOLANT 👍🏽":          "l appareil est désolant 👍",
		"Cafe\u0301 ｗｉｆｉ\u00a0ﬁne":            "café wifi fine",
		"送餐很快":                                "送餐 餐很 很快",
	} {
		corpus := analyze(t, text)
		var got []string
		for _, word := range corpus.Tokens {
			got = append(got, corpus.Words[word].Text)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestFlagsOfLastSentence(t *testing.T) {
	for text, want := range map[string]Flags{
		"Fine. The lobby was... More":       Truncated,
		"Fine... More importantly, cheap.":  0,
		"Worst trip Iï¿½ï¿½ve had":          Garbled,
		"Itâ€™s fine":                       Garbled,
		"Très naïf, à côté":                 0,
		"Why so slow?":                      Question,
		"Good: pool. Bad: Lifts. And noise": UnderCons,
		strings.Repeat("The top fits me very well. ", 10) + "The zip is stuck and it c": Truncated,
	} {
		if sentences := analyze(t, text).Sentences; sentences[len(sentences)-1].Flags != want {
			t.Errorf("%q: flags %b, want %b", text, sentences[len(sentences)-1].Flags, want)
		}
	}
}

func TestRunOnIsCutAtPausesAndLosesNoWord(t *testing.T) {
	text := strings.TrimSpace(strings.Repeat("the app keeps freezing when i open the map on my phone in town at night and ", 40))
	got := quotes(analyze(t, text))
	if strings.Join(got, " ") != text || len(got) < 30 || !strings.HasPrefix(got[1], "and the app") {
		t.Errorf("got %d pieces: %q", len(got), got[:min(3, len(got))])
	}
}

func TestCorpusDoesNotDependOnWorkers(t *testing.T) {
	var texts []string
	for totalLength(texts) < 4*smallestShare {
		texts = append(texts, strings.Repeat(sentenceCases[len(texts)%len(sentenceCases)].text+"\n\n", 50))
	}
	shared, err := NewAnalyzer().Analyze(t.Context(), texts, 3)
	alone := analyze(t, texts...)
	if shared.Workers, shared.Analyzer = 1, alone.Analyzer; err != nil || !reflect.DeepEqual(shared, alone) {
		t.Errorf("three workers give another corpus (error %v)", err)
	}
}

func FuzzSentencesKeepTheirPlace(f *testing.F) {
	for _, c := range sentenceCases {
		f.Add(c.text, uint8(1))
		f.Add(strings.ReplaceAll(c.text, ".", ","), uint8(20))
	}
	for _, c := range asideCases {
		c = asideMarks.ReplaceAllString(c, "")
		f.Add(c, uint8(1))
		f.Add(c, uint8(3))
	}
	analyzer := NewAnalyzer()
	f.Fuzz(func(t *testing.T, text string, copies uint8) {
		checkPlaces(t, analyzer, strings.Repeat(text, int(copies%32)))
	})
}

func TestSplicedTextsKeepTheirPlace(t *testing.T) {
	var texts []string
	for _, c := range sentenceCases {
		texts = append(texts, c.text)
	}
	for _, c := range asideCases {
		texts = append(texts, asideMarks.ReplaceAllString(c, ""))
	}
	analyzer, random := NewAnalyzer(), rand.New(rand.NewPCG(1, 2))
	for range 30_000 {
		var spliced string
		for range 1 + random.IntN(4) {
			text := texts[random.IntN(len(texts))]
			cut := random.IntN(len(text))
			spliced += []string{text, text[:cut], text[cut:]}[random.IntN(3)] + []string{"", " ", "\n", ". ", "<b>", ", "}[random.IntN(6)]
		}
		checkPlaces(t, analyzer, spliced)
	}
}

func checkPlaces(t *testing.T, analyzer *Analyzer, text string) {
	defer func() {
		if t.Failed() {
			t.Logf("in %q", text)
		}
	}()
	corpus, err := analyzer.Analyze(t.Context(), []string{text}, 1)
	if err != nil || len(corpus.Documents[0].Text) != len(text) {
		t.Fatalf("offsets moved (error %v)", err)
	}
	var end, to int32
	for index, s := range corpus.Sentences {
		if s.Start < end || s.End <= s.Start || int(s.End) > len(text) || s.From != to || s.To <= s.From || corpus.Quote(index) == "" {
			t.Fatalf("sentence %d is %+v after byte %d and token %d", index, s, end, to)
		}
		end, to = s.End, s.To
	}
	for _, aside := range corpus.Asides {
		if aside.Start >= aside.End || int(aside.End) > len(text) ||
			slices.ContainsFunc(corpus.Sentences, func(s Sentence) bool { return s.Start < aside.End && aside.Start < s.End }) {
			t.Fatalf("the aside %+v is empty, or overlaps a sentence", aside)
		}
	}
	if int(to) != len(corpus.Tokens) {
		t.Fatalf("%d tokens stand in no sentence", len(corpus.Tokens)-int(to))
	}
}
