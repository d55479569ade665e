// Package value reads the ratings and dates in cells, as programs and people write them.
package value

import (
	"strconv"
	"strings"

	"golang.org/x/text/width"
)

// IsMissing knows the ways in which programs and people write "no value".
func IsMissing(cell string) bool {
	switch cell {
	case "", "-", "--", "–", "—", "?", "NA", "N/A", "n/a", "na", "#N/A", "NaN", "nan", "NaT", "null", "NULL", "Null", "None", "none", `\N`, "<NA>":
		return true
	}
	return false
}

// ParseNumber reads a cell that is a number and nothing else.
func ParseNumber(s string) (float64, bool) {
	number, rest, ok := cutNumber(narrowDigits(s))
	return number, ok && rest == ""
}

// cutNumber reads a leading number, with a point or a comma before its fraction.
func cutNumber(s string) (number float64, rest string, ok bool) {
	start := 0
	if s != "" && (s[0] == '-' || s[0] == '+') {
		start = 1
	}
	end := start + countDigits(s[start:])
	if start == 0 && 0 < end && end < 16 && (end == len(s) || strings.IndexByte(".,eE", s[end]) < 0) {
		return float64(wholeNumber(s[:end])), s[end:], true
	}
	if end+1 < len(s) && (s[end] == '.' || s[end] == ',') && isDigit(s[end+1]) {
		end += 1 + countDigits(s[end+1:])
	}
	if end == start {
		return 0, s, false
	}
	end += exponentLength(s[end:], strings.Contains(s[:end], "."))
	number, err := strconv.ParseFloat(strings.Replace(s[:end], ",", ".", 1), 64)
	return number, s[end:], err == nil
}

// exponentLength is that of a leading E+09 or, after a fraction, Java's E9. Without either, 12e4 is an id.
func exponentLength(s string, afterFraction bool) int {
	if len(s) < 2 || s[0]|0x20 != 'e' {
		return 0
	}
	sign := 0
	if s[1] == '+' || s[1] == '-' {
		sign = 1
	}
	if digits := countDigits(s[1+sign:]); digits > 0 && (sign > 0 || afterFraction) {
		return 1 + sign + digits
	}
	return 0
}

// narrowDigits turns the full-width digits of East Asian keyboards into ASCII.
func narrowDigits(s string) string {
	if strings.HasPrefix(s, "\xef\xbc") {
		return width.Fold.String(s)
	}
	return s
}

// wholeNumber reads a few digits. Every number and date of a file passes through here.
func wholeNumber(digits string) (number int64) {
	for i := range len(digits) {
		number = 10*number + int64(digits[i]-'0')
	}
	return number
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func countDigits(s string) (n int) {
	for n < len(s) && isDigit(s[n]) {
		n++
	}
	return n
}
