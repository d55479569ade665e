package ingest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/chorus/chorus/internal/format"
)

// A judge tells the readers of formats what names and values mean.
type judge struct{ opts Options }

func (o Options) reading() format.Options {
	return format.Options{Format: o.Format, Encoding: o.Encoding, Sheet: o.Sheet, Limits: o.Limits, Progress: o.Progress, Judge: judge{o}}
}

func (j judge) FindHeader(rows []format.Row) (first int, named bool) {
	first, _, named = findHeader(rows, j.opts.asked())
	return first, named
}

func (judge) HasValues(rows []format.Row) bool { return 2*rowsWithValues(rows) > len(rows) }

func (judge) FindSheet(names []string, asked string) (string, error) {
	return findName(names, "sheet", asked)
}

func (j judge) ChooseRecords(texts []format.Leaf) (string, error) {
	return chooseRecords(texts, j.opts.Text)
}

func (judge) IsField(key string) bool {
	name := parseName(fmt.Sprintf("%.100s", key))
	return name.unknown == 0 && name.has(kindReview|kindText|kindProse|kindFiller)
}

func (j judge) Matters(path string) bool {
	name := parseName(path)
	return name.groupRank() > 0 || name.last == kindID ||
		slices.ContainsFunc(j.opts.asked(), func(asked string) bool { return matchNames([]string{path}, asked) != nil })
}

// isNumbered reports whether a path is a text's name and a row's number, as in "text.17".
func isNumbered(path string) bool {
	column, numbered := strings.CutSuffix(strings.TrimRight(path, "0123456789"), ".")
	return numbered && parseName(column).textRank() >= sureRank
}

// chooseRecords returns the array around the text that was asked for, or else
// around the weightiest of the best-named texts.
func chooseRecords(leaves []format.Leaf, asked []string) (string, error) {
	paths := make([]string, len(leaves))
	for i, l := range leaves {
		paths[i] = l.Path
	}
	arrays, found := "", false
	for _, name := range (Options{Text: asked}).asked() {
		if matches := matchNames(paths, name); len(matches) == 1 {
			array := leaves[slices.Index(paths, matches[0])].Array
			if !found || within(array, arrays) {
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
		apart := !within(l.Array, best.Array) && !within(best.Array, l.Array)
		alike := tier(l) == tier(best) && l.Path[len(l.Array):] == best.Path[len(best.Array):]
		// An array of bare strings may be mere tags.
		weighty := l.Path != l.Array || parseName(l.Path).textRank() >= parseName(best.Path).textRank() && 10*l.Weight > best.Weight
		if l == best || apart && alike && weighty {
			rivals = append(rivals, l.Path)
		}
	}
	if len(rivals) > 1 {
		return "", &ColumnError{Option: "text", Ambiguous: true, Candidates: rivals}
	}
	return best.Array, nil
}
