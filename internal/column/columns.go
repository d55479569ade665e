package column

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/chorus/chorus/internal/format"
	"github.com/chorus/chorus/internal/phrase"
	"github.com/chorus/chorus/internal/value"
)

// Columns are the choices made for a layout. They are all that is needed to
// turn its records into documents; an empty name means that there is none.
type Columns struct {
	// Title goes before the text, unless it only repeats it.
	Title string   `json:"title,omitempty"`
	Text  []string `json:"text"`
	Group string   `json:"group_by,omitempty"`
	// GroupByFile is true if each file is a group.
	GroupByFile bool   `json:"group_by_file,omitempty"`
	Rating      string `json:"rating,omitempty"`
	Date        string `json:"date,omitempty"`
	ID          string `json:"id,omitempty"`
	// GroupID tells apart the products whose names have their key in Namesakes, which is sorted.
	GroupID   string   `json:"group_id,omitempty"`
	Namesakes []string `json:"namesakes,omitempty"`
	// Author tells people apart, and Private are the columns that name or reach them.
	Author  string   `json:"author,omitempty"`
	Private []string `json:"private,omitempty"`
	// Fields are the other columns that sort rows into a few kinds, and are not private.
	Fields []string `json:"-"`
	// Skip knows the rows that are a company's replies and notes.
	Skip []Skip `json:"skip,omitempty"`
	value.RatingKey
	// DateOrder is "dmy", "mdy" or "ymd", or empty if the dates need none.
	DateOrder string `json:"date_order,omitempty"`
	// Where holds the column of each of Options.Where.
	Where []string `json:"where,omitempty"`
	// Records is the dotted path of the array that holds the reviews, in nested data.
	Records string `json:"records,omitempty"`
}

// String lists the choices, as in: text "title" + "body", product "asin", no rating, no date.
func (c Columns) String() string {
	text := c.Text
	if c.Title != "" {
		text = append([]string{c.Title}, text...)
	}
	describe := func(role, column string) string {
		if column == "" {
			return "no " + role
		}
		return fmt.Sprintf("%s %q", role, column)
	}
	parts := []string{"text " + phrase.QuoteAll(text, " + "), describe("product", c.Group), describe("rating", c.Rating), describe("date", c.Date)}
	if c.GroupByFile {
		parts[1] = "product from the file name"
	}
	if c.RatingWords != nil {
		parts[2] += " (" + c.RatingWords.String() + ")"
	}
	if c.DateOrder != "" {
		parts[3] += " (" + c.DateOrder + ")"
	}
	if c.ID != "" {
		parts = append(parts, describe("id", c.ID))
	}
	return strings.Join(parts, ", ")
}

// Match returns the names that the user may mean: by the exact name, in
// any case and spacing, by the end of a dotted path, by a question's code, or by number.
func Match(names []string, asked string) []string {
	if slices.Contains(names, asked) {
		return []string{asked}
	}
	spacing := strings.NewReplacer(" ", "", "_", "", "-", "", "[]", "", "\n", "")
	fold := func(name string) string { return spacing.Replace(strings.ToLower(norm.NFC.String(name))) }
	want := fold(asked)
	var same, ending []string
	for _, name := range names {
		if folded := fold(name); folded == want {
			same = append(same, name)
		} else if strings.HasSuffix(folded, "."+want) || strings.HasPrefix(folded, want+":") {
			ending = append(ending, name)
		}
	}
	if same != nil {
		return same
	}
	if number, err := strconv.Atoi(asked); err == nil && 1 <= number && number <= len(names) {
		return names[number-1 : number]
	}
	return ending
}

// Find returns the one name that an option asks for.
func Find(names []string, option, asked string) (string, error) {
	switch found := Match(names, asked); len(found) {
	case 0:
		return "", &format.ColumnError{Option: option, Asked: asked, Candidates: names}
	case 1:
		return found[0], nil
	default:
		return "", &format.ColumnError{Option: option, Asked: asked, Ambiguous: true, Candidates: found}
	}
}

// Heading returns the words that tell the sentence reader which side a text column is, or "".
func Heading(column string) string {
	return map[kind]string{kindPro: "Pros: ", kindCon: "Cons: "}[parseName(column).side()]
}

// Used returns the columns that a document is made from, some of them empty or repeated.
func (c Columns) Used() []string {
	return slices.Concat(c.Text, c.Private, c.Deciding(), []string{c.Title, c.Group, c.GroupID, c.ID, c.Author})
}

// Deciding returns the columns that bear on the scale, the order of the dates and which rows are kept.
func (c Columns) Deciding() []string {
	deciding := append([]string{c.Rating, c.Date}, c.Where...)
	for _, skip := range c.Skip {
		deciding = append(deciding, skip.Column, skip.Unlike)
	}
	return deciding
}

// HoldsIDs reports whether a column is named as one of ids, whose case matters.
func HoldsIDs(column string) bool { return parseName(column).ends(kindID) }

// HoldsNames reports whether a column is named as one of products or ids.
func HoldsNames(column string) bool {
	name := parseName(column)
	return name.ends(kindID) || name.groupRank() > 0
}
