package value

import (
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/chorus/chorus/internal/lang"
)

// The orders in which the numbers of 01/02/03 can be read.
const (
	DayFirst = iota
	MonthFirst
	YearFirst
)

// DateOrders names the orders.
var DateOrders = [...]string{DayFirst: "dmy", MonthFirst: "mdy", YearFirst: "ymd"}

// A Date is a date in each order, or the zero time where it is none.
type Date struct {
	In [len(DateOrders)]time.Time
	// Bare is true for a number, such as Unix time, which only its column's
	// name shows to be a date.
	Bare bool
	// Separator follows the first number of a date whose order is open.
	Separator byte
}

// Valid reports whether any order reads the date.
func (r Date) Valid() bool {
	return !r.In[DayFirst].IsZero() || !r.In[MonthFirst].IsZero() || !r.In[YearFirst].IsZero()
}

func inAnyOrder(t time.Time) Date { return Date{In: [...]time.Time{t, t, t}} }

// ParseDate reads a date as programs, spreadsheets and shops write it. A time
// with no offset is taken as UTC.
func ParseDate(s string) Date {
	if len(s) < 4 || len(s) > 100 || !hasDigit(s) {
		return Date{}
	}
	if number, ok := ParseNumber(s); ok {
		r := inAnyOrder(numericDate(number))
		r.Bare = true
		return r
	}
	var parts dateParts
	if !parts.scan(narrowDigits(s)) {
		return Date{}
	}
	return parts.read()
}

// hasDigit spares most prose a closer look. 0xef starts a full-width digit.
func hasDigit(s string) bool {
	for i := range len(s) {
		if isDigit(s[i]) || s[i] == 0xef {
			return true
		}
	}
	return false
}

// numericDate reads a year, a spreadsheet's day number, 20240301, or Unix time
// in seconds or a fraction of them. For the years of reviews these do not overlap.
func numericDate(number float64) time.Time {
	whole := int(min(max(number, 0), 1e9))
	switch {
	case 1990 <= number && number < 2100 && number == float64(whole):
		return civil(whole, 1, 1)
	case 30000 <= number && number < 70000:
		return spreadsheetDate(number)
	case 1900_00_00 <= number && number < 2100_00_00:
		return civil(whole/10000, whole/100%100, whole%100)
	}
	for _, perSecond := range []float64{1, 1e3, 1e6, 1e9} {
		if seconds := number / perSecond; 3e8 <= seconds && seconds < 4e9 {
			return time.Unix(int64(seconds), 0).UTC()
		}
	}
	return time.Time{}
}

func spreadsheetDate(days float64) time.Time {
	const daysTo1970, secondsPerDay = 25569, 24 * 60 * 60
	return time.Unix(int64((days-daysTo1970)*secondsPerDay+0.5), 0).UTC()
}

// civil returns the day, or the zero time if the calendar has none such.
func civil(year, month, day int) time.Time {
	t := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
	if year < 1900 || year > 2200 || month < 1 || month > 12 || t.Day() != day {
		return time.Time{}
	}
	return t
}

// dateParts are the numbers, month name and time of day in a date.
type dateParts struct {
	numbers, widths [3]int
	count           int
	month           int
	separator       byte
	clock           time.Duration
}

func (p *dateParts) scan(s string) bool {
	// The words of "Reviewed in France on" before the date, and those of a time zone after it, may be any.
	opened, timed := false, false
	for s != "" {
		if width := countDigits(s); width > 0 {
			if strings.HasPrefix(s[width:], ":") {
				var ok bool
				if p.clock, s, ok = cutClock(s); !ok {
					return false
				}
				timed = p.count == 3 || p.count == 2 && p.month > 0
				continue
			}
			if p.count == len(p.numbers) || width > 4 {
				return false
			}
			p.numbers[p.count] = int(wholeNumber(s[:width]))
			p.widths[p.count], s = width, s[width:]
			if p.count++; p.count == 1 && s != "" {
				p.separator = s[0]
			}
			continue
		}
		if s[0] == ' ' && p.count == 3 && !timed && strings.HasPrefix(s[1+countDigits(s[1:]):], ".") {
			s = strings.Replace(s, ".", ":", 2) // as Italians and Finns write a time
		}
		if s[0] == '-' || s[0] == '/' || s[0] == ' ' || s[0] == '.' {
			s = s[1:]
			continue
		}
		word := leadingLetters(s)
		if word == "" {
			r, size := utf8.DecodeRuneInString(s)
			if !unicode.IsSpace(r) && !strings.ContainsRune(",'()", r) && !timed && (!opened || p.count > 0) {
				return false
			}
			s = s[size:]
			continue
		}
		switch meaning, known := dateWord(word); {
		case timed:
		case meaning == opener:
			opened = true
		case meaning > 0:
			p.month = meaning
		case !known && (!opened || p.count > 0):
			return false
		}
		s = s[len(word):]
	}
	return true
}

