package column

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/internal/format"
	"github.com/chorus/chorus/internal/phrase"
	"github.com/chorus/chorus/internal/value"
)

// A chooser gives a table's columns their roles.
type chooser struct {
	Columns
	// files has the columns again for each file, with its own way of writing ratings and dates.
	files   []Columns
	table   Table
	asked   Request
	names   []string
	columns []*Profile
	taken   map[string]bool
	// product is the column of products, even if the rows are grouped by another.
	product  string
	helpDesk bool
	// remarks are those of the notes that count no rows.
	notes, remarks []string
	// failure is an error met while looking at the rows again.
	failure error
}

// These say what became of the rows whose value could not be read.
const (
	UnreadRatings = "kept without a rating, which could not be read"
	UnreadDates   = "kept without a date, which could not be read"
)

// A Choice is what Choose settles.
type Choice struct {
	// Columns has an entry for each file of each table.
	Columns [][]Columns
	// Scale is zero if there are no ratings and none was given.
	Scale chorus.Scale
	// Notes are for the user, a line each.
	Notes []string
}

// Choose gives the columns of a run's tables their roles, and settles how each file writes ratings and dates.
func Choose(tables []Table, asked Request) (choice Choice, err error) {
	var choosers []*chooser
	for _, table := range tables {
		c, err := chooseRoles(table, asked.of(table, tables))
		if err == nil {
			err = c.settleDates()
		}
		if err != nil {
			return choice, format.InFile(table.Files[0].Name, err)
		}
		choosers, choice.Columns, choice.Notes = append(choosers, c), append(choice.Columns, c.files), append(choice.Notes, c.notes...)
	}
	settleIDs(choosers)
	scale, notes, err := settleScale(ratedSets(choosers))
	choice.Scale, choice.Notes = cmp.Or(asked.Scale, scale), append(choice.Notes, notes...)
	for _, c := range choosers {
		err = cmp.Or(c.failure, err)
	}
	return choice, err
}

// of returns the request for one of some tables, less the text columns that only others have, if any is then left.
func (r Request) of(table Table, all []Table) Request {
	own := slices.DeleteFunc(slices.Clone(r.Text), func(asked string) bool {
		has := func(t Table) bool { return Match(t.Files[0].Names, asked) != nil }
		return !has(table) && slices.ContainsFunc(all, has)
	})
	if len(own) > 0 {
		r.Text = own
	}
	return r
}

// ChooseFromSample is Choose for some of a table's rows, which cannot settle its
// ratings and dates. From is the scale that is expected, if one is.
func ChooseFromSample(table Table, asked Request) (Columns, []string, error) {
	c, err := chooseRoles(table, asked)
	if err != nil {
		return Columns{}, nil, err
	}
	settleIDs([]*chooser{c})
	return c.Columns, c.remarks, nil
}

func chooseRoles(table Table, asked Request) (*chooser, error) {
	c := &chooser{Records: table.Records, table: table, asked: asked, names: table.Files[0].Names, columns: table.Profiles, taken: map[string]bool{}}
	err := c.choose()
	c.files = slices.Repeat([]Columns{c.Columns}, len(table.Files))
	return c, err
}

// notef tells the user of a choice.
func (c *chooser) notef(message string, args ...any) {
	note := phrase.Printable(c.table.Files[0].Name) + ": " + fmt.Sprintf(message, args...)
	c.notes, c.remarks = append(c.notes, note), append(c.remarks, note)
}

// explainUnused notes each column that has a role's name, but not its values.
func (c *chooser) explainUnused(role string, judge func(*Profile) (named bool, unread value.Tally)) {
	for _, p := range c.columns {
		named, unread := judge(p)
		c.explain(p, role, named, unread)
	}
}

func (c *chooser) explain(p *Profile, role string, named bool, t value.Tally) {
	if named && !c.taken[p.name] && t.Count > 0 {
		c.notes = append(c.notes, fmt.Sprintf("%s: column %q is not used for %s, since it holds values such as %q (row %d)", phrase.Printable(t.File), p.name, role, t.Value, t.Row))
	}
}

func (c *chooser) named(name string) *Profile {
	if i := slices.Index(c.names, name); i >= 0 && name != "" {
		return c.columns[i]
	}
	return nil
}

func (c *chooser) choose() error {
	for _, step := range []func() error{
		c.takeAsked, c.setThreadsAside, c.findAgentsRows,
		c.chooseText, c.chooseGroup, c.chooseTitle, c.chooseRating, c.chooseDate, c.chooseWriter, c.chooseID, c.chooseFields, c.nameUnread,
	} {
		if err := step(); err != nil || c.failure != nil {
			return cmp.Or(c.failure, err)
		}
	}
	if c.asked.NeedDates && c.Date == "" {
		return fmt.Errorf("--since and --until need dates: %w", &format.ColumnError{Option: "date", Candidates: c.names})
	}
	roles := map[string]string{"product": c.Group, "group": c.Group, "rating": c.Rating}
	for _, field := range c.asked.Where {
		name, err := Find(c.names, "where", field)
		if role := roles[field]; err != nil && role != "" {
			name, err = role, nil
		}
		if err != nil {
			return err
		}
		c.Where = append(c.Where, name)
	}
	return nil
}

// takeAsked settles the columns that the options name.
func (c *chooser) takeAsked() error {
	names := c.names
	for _, asked := range c.asked.Text {
		parts := []string{asked}
		if Match(names, asked) == nil {
			parts = strings.Split(asked, ",")
		}
		for _, part := range parts {
			name, err := Find(names, "text", part)
			if err != nil {
				return err
			}
			if !c.taken[name] {
				c.Text, c.taken[name] = append(c.Text, name), true
			}
		}
	}
	if len(c.Text) > 1 && c.named(c.Text[0]).parsed.ends(kindTitle) {
		c.Title, c.Text = c.Text[0], c.Text[1:]
	}
	for _, role := range []struct {
		option, asked string
		column        *string
	}{{"group-by", c.asked.GroupBy, &c.Group}, {"rating", c.asked.Rating, &c.Rating}, {"date", c.asked.Date, &c.Date}, {"id", c.asked.ID, &c.ID}} {
		if role.asked == "" || role.asked == None {
			continue
		}
		name, err := Find(names, role.option, role.asked)
		if err != nil && role.column == &c.Group && role.asked == ByFile {
			c.GroupByFile = true
			continue
		} else if err != nil {
			return err
		}
		// Grouping by the rating leaves it the rating.
		*role.column = name
		c.taken[name] = c.taken[name] || role.column != &c.Group || c.named(name).isWords()
	}
	return nil
}

// best returns the free columns that share the highest rank above 0.
func (c *chooser) best(rank func(*Profile) int) (names []string) {
	highest := 1
	for _, p := range c.columns {
		if c.taken[p.name] || p.filled == 0 {
			continue
		}
		if r := rank(p); r > highest {
			highest, names = r, []string{p.name}
		} else if r == highest {
			names = append(names, p.name)
		}
	}
	return names
}

// take gives a role to the best column, if there is one.
func (c *chooser) take(role *string, option string, best []string) error {
	if len(best) > 1 {
		return &format.ColumnError{Option: option, Ambiguous: true, Candidates: best}
	}
	if len(best) == 1 {
		*role, c.taken[best[0]] = best[0], true
	}
	return nil
}

func rankIf(fits bool) int {
	if fits {
		return 1
	}
	return 0
}
