// Package typeset writes users' text so that it stays text in a terminal, in Markdown and in a spreadsheet, and words numbers.
package typeset

import (
	"fmt"
	"math"
	"strconv"

	"github.com/chorus/chorus/internal/printable"
)

// Cell is one line that no spreadsheet runs as a formula.
func Cell(text string) string { return printable.Cell(printable.Line(text)) }

// Decimal writes a number in full, or nothing for nil.
func Decimal(x *float64) string {
	if x == nil {
		return ""
	}
	return strconv.FormatFloat(*x, 'f', -1, 64)
}

// UnlessZero writes nothing for 0.
func UnlessZero(n int) string {
	if n == 0 {
		return ""
	}
	return strconv.Itoa(n)
}

// Thousands groups digits with commas.
func Thousands(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", Thousands(n/1000), n%1000)
}

// Count gives a number and its noun.
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Thousands(n) + " " + noun
}

// Fixed rounds halves away from zero, and never writes -0.
func Fixed(x float64, digits int) string {
	unit := math.Pow10(digits)
	return strconv.FormatFloat(math.Round(x*unit)/unit+0, 'f', digits, 64)
}

// TwoPlaces writes nothing for nil.
func TwoPlaces(x *float64) string {
	if x == nil {
		return ""
	}
	return strconv.FormatFloat(*x, 'f', 2, 64)
}
