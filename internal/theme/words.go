package theme

import (
	"strings"
	"sync"

	"github.com/chorus/chorus/internal/text"
)

// familyList has the words that name one theme in any field, a family a line.
// A hyphen joins the words of a phrase.
const familyList = `price cost overpriced pricey pricy expensive inexpensive fare
fees surcharge
staff employee worker personnel crew
waiter waitress waitstaff
atmosphere ambience ambiance vibe
screen display
flavor flavour
color colour
decor décor
bathroom restroom washroom
wifi wi-fi
ads advert advertisement advertising
photo picture pic
bug glitch buggy glitchy
crash
lag laggy
delivery delivered-late shipping courier
customer-service customer-care customer-support call-centre call-center helpdesk
cancellation cancel
delays
wait queue
update
dirt dirty filthy unclean unhygienic grimy
defects defective faulty broke broken stopped-working quit-working fell-apart
leaks leaky
noise noisy hum buzz
taste tasty tasteless bland
portions quantity
fabric material
size sizing
login log-in logins
refund
app application
mic microphone
ac a-c aircon air-conditioning air-conditioner
tv television
fridge refrigerator
smell odor odour scent`

type familyTable struct {
	// phrases is indexed by a family's number, and is nil at 0.
	phrases [][][]string
	numbers map[string]int
}

var families = sync.OnceValue(func() familyTable {
	table := familyTable{make([][][]string, 1), map[string]int{}}
	for line := range strings.Lines(familyList) {
		var family [][]string
		for phrase := range strings.FieldsSeq(line) {
			family = append(family, strings.Split(phrase, "-"))
			table.numbers[text.Stem(phrase, text.English)] = len(table.phrases)
		}
		table.phrases = append(table.phrases, family)
	}
	return table
})

// familyNumber returns the family of an English stem, or of a hyphenated phrase's, or 0.
func familyNumber(stem string) int { return families().numbers[stem] }

// isAttribute reports a noun that only says how good the noun before it is.
func isAttribute(word string) bool { return word == "life" || word == "quality" }

// junk lists the nouns that reviews use whatever they are about: fillers, the
// review and the purchase themselves, the writer's circle, and verdicts.
const junk = `thing stuff little time way lot bit kind sort type part piece couple pair bunch ton plenty number amount side end point
fact reason idea case matter problem issue complaint difference change choice option feature need use work job deal help
one ones two three other others half rest whole place spot area top bottom front back left right line level world life home house
product item device unit model version brand addition gift present purchase buy review reviewer star rating experience opinion thought word note thanks thank please pro con plus minus downside upside drawback
people person man woman guy lady girl boy folk everybody nobody anybody somebody customer user guest owner fan
family friend wife husband son daughter mom mother dad father parent sister brother grandson granddaughter grandkid grandchild niece nephew boyfriend girlfriend
day night week weekend month year hour minute second morning evening moment today yesterday christmas birthday holiday trip visit stay
love like favorite favourite best better good great bad worst nice fun joy pleasure surprise disappointment waste shame joke must wow ok okay yes despite
try look feel want wish hope start stop go going make take give put see say said tell told keep let find think know come
im lol omg idk pls plz btw tho unk anyway anymore super lots alot thru
cosa vez dos día días año años mes meses producto compra estrella problema madre padre persona personas
chose fois jour jours an ans mois produit achat problème mère père personne personnes
sache mal tag tage jahr jahre monat produkt kauf stern sterne problem mutter vater
volta giorno giorni anno anni mese mesi prodotto acquisto stelle persone mamma
coisa dia dias ano anos produto keer dag dagen jaar jaren maand maanden probleem
小时 分钟 下次 今天 可以 知道 感觉 东西 已经 居然 竟然 结果 以后 每次 一次 时候 谢谢 辛苦 好评 差评 特别 比较 喜欢 实在`

var junkWords = sync.OnceValue(func() map[string]bool {
	words := map[string]bool{}
	for word := range strings.FieldsSeq(junk) {
		words[word] = true
	}
	return words
})

// A role is what a word tells of the word beside it.
type role uint8

const (
	// An article comes before a noun.
	article role = 1 << iota
	// A demonstrative comes before the name of the thing under review.
	demonstrative
	// A copula follows what is being judged.
	copula
	// A verdict comes before what is being judged.
	verdict
	// An owner comes before what the writer has.
	owner
)

// grammars lists, for each language, its articles, demonstratives, copulas, verdicts and owners.
const grammars = `en: the a an my our their its your no any | this these | is are was were | good great excellent amazing awesome nice best better perfect wonderful fantastic beautiful friendly delicious fresh decent fast clean comfortable free bad poor terrible horrible awful worst slow rude dirty cheap small many | my your
es: el la los las un una del al mi su | este esta estos estas | es son era | buen buena mal mala
fr: le la les l un une du des mon ma au | ce cet cette ces | est sont était | bon bonne mauvais mauvaise
de: der die das den dem ein eine einen einem kein keine mein meine | dieses dieser diese diesem | ist sind war | gute guter gutes schlechte schlechter
it: il lo la i gli le l un una del della dei al alla | questo questa | è sono era | ottimo ottima buon buona pessimo pessima
pt: o a os as um uma do da meu minha | este esta esse essa | é são era | bom boa ótimo péssimo
nl: de het een mijn hun geen | deze dit | is zijn was | goede slechte`

type spelling struct {
	word     string
	language text.Language
}

var roles = sync.OnceValue(func() map[spelling]role {
	roles := map[spelling]role{}
	for line := range strings.Lines(grammars) {
		language, lists, _ := strings.Cut(line, ":")
		for index, list := range strings.Split(lists, "|") {
			for word := range strings.FieldsSeq(list) {
				roles[spelling{word, text.Language(language)}] |= article << index
			}
		}
	}
	return roles
})

func hasGrammar(language text.Language) bool { return strings.Contains(grammars, string(language)+":") }

func roleOf(word *text.Word) role {
	if word.Language == "zh" || word.Language == "ja" {
		// The pair after a noun ends in an adverb of degree, or a particle.
		if len(word.Text) == 6 && strings.ContainsAny(word.Text[3:], "很太挺也还非特超真不がはも") {
			return copula
		}
		return 0
	}
	return roles()[spelling{word.Text, word.Language}]
}
