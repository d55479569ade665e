package report

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/internal/typeset"
)

// WriteChanges writes what changed, and the rows of any change that has them.
func WriteChanges(w io.Writer, r *chorus.ChangeReport, format Format, opts Options) (err error) {
	out := bufio.NewWriter(w)
	var drawn bytes.Buffer
	if opts = opts.In(format); opts.masks {
		r = opts.Masker().Changes(r)
	}
	switch format {
	case Text:
		(&textPage{opts}).changes(&drawn, r)
	case Markdown:
		(&markdownPage{Options: opts}).changes(&drawn, r)
	case HTML:
		err = writeHTMLChanges(out, r, opts)
	case JSON:
		err = NewJSONLines(out, opts).Add(r)
	case JSONL:
		for index := 0; index < len(r.Changes) && err == nil; index++ {
			err = NewJSONLines(out, opts).Add(r.Changes[index])
		}
	case CSV:
		err = csv.NewWriter(out).WriteAll(opts.withFilterColumn(changeRows(r)))
	default:
		err = format.Check()
	}
	out.Write(drawn.Bytes())
	return cmp.Or(err, out.Flush())
}

func changesTitle(r *chorus.ChangeReport) string { return "Changes since " + r.After.Since }

func spansPhrase(r *chorus.ChangeReport) string {
	phrase := fmt.Sprintf("%s up to %s, against %s from %s on", typeset.Count(r.After.Documents, "review"), r.After.Until, typeset.Thousands(r.Before.Documents), r.Before.Since)
	if r.After.Rating != nil && r.Before.Rating != nil {
		phrase += separator + "rated " + typeset.TwoPlaces(r.After.Rating) + ", was " + typeset.TwoPlaces(r.Before.Rating)
	}
	return phrase
}

func kindPhrase(c chorus.PointChange) string {
	kind := strings.ToUpper(c.Kind[:1]) + c.Kind[1:]
	if c.Polarity == chorus.Positive {
		return kind + " praise"
	}
	return kind
}

func sharePhrase(s chorus.Share) string {
	return typeset.Thousands(s.Documents) + " of " + typeset.Thousands(s.Of) + " (" + finePercent(s) + ")"
}

// changeDetails gives a change's counts, and where it lies.
func changeDetails(c chorus.PointChange) []string {
	details := []string{sharePhrase(c.After) + ", was " + sharePhrase(c.Before)}
	if c.BeforeSince != "" {
		details[0] += " from " + c.BeforeSince + " on"
	}
	lead := "Mostly "
	if rate(c.After) < rate(c.Before) {
		lead = "Was mostly "
	}
	for _, place := range c.Where {
		details = append(details, lead+place.Field+" "+place.Value+": "+sharePhrase(place.Inside)+", against "+sharePhrase(place.Outside)+" elsewhere")
	}
	return details
}

func noChanges(r *chorus.ChangeReport) string {
	const few = 30
	if r.Tested == 0 {
		return "These reviews make no point that could be compared."
	}
	phrase := "Nothing is new, rising or falling by more than chance, of " + typeset.Count(r.Tested, "point") + " compared."
	if min(r.Before.Documents, r.After.Documents) < few {
		phrase += " With so few reviews, only a sweeping change would show."
	}
	return phrase
}

func changeCaveats(r *chorus.ChangeReport) string {
	var notes []string
	if r.Undated > 0 {
		notes = append(notes, typeset.Count(r.Undated, "record")+" had no date.")
	}
	if r.Unmatched > 0 {
		notes = append(notes, typeset.Count(r.Unmatched, "recent review")+" had no earlier ones of the same product and language to be compared with.")
	}
	return strings.Join(notes, " ")
}

func hasRows(c chorus.PointChange) bool { return len(c.Rows) > 0 }

func (o Options) rowPhrase(row chorus.ChangeRow) string {
	return row.Date + "  " + o.quotePhrase(&chorus.Sentence{Text: row.Text, Source: row.Source})
}

