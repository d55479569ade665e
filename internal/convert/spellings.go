package convert

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/chorus/chorus/internal/groupname"
)

// Spellings tells the user of group names that are nearly alike: those that a
// run will join, and the ids that it will not.
type Spellings map[string]struct{}

// Past these bounds no note is given, so that it never depends on row order.
const mostSpellings, longestSpelling = 1 << 14, 256

func (s Spellings) add(name string) {
	if s != nil && len(s) <= mostSpellings && len(name) <= longestSpelling {
		s[name] = struct{}{}
	}
}

// Notes returns a line on the names joined and one on the ids kept apart, where there are any.
func (s Spellings) Notes() []string {
	if len(s) > mostSpellings {
		return nil
	}
	first := map[string]string{}
	var joined, apart []string
	for _, name := range slices.Sorted(maps.Keys(s)) {
		folded := groupname.Fold(name)
		switch like, found := first[folded]; {
		case !found:
			first[folded] = name
		case groupname.Key(like) == groupname.Key(name):
			joined = append(joined, fmt.Sprintf("%q and %q", like, name))
		default:
			apart = append(apart, fmt.Sprintf("%q and %q", like, name))
		}
	}
	return slices.Concat(
		notePairs("names that differ only in case or spacing are counted as one", joined),
		notePairs("ids that differ only in case are counted apart; spell them alike to join them", apart))
}

func notePairs(what string, pairs []string) []string {
	const shown = 3
	if len(pairs) == 0 {
		return nil
	}
	if len(pairs) > shown {
		pairs = append(pairs[:shown], fmt.Sprintf("%d more", len(pairs)-shown))
	}
	return []string{what + ": " + strings.Join(pairs, "; ")}
}
