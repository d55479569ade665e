package viewer

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"maps"
	"math"
	"slices"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/internal/mask"
	"github.com/chorus/chorus/internal/spill"
)

// These bound the bytes of reviews' text in a report: one that must go by mail, and one that need only fit in a tab.
const (
	MailedText = 10 << 20
	ServedText = 128 << 20
)

// Data gathers what the viewer draws; assets/model.js gives the layout.
// Every review's row, date, rating, points and themes are kept, so that every count
// opens exactly its rows. Their text is kept as far as the budget goes.
type Data struct {
	masker mask.Masker
	budget int
	groups []keptGroup
	// heads has each group's JSON, still open for its texts.
	heads   *spill.Shelf
	encoder reviewEncoder
	// held is the bytes of text now kept, and cutoff the priority that they are under.
	held   int
	cutoff float64
}

type keptGroup struct {
	reviews int
	// texts are those of the group's first reviews, in JSON.
	texts [][]byte
}

// priority orders texts for keeping, lowest first. A group's share of the
// budget grows with the root of its size, so that none is left with nothing.
func (g *keptGroup) priority(text int) float64 {
	return float64(text) / math.Sqrt(float64(g.reviews))
}

// NewData returns the Data of no groups yet, which holds heldBytes of them in memory; 0 holds all.
func NewData(masker mask.Masker, heldBytes, textBudget int) *Data {
	return &Data{masker: masker, budget: textBudget, heads: spill.NewShelf(heldBytes), encoder: reviewEncoder{masker: masker}, cutoff: math.Inf(1)}
}

// Add takes the next group, with its Evidence.
func (d *Data) Add(s *chorus.Summary) error {
	d.encoder.themes = numbering{}
	masked := d.masked(s)
	reviews := inKeepingOrder(s)
	group := keptGroup{reviews: len(reviews)}
	facts := []byte(`,"facts":[`)
	for i, review := range reviews {
		facts = append(d.encoder.appendFacts(facts, review), ',')
		if group.priority(i) >= d.cutoff {
			continue
		}
		text := d.encoder.sentences(review)
		group.texts = append(group.texts, text)
		if d.held += len(text); d.held > 2*d.budget {
			d.trim(&group)
		}
	}
	head, err := json.Marshal(struct {
		*chorus.Summary
		AllPoints    []chorus.Point `json:"all_points,omitempty"`
		Praised      []string       `json:"most_praised,omitempty"`
		ComplainedOf []string       `json:"most_complained_of,omitempty"`
		ThemeNames   []string       `json:"theme_names"`
		Coded        bool           `json:"coded,omitempty"`
		Renamed      bool           `json:"renamed,omitempty"`
	}{masked, withEnough(masked), s.MostPraised, s.MostComplainedOf, d.encoder.themes.list(), s.Coded, masked.Group != s.Group})
	if err != nil {
		return err
	}
	d.groups = append(d.groups, group)
	return d.heads.Add(0, append(head[:len(head)-1], closeList(facts)...))
}

// masked returns a summary that is fit to pass on. Its points have the ids of this report.
func (d *Data) masked(s *chorus.Summary) *chorus.Summary {
	masked := d.masker.Summary(s)
	for i, point := range s.AllPoints {
		masked.AllPoints[i].ID = d.encoder.learn(point.ID, masked.AllPoints[i].ID)
	}
	for i, point := range s.Points {
		masked.Points[i].ID = d.encoder.learn(point.ID, masked.Points[i].ID)
	}
	for i, point := range s.NotInCodebook {
		masked.NotInCodebook[i].ID = d.encoder.idOf(point.ID)
	}
	for i, question := range s.Questions {
		for j, point := range question.Points {
			masked.Questions[i].Points[j].ID = d.encoder.idOf(point.ID)
		}
	}
	if s.Trend != nil {
		masked.Trend = new(*masked.Trend)
		masked.Trend.PointChanges = slices.Clone(masked.Trend.PointChanges)
		for i, change := range s.Trend.PointChanges {
			masked.Trend.PointChanges[i].Point = d.encoder.idOf(change.Point)
		}
	}
	return masked
}

// withEnough returns all the points of a group that has enough reviews to chart or compare them.
func withEnough(s *chorus.Summary) []chorus.Point {
	const fewest = 20
	if s == nil || s.Documents < fewest {
		return nil
	}
	return s.AllPoints
}