func (t *textPage) changes(out *bytes.Buffer, r *chorus.ChangeReport) {
	const quotes = 2
	out.Write(t.preface(t))
	t.Heading(out, changesTitle(r))
	t.Indented(out, 0, typeset.Plain, spansPhrase(r))
	for _, c := range r.Changes {
		kind, colour := kindPhrase(c)+": ", typeset.Faint
		if c.Alarms() {
			colour = typeset.Red
		}
		t.Paragraph(out, "\n"+t.Paint(colour, kind), len(kind), typeset.Bold, c.Name)
		for _, detail := range changeDetails(c) {
			t.Indented(out, 2, typeset.Plain, detail)
		}
		for _, row := range c.Rows {
			t.Paragraph(out, "  ", 14, typeset.Plain, t.rowPhrase(row))
		}
		if !hasRows(c) {
			for _, quote := range c.Quotes[:min(len(c.Quotes), quotes)] {
				t.Indented(out, 2, typeset.Faint, t.quotePhrase(&quote))
			}
			t.Indented(out, 2, typeset.Faint, "For its rows, add --point "+c.Point)
		}
	}
	if len(r.Changes) == 0 {
		t.Paragraph(out, "\n", 0, typeset.Plain, noChanges(r))
	}
	t.Paragraph(out, "\n", 0, typeset.Faint, changeCaveats(r))
}

// changes draws only bold text and a list, which is all that most chats show.
func (m *markdownPage) changes(out *bytes.Buffer, r *chorus.ChangeReport) {
	const mostChanges = 10
	// A chat would call whoever a review names after an @, unless that is set as code.
	mention := regexp.MustCompile(`@[\pL\pN@]+`)
	inline := func(text string) string { return mention.ReplaceAllString(m.EscapeInline(text), "`$0`") }
	out.Write(m.preface(m))
	out.WriteString("**" + changesTitle(r) + "**: " + spansPhrase(r) + "\n\n")
	for _, c := range r.Changes[:min(len(r.Changes), mostChanges)] {
		out.WriteString("- **" + kindPhrase(c) + ": " + inline(c.Name) + "**: " + inline(strings.Join(changeDetails(c), ". ")) + ".\n")
		for _, row := range c.Rows {
			out.WriteString("  - " + inline(m.rowPhrase(row)) + "\n")
		}
		if !hasRows(c) && len(c.Quotes) > 0 {
			out.WriteString("  - " + inline(m.quotePhrase(&c.Quotes[0])) + "\n")
		}
	}
	if more := len(r.Changes) - mostChanges; more > 0 {
		out.WriteString("- And " + typeset.Thousands(more) + " more.\n")
	} else if len(r.Changes) == 0 {
		out.WriteString(noChanges(r) + "\n")
	}
	if caveats := changeCaveats(r); caveats != "" {
		m.Footnote(out, caveats)
	}
}

// changeRows has a line for each change, or else for each of their rows.
func changeRows(r *chorus.ChangeReport) [][]string {
	source := func(text string, s chorus.Source) []string {
		return []string{typeset.Cell(text), typeset.Cell(s.File), typeset.UnlessZero(s.Row), typeset.Cell(s.ID)}
	}
	if slices.ContainsFunc(r.Changes, hasRows) {
		rows := [][]string{strings.Split("point,recent,date,group,text,file,row,id", ",")}
		for _, c := range r.Changes {
			for _, row := range c.Rows {
				rows = append(rows, append([]string{typeset.Cell(c.Point), strconv.FormatBool(row.Recent), row.Date, typeset.Cell(row.Group)}, source(row.Text, row.Source)...))
			}
		}
		return rows
	}
	rows := [][]string{strings.Split("kind,point,name,polarity,since,after,after_of,before_since,before,before_of,p,where,text,file,row,id", ",")}
	for _, c := range r.Changes {
		var places []string
		for _, place := range c.Where {
			places = append(places, place.Field+"="+place.Value)
		}
		var quote chorus.Sentence
		if len(c.Quotes) > 0 {
			quote = c.Quotes[0]
		}
		rows = append(rows, append([]string{
			c.Kind, typeset.Cell(c.Point), typeset.Cell(c.Name), string(c.Polarity), r.After.Since, strconv.Itoa(c.After.Documents), strconv.Itoa(c.After.Of),
			cmp.Or(c.BeforeSince, r.Before.Since), strconv.Itoa(c.Before.Documents), strconv.Itoa(c.Before.Of), pValue(cmp.Or(c.P, 1)), typeset.Cell(strings.Join(places, "; ")),
		}, source(quote.Text, quote.Source)...))
	}
	return rows
}
