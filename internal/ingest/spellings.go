package ingest

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// spellings finds group names that differ only in case or spacing. They are not
// merged, since a job shared among processes could not agree on a spelling.
type spellings struct{ names map[string]struct{} }

// Past these bounds no note is given, so that it never depends on row order.
const mostSpellings, longestSpelling = 1 << 14, 256

func (s *spellings) add(name string) {
	if s != nil && len(s.names) <= mostSpellings && len(name) <= longestSpelling {
		s.names[name] = struct{}{}
	}
}

func (s *spellings) note() []string {
	if s == nil || len(s.names) > mostSpellings {
		return nil
	}
	first := map[string]string{}
	var pairs []string
	for _, name := range slices.Sorted(maps.Keys(s.names)) {
		words := strings.Fields(strings.ToLower(name))
		if len(words) == 1 && strings.ContainsAny(name, "0123456789") {
			continue // In an id, case can matter.
		}
		if folded := strings.Join(words, " "); first[folded] == "" {
			first[folded] = name
		} else {
			pairs = append(pairs, fmt.Sprintf("%q and %q", first[folded], name))
		}
	}
	const shown = 3
	if len(pairs) > shown {
		pairs = append(pairs[:shown], fmt.Sprintf("%d more", len(pairs)-shown))
	}
	if pairs == nil {
		return nil
	}
	return []string{"names that differ only in case or spacing are counted apart; spell them alike to join them: " + strings.Join(pairs, "; ")}
}
