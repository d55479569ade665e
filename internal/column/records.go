package column

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/chorus/chorus/internal/format"
)

// ChooseRecords returns the array around the text that was asked for, or else
// around the weightiest of the best-named texts.
func ChooseRecords(leaves []format.Leaf, asked []string) (string, error) {
	paths := make([]string, len(leaves))
	for i, l := range leaves {
		paths[i] = l.Path
	}
	arrays, found := "", false
	for _, name := range (Request{Text: asked}).Names() {
		if matches := Match(paths, name); len(matches) == 1 {
			array := leaves[slices.Index(paths, matches[0])].Array
			if !found || format.Within(array, arrays) {
				arrays, found = array, true
			}
		}
	}
	if found || len(leaves) == 0 {
		return arrays, nil
	}
	tier := func(l format.Leaf) int {
		name := parseName(l.Path)
		return rankIf(name.textRank() >= sureRank) - rankIf(name.isReply())
	}
	best := slices.MaxFunc(leaves, func(a, b format.Leaf) int {
		return cmp.Or(cmp.Compare(tier(a), tier(b)), cmp.Compare(a.Weight, b.Weight), strings.Compare(b.Path, a.Path))
	})
	// A ticket is one document, in the words that opened it, and not one for each message.
	if isHelpDesk(paths) && inThread(best.Array[strings.LastIndex(best.Array, ".")+1:], "") {
		for _, l := range leaves {
			if l.Array != best.Array && format.Within(best.Array, l.Array) && isOpening(l.Path, l.Array) {
				return l.Array, nil
			}
		}
	}
	byColumn := func(l format.Leaf) bool {
		name := parseName(l.Path)
		return l.Path == l.Array && name.groupRank() > vagueRank && name.depth == parseName(best.Path).depth
	}
	if best.Path == best.Array && tier(best) > 0 && slices.ContainsFunc(leaves, byColumn) || isNumbered(best.Path) {
		return "", format.ErrNotRecords
	}
	// Reading one of two like arrays would lose the other's reviews unseen.
	var rivals []string
	for _, l := range leaves {
		apart := !format.Within(l.Array, best.Array) && !format.Within(best.Array, l.Array)
		alike := tier(l) == tier(best) && l.Path[len(l.Array):] == best.Path[len(best.Array):]
		// An array of bare strings may be mere tags.
		weighty := l.Path != l.Array || parseName(l.Path).textRank() >= parseName(best.Path).textRank() && 10*l.Weight > best.Weight
		if l == best || apart && alike && weighty {
			rivals = append(rivals, l.Path)
		}
	}
	if len(rivals) > 1 {
		return "", &format.ColumnError{Option: "text", Ambiguous: true, Candidates: rivals}
	}
	return best.Array, nil
}

// isNumbered reports whether a path is a text's name and a row's number, as in "text.17".
func isNumbered(path string) bool {
	column, numbered := strings.CutSuffix(strings.TrimRight(path, "0123456789"), ".")
	return numbered && parseName(column).textRank() >= sureRank
}

// Familiarity is 2 for a cell that plainly names the reviews, 1 for any other usual name, and else 0.
func Familiarity(cell string) int {
	if len(cell) > 60 {
		return 0
	}
	n := parseName(cell)
	return rankIf(n.textRank() > 0) + rankIf(n.unknown == 0 && (n.textRank() > 0 || n.has(kindRating|kindProduct|kindDate|kindTitle)))
}

// IsKnown reports whether all of a cell's words are those of columns' names.
func IsKnown(cell string) bool {
	n := parseName(fmt.Sprintf("%.100s", cell))
	return n.unknown == 0 && n.all&^kindFiller != 0
}

// IsField reports whether a JSON key is a field's name, and not a product or an id.
func IsField(key string) bool {
	name := parseName(fmt.Sprintf("%.100s", key))
	return name.unknown == 0 && name.has(kindReview|kindText|kindProse|kindFiller)
}

// Matters reports whether a field around the reviews could be given a role.
func Matters(path string, asked Request) bool {
	name := parseName(path)
	return name.groupRank() > 0 || name.last == kindID || name.ends(kindRequester) ||
		slices.ContainsFunc(asked.Names(), func(asked string) bool { return Match([]string{path}, asked) != nil })
}
