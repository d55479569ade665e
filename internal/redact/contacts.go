package redact

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/chorus/chorus/internal/lang"
)

func lazyPattern(expression func() string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression()) })
}

func fixedPattern(expression string) func() *regexp.Regexp {
	return lazyPattern(func() string { return expression })
}

// phrasesOf returns the phrases of a list in all languages, in plain form and the longest first.
func phrasesOf(list string) func() []string {
	return sync.OnceValue(func() (phrases []string) {
		for _, phrase := range lang.All(lang.List{Subject: "contacts", Name: list}.Phrases) {
			phrases = append(phrases, plainOf(phrase).text)
		}
		slices.SortFunc(phrases, func(a, b string) int { return len(b) - len(a) })
		return phrases
	})
}

var accountWords, linkWords = phrasesOf("accounts"), phrasesOf("links")

func anyOf(phrases []string) string {
	return "(?:" + strings.ReplaceAll(regexp.QuoteMeta(strings.Join(phrases, "\n")), "\n", "|") + ")"
}

const (
	mailbox = `[\pL\pN._%+-]+`
	label   = `[\pL\pN-]+`
	dot     = `(?:\.| ?[(\[{]dot[)\]}] ?| dot )`
	// providers tell "jo at gmail.com" from "bought at amazon.com".
	providers = `(?:gmail|googlemail|yahoo|hotmail|outlook|icloud|aol|gmx|proton|protonmail|yandex)`
)

var (
	email          = fixedPattern(mailbox + `@` + label + `(?:\.` + label + `)*\.\pL{2,}`)
	disguisedEmail = fixedPattern(mailbox + `(?:(?: ?[(\[{]at[)\]}] ?|@)` + label + `(?:` + dot + label + `)*` + dot + `\pL{2,}` +
		`|(?: at | ?@ ?)(?:` + providers + `(?: ?` + dot + ` ?\pL{2,3}\b)+|` + label + `(?: dot \pL{2,3}\b)+)` +
		`|@` + providers + `\b| @ ` + label + `\.(?:com|net|org)\b)`)
)

// mayHoldContact rules out most sentences at a glance: they have few digits, no
// escape, and nothing that stands for an address's @ or dot.
func mayHoldContact(text string) bool {
	digits := 0
	for at, r := range text {
		switch {
		case r|0x20 >= 'a' && r|0x20 <= 'z':
		case r >= '0' && r <= '9':
			digits++
		case r == ' ':
			if at+5 <= len(text) && text[at+1]|0x20 == 'd' && text[at+4] == ' ' && strings.EqualFold(text[at+1:at+4], "dot") {
				return true
			}
		case r == '.':
			if at+1 < len(text) && text[at+1] > '9' {
				return true
			}
		case r < utf8.RuneSelf:
			if strings.ContainsRune(`@%&\=([{`, r) {
				return true
			}
		default:
			plain := plainRune(r)
			if digits += countDigits(string(plain)); plain == '@' {
				return true
			}
		}
	}
	return digits >= fewestDigits
}

func (f *finder) findEmails() {
	text := f.plain.text
	if strings.Contains(text, "@") {
		f.hideAll(email(), "[e-mail]")
	}
	if strings.Contains(text, "@") || strings.Contains(text, " dot ") || strings.Contains(text, "at)") || strings.Contains(text, "at]") ||
		strings.Contains(text, "at}") || strings.Contains(text, " at ") && hasGluedDot(text) {
		f.hideAll(disguisedEmail(), "[e-mail]")
	}
}

func hasGluedDot(text string) bool {
	_, after, _ := strings.Cut(text, " at ")
	return strings.Contains(strings.TrimRight(after, "."), ".")
}

const (
	// A card is known by its last four digits.
	fewestDigits, fewestPhoneDigits = 4, 7
	// Fewer digits than this are a phone number only if they are written like one.
	surePhoneDigits = 9
)

