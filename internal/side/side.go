// Package side picks the two sides of a comparison out of an export, by the words that a user names them in.
package side

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/internal/groupname"
)

// An Export is All the documents, and the means to read those that pass some filters.
type Export struct {
	All    []chorus.Document
	Filter func(where []string, since, until string) ([]chorus.Document, error)
}

// A Selection says whether a document is on a side.
type Selection func(chorus.Document) bool

// Named splits an export by the terms of each side. With none, b is all the rest.
func (e Export) Named(termsOfA, termsOfB []string) (a, b chorus.Side, err error) {
	var inB Selection
	inA, err := e.selection(termsOfA)
	if err == nil && len(termsOfB) > 0 {
		inB, err = e.selection(termsOfB)
	}
	if err != nil {
		return a, b, err
	}
	a, b, err = e.Split(inA, inB)
	a.Name, b.Name = strings.Join(termsOfA, ", "), cmp.Or(strings.Join(termsOfB, ", "), "All the rest")
	return a, b, err
}

// Split returns the sides without names. A nil inB takes all the rest.
func (e Export) Split(inA, inB Selection) (a, b chorus.Side, err error) {
	for _, document := range e.All {
		switch first := inA(document); {
		case first && inB != nil && inB(document):
			return a, b, fmt.Errorf("%s: row %d is on both sides; choose two that do not overlap", document.File, document.Row)
		case first:
			a.Documents = append(a.Documents, document)
		case inB == nil || inB(document):
			b.Documents = append(b.Documents, document)
		}
	}
	return a, b, nil
}

// selection reads a side's terms: products, files, FIELD=VALUE and FROM..UNTIL. Of several products or files any will do.
func (e Export) selection(terms []string) (Selection, error) {
	known, products, files := productsIn(e.All), map[string]bool{}, map[string]bool{}
	var where []string
	var since, until string
	for _, term := range terms {
		switch from, to, isPeriod := strings.Cut(term, ".."); {
		case known[groupname.Trim(term)] != nil:
			products[groupname.Trim(term)] = true
		case known[groupname.Key(term)] != nil:
			products[groupname.Key(term)] = true
		case slices.ContainsFunc(e.All, func(d chorus.Document) bool { return d.File == term }):
			files[term] = true
		case strings.ContainsAny(term, "=<>"):
			where = append(where, term)
		case isPeriod:
			since, until = from, to
		default:
			key, err := productLike(term, known)
			if err != nil {
				return nil, err
			}
			products[key] = true
		}
	}
	named := func(d chorus.Document) bool {
		return (len(products) == 0 || products[groupname.KeyOf(d.Group, d.GroupIsID)]) && (len(files) == 0 || files[d.File])
	}
	if len(where) == 0 && since+until == "" {
		return named, nil
	}
	passed, err := e.Filter(where, since, until)
	if err != nil {
		return nil, fmt.Errorf("side %q: %w", strings.Join(terms, ", "), err)
	}
	passes := Among(passed)
	return func(d chorus.Document) bool { return named(d) && passes(d) }, nil
}

// Among selects the rows of some documents.
func Among(documents []chorus.Document) Selection {
	// In nested JSON the reviews of one record share a row.
	type row struct {
		file, text string
		number     int
	}
	rows := make(map[row]bool, len(documents))
	for _, d := range documents {
		rows[row{d.File, d.Text, d.Row}] = true
	}
	return func(d chorus.Document) bool { return rows[row{d.File, d.Text, d.Row}] }
}

// productsIn returns the spellings of each product, by its key.
func productsIn(documents []chorus.Document) map[string]groupname.Spellings {
	products := map[string]groupname.Spellings{}
	for _, document := range documents {
		key := groupname.KeyOf(document.Group, document.GroupIsID)
		if products[key] == nil {
			products[key] = groupname.Spellings{}
		}
		products[key].Add(document.Group)
	}
	return products
}

// productLike returns the key of the one product that is, or else holds, the given words in any case.
func productLike(words string, products map[string]groupname.Spellings) (string, error) {
	const listed = 10
	var names, like, same []string
	keys, wanted := map[string]string{}, groupname.Fold(words)
	for _, key := range slices.Sorted(maps.Keys(products)) {
		name, folded := products[key].Commonest(), groupname.Fold(key)
		keys[name] = key
		if names = append(names, name); folded == wanted {
			same = append(same, name)
		} else if strings.Contains(folded, wanted) {
			like = append(like, name)
		}
	}
	if same != nil {
		like = same
	}
	switch len(like) {
	case 0:
		return "", fmt.Errorf("%q is not FIELD=VALUE, FROM..UNTIL or a product, such as %q", words, names[:min(len(names), listed)])
	case 1:
		return keys[like[0]], nil
	}
	return "", fmt.Errorf("%q is in the names of %d products; give more of one, such as %q", words, len(like), like[:min(len(like), listed)])
}