// inKeepingOrder puts the quoted reviews first, and shuffles the rest by their text.
func inKeepingOrder(s *chorus.Summary) []*chorus.Evidence {
	quoted := map[chorus.Source]int64{}
	quotes := slices.Clone(s.Sentences)
	for _, point := range slices.Concat(s.Points, s.NotInCodebook) {
		quotes = append(quotes, point.Quotes...)
	}
	for _, theme := range s.Themes {
		quotes = append(quotes, theme.Quotes...)
	}
	for i, quote := range slices.Backward(quotes) {
		for _, source := range append([]chorus.Source{quote.Source}, quote.SupportedBy...) {
			quoted[source] = int64(i - len(quotes))
		}
	}
	type place struct{ key, index int64 }
	places := make([]place, 0, len(s.Evidence))
	var text []byte
	for i := range s.Evidence {
		review := &s.Evidence[i]
		if len(review.Sentences) == 0 && review.Rating == nil {
			continue // all of it was set aside, and it is behind no count
		}
		text = append(text[:0], review.Text...)
		places = append(places, place{cmp.Or(quoted[review.Source], int64(crc32.ChecksumIEEE(text))), int64(i)})
	}
	slices.SortFunc(places, func(a, b place) int { return cmp.Or(cmp.Compare(a.key, b.key), cmp.Compare(a.index, b.index)) })
	reviews := make([]*chorus.Evidence, len(places))
	for i, p := range places {
		reviews[i] = &s.Evidence[p.index]
	}
	return reviews
}

// trim lowers the cutoff until the texts of the finished groups and the open one fit the budget.
func (d *Data) trim(open *keptGroup) {
	groups := []*keptGroup{open}
	for i := range d.groups {
		groups = append(groups, &d.groups[i])
	}
	type entry struct {
		priority float64
		size     int
	}
	var entries []entry
	for _, group := range groups {
		for i, text := range group.texts {
			entries = append(entries, entry{group.priority(i), len(text)})
		}
	}
	slices.SortFunc(entries, func(a, b entry) int { return cmp.Compare(a.priority, b.priority) })
	size := 0
	for _, e := range entries {
		if size += e.size; size > d.budget {
			// Each group keeps its first text, however long.
			d.cutoff = max(e.priority, math.SmallestNonzeroFloat64)
			break
		}
	}
	d.held = 0
	for _, group := range groups {
		kept := 0
		for ; kept < len(group.texts) && group.priority(kept) < d.cutoff; kept++ {
			if kept > 0 {
				d.held += len(group.texts[kept])
			}
		}
		group.texts = slices.Delete(group.texts, kept, len(group.texts))
	}
}

// A Head is what is said of a whole report, already masked but for Overall.
type Head struct {
	// Noun says what a group is, and Overall may be nil.
	Title, Noun string
	Overall     *chorus.Summary
	// Filter says which rows were kept, unless all were.
	Filter string
	// More is further members of the report, by name.
	More map[string]any
	// Leaders has, for each theme of Overall, the best and the worst group, or neither.
	Leaders [][]Standing
}

// A Standing is a group, and its share of good outcomes in words.
type Standing struct {
	Group string `json:"group"`
	Share string `json:"share"`
}

// WriteComparison is Write for a report whose two groups are the sides of a comparison.
func (d *Data) WriteComparison(out *bufio.Writer, h Head, c *chorus.Comparison) error {
	masked := d.masker.Comparison(c)
	for i, point := range c.Points {
		masked.Points[i].ID = d.encoder.learn(point.ID, masked.Points[i].ID)
	}
	for i, side := range []chorus.SideTotals{c.A, c.B} {
		if err := d.Add(&chorus.Summary{Group: side.Name, Documents: side.Documents, Evidence: c.Evidence[i]}); err != nil {
			return err
		}
	}
	h.More = map[string]any{"comparison": masked}
	return d.Write(out, h)
}

// Write writes one line of JSON, for the viewer's showReport.
func (d *Data) Write(out *bufio.Writer, h Head) error {
	if d.held > d.budget || !math.IsInf(d.cutoff, 1) {
		d.trim(&keptGroup{})
	}
	members := map[string]any{"title": h.Title, "noun": h.Noun, "filter": h.Filter, "masked": !d.masker.Off, "files": d.encoder.files.list()}
	if h.Overall != nil {
		overall := d.masked(h.Overall)
		members["overall"], members["all_points"], members["shared_themes"], members["leaders"] = overall, overall.AllPoints, overall.SharedThemes, h.Leaders
	}
	maps.Copy(members, h.More)
	head, err := json.Marshal(members)
	if err != nil {
		return err
	}
	fmt.Fprintf(out, `%s,"groups":[`, head[:len(head)-1])
	err = d.heads.Drain(out, ',', func(i int) {
		out.WriteString(`,"texts":[`)
		for n, text := range d.groups[i].texts {
			if n > 0 {
				out.WriteByte(',')
			}
			out.Write(text)
		}
		out.WriteString("]}")
	})
	if err != nil {
		return err
	}
	_, err = out.WriteString("]}")
	return err
}