var (
	iban = fixedPattern(`\b[a-z]{2}\d\d(?:[ -]?[a-z]{4})?(?:[ -]?[a-z]?\d[a-z\d]{0,3}){3,}\b`)
	// namedAccount has the number in its group: "account no. AB-123456", "card ending in 1234".
	namedAccount = lazyPattern(func() string {
		return anyOf(accountWords()) + `(?:[ .:#=°-]*` + anyOf(linkWords()) + `){0,4}[ .:#=°-]*((?:[a-z]{1,4}[/-]?)?[*x•]*\d(?:[ /-]?[a-z]?\d){3,}[a-z]?)`
	})
	starredCard = fixedPattern(`(?:[*•]{4}|\bxxxx)[*x• -]*\d{4}\b`)
	// digitRun is digits with what people put between the parts of a number.
	digitRun = fixedPattern(`\(?\+? ?\(?\d(?:\)? {0,3}[./_-]? {0,3}\(?\d)+`)
	// notPhone is dates, spans of years, millions, scores and versions.
	notPhone = fixedPattern(`\b(?:(?:19|20)\d\d[./-]\d\d?[./-]\d\d?|\d\d?[./-]\d\d?[./-](?:19|20)\d\d|\d\d?/\d\d?/\d\d)(?:$|[^\d./-])` +
		`|^(?:(?:19|20)\d\d[^\d]{0,3})+$|^\d{1,3}(?:[. ]\d{3})?(?:[. ]000){2,}$|^(?:\d\d?/(?:5|10) ?)+$|^\d(?:\.\d{1,3}){2,}$`)
	localPhone = fixedPattern(`^(?:[+(0].*|\d{3,4}[ -]\d{4}|\d\d(?:[ .]\d\d){3}|\d{3}-\d\d-\d\d|[2-9]\d{7})$`)
)

func (f *finder) findNumbers() {
	text := f.plain.text
	digits := countDigits(text)
	if digits < fewestDigits {
		return
	}
	if digits >= surePhoneDigits {
		for _, span := range iban().FindAllStringIndex(text, -1) {
			if countDigits(text[span[0]:span[1]]) > surePhoneDigits {
				f.hide(span[0], span[1], "[account]")
			}
		}
	}
	f.findNamedAccounts()
	if strings.ContainsAny(text, "*•") || strings.Contains(text, "xxxx") {
		f.hideAll(starredCard(), "[card]")
	}
	if digits >= fewestPhoneDigits {
		f.findPhones()
	}
}

func (f *finder) findNamedAccounts() {
	text, from := f.plain.text, len(f.plain.text)
	for _, word := range accountWords() { // far quicker than the pattern
		if at := strings.Index(text, word); at >= 0 {
			from = min(from, at)
		}
	}
	if text = text[from:]; countDigits(text) < fewestDigits {
		return
	}
	for _, span := range namedAccount().FindAllStringSubmatchIndex(text, -1) {
		// A year is no account, unless a card ends in it.
		if number := text[span[2]:span[3]]; !notPhone().MatchString(number) || len(number) == fewestDigits && strings.Contains(text[span[0]:span[2]], "end") {
			f.hide(from+span[2], from+span[3], accountOrCard(number))
		}
	}
}

func (f *finder) findPhones() {
	text := f.plain.text
	for _, span := range digitRun().FindAllStringIndex(text, -1) {
		start, end := span[0], span[1]
		for text[start] == ' ' || text[start] == '(' && !strings.Contains(text[start:end], ")") {
			start++
		}
		before, _ := utf8.DecodeLastRuneInString(text[:start])
		run := text[start:end]
		switch digits := countDigits(notPhone().ReplaceAllLiteralString(run, "")); {
		case unicode.Is(unicode.Sc, before):
		case isCard(run):
			f.hide(start, end, "[card]")
		case digits >= surePhoneDigits || digits >= fewestPhoneDigits && localPhone().MatchString(run):
			f.hide(start, end, "[phone]")
		}
	}
}

func accountOrCard(number string) string {
	if isCard(number) {
		return "[card]"
	}
	return "[account]"
}

// isCard reports a number that is too long for a phone's, or that has a card's length and check digit (Luhn).
func isCard(number string) bool {
	const shortest, longestPhone, longest = 13, 15, 19
	sum, digits := 0, 0
	for _, b := range slices.Backward([]byte(number)) {
		if digit := int(b - '0'); digit < 10 {
			digit <<= digits % 2
			sum, digits = sum+digit/10+digit%10, digits+1
		}
	}
	return digits <= longest && number[0] != '+' && !notPhone().MatchString(number) && (digits > longestPhone || digits >= shortest && sum%10 == 0)
}

func countDigits(text string) (n int) {
	for i := range len(text) {
		if '0' <= text[i] && text[i] <= '9' {
			n++
		}
	}
	return n
}