func leadingLetters(s string) string {
	const longest = 16
	for i, r := range s {
		if !unicode.IsLetter(r) || i > longest {
			return s[:i]
		}
	}
	return s
}

func (p *dateParts) read() Date {
	a, b, c := p.numbers[0], p.numbers[1], p.numbers[2]
	var r Date
	switch yearLeads := p.widths[0] == 4; {
	case p.month > 0 && p.count == 1 && yearLeads:
		r = inAnyOrder(civil(a, p.month, 1))
	case p.month > 0 && p.count == 2 && yearLeads:
		r = inAnyOrder(civil(a, p.month, b))
	case p.month > 0 && p.count == 2:
		r = inAnyOrder(civil(fullYear(b, p.widths[1]), p.month, a))
	case p.month > 0:
	case p.count >= 2 && yearLeads:
		if p.count == 2 {
			c = 1
		}
		r = inAnyOrder(civil(a, b, c))
	case p.count == 2 && p.widths[1] == 4:
		r = inAnyOrder(civil(b, a, 1))
	case p.count == 3:
		year := fullYear(c, p.widths[2])
		r.In[DayFirst], r.In[MonthFirst] = civil(year, b, a), civil(year, a, b)
		if p.widths == [3]int{2, 2, 2} {
			r.In[YearFirst] = civil(fullYear(a, 2), b, c)
		}
		r.Separator = p.separator
	}
	for i, day := range r.In {
		if p.clock != 0 && !day.IsZero() {
			r.In[i] = day.Add(p.clock)
		}
	}
	return r
}

// fullYear widens two digits as the time package does.
func fullYear(year, width int) int {
	switch {
	case width != 2:
		return year
	case year >= 69:
		return 1900 + year
	}
	return 2000 + year
}

// cutClock reads "17:30", "5:30:00.000 PM" or "17:30:00 +02:00" as the time since midnight, UTC.
func cutClock(s string) (clock time.Duration, rest string, ok bool) {
	for _, unit := range []time.Duration{time.Hour, time.Minute, time.Second} {
		width := countDigits(s)
		number, err := strconv.Atoi(s[:width])
		if err != nil || number > 60 || unit == time.Hour && number > 24 {
			return 0, "", false
		}
		clock += time.Duration(number) * unit
		if s, ok = strings.CutPrefix(s[width:], ":"); !ok {
			break
		}
	}
	if s == "" || s == "Z" {
		return clock, "", true
	}
	if s[0] == '.' || s[0] == ',' {
		s = s[1+countDigits(s[1:]):]
	}
	s = strings.TrimSpace(s)
	for i, half := range []string{"am", "pm", "a.m.", "p.m."} {
		if len(s) >= len(half) && strings.EqualFold(s[:len(half)], half) {
			clock = clock%(12*time.Hour) + time.Duration(i%2)*12*time.Hour
			s = strings.TrimSpace(s[len(half):])
		}
	}
	// A zone's letters are passed over: they do not name one offset.
	if zone := leadingLetters(s); len(zone) <= 4 && zone == strings.ToUpper(zone) {
		s = s[len(zone):]
	}
	if len(s) > 1 && (s[0] == '+' || s[0] == '-') && isDigit(s[1]) {
		end := len(s) - len(strings.TrimLeft(s[1:], "0123456789:"))
		offset, err := strconv.Atoi(strings.Replace(s[:end], ":", "", 1))
		if end <= len("+02") {
			offset *= 100
		}
		if err != nil || offset < -1400 || offset > 1400 {
			return 0, "", false
		}
		clock -= time.Duration(offset/100)*time.Hour + time.Duration(offset%100)*time.Minute
		s, _, _ = strings.Cut(s[end:], "(")
		s = strings.TrimSuffix(s, " UTC")
	}
	return clock, s, true
}

// opener is the meaning of a word that opens a phrase which ends in a date.
const opener = -1

// dateWord returns a word's month, opener, or 0 for another word that dates contain.
func dateWord(word string) (month int, known bool) {
	if word == "T" {
		return 0, true
	}
	var buffer [32]byte
	lower := buffer[:0]
	for _, r := range word {
		lower = utf8.AppendRune(lower, unicode.ToLower(r))
	}
	month, known = dateWords()[string(lower)]
	return month, known
}

var dateWords = sync.OnceValue(func() map[string]int {
	words := map[string]int{}
	for _, language := range lang.Codes() {
		for meaning, list := range []string{"openers", "within"} {
			for word := range (lang.List{Subject: "dates", Name: list}).Words(language) {
				words[word] = min(words[word], opener+meaning)
			}
		}
		for month, line := range slices.Collect(lang.List{Subject: "dates", Name: "months"}.Lines(language)) {
			for word := range strings.FieldsSeq(line) {
				words[word] = month + 1
			}
		}
	}
	return words
})
