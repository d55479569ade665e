package column

import (
	"slices"
	"strings"
)

// A Selection says which rows a run's filters kept: so many Rows Of all.
type Selection struct {
	Where []string `json:"where,omitempty"`
	Since string   `json:"since,omitempty"`
	Until string   `json:"until,omitempty"`
	Rows  int      `json:"rows"`
	Of    int      `json:"of"`
}

// Conditions names the filters in a list.
func (s *Selection) Conditions() string {
	all := slices.Clone(s.Where)
	if s.Since != "" {
		all = append(all, "dates from "+s.Since)
	}
	if s.Until != "" {
		all = append(all, "dates until "+s.Until)
	}
	return strings.Join(all, ", ")
}
