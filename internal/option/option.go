// Package option lets each package check the options that it understands.
package option

import (
	"fmt"
	"slices"
	"strings"
)

// A Checker keeps the first problem found. Option is its name in JSON, and is empty while there is none.
type Checker struct{ Option, Problem string }

// Require notes a problem with an option, unless a condition holds.
func (c *Checker) Require(holds bool, option, problem string, args ...any) {
	if !holds && c.Option == "" {
		*c = Checker{option, fmt.Sprintf(problem, args...)}
	}
}

// OneOf lets an option be one of some choices, or empty for its default.
func (c *Checker) OneOf(option, value string, choices ...string) {
	if value != "" && !slices.Contains(choices, value) {
		c.Require(false, option, "must be one of %s, not %q", strings.Join(choices, ", "), value)
	}
}

// UpTo lets an option be left out, or lie from 0 to most.
func UpTo[T int | float64](c *Checker, option string, value *T, most T) {
	c.Require(value == nil || 0 <= *value && *value <= most, option, "must be between 0 and %v", most)
}
