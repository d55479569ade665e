package report

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"slices"

	"github.com/chorus/chorus"
)

// textBudget bounds the bytes of reviews' text in a report, so that it can be mailed.
const textBudget = 10 << 20

// viewerData gathers what the viewer draws; viewer/model.js gives the layout.
// Every review's row, date, rating and themes are kept, so that every count
// opens exactly its rows. Their text is kept as far as the budget goes.
type viewerData struct {
	opts   Options
	budget int
	groups []viewerGroup
	// heads has each group's JSON, still open for its texts.
	heads   *shelf
	encoder reviewEncoder
	leaders leaderboard
	// held is the bytes of text now kept, and cutoff the priority that they are under.
	held   int
	cutoff float64
}

type viewerGroup struct {
	reviews int
	// texts are those of the group's first reviews, in JSON.
	texts [][]byte
}

// priority orders texts for keeping, lowest first. A group's share of the
// budget grows with the root of its size, so that none is left with nothing.
func (g *viewerGroup) priority(text int) float64 {
	return float64(text) / math.Sqrt(float64(g.reviews))
}

func newViewerData(opts Options) *viewerData {
	return &viewerData{opts: opts, budget: textBudget, heads: newShelf(opts.HeldBytes), encoder: reviewEncoder{opts: opts}, leaders: leaderboard{}, cutoff: math.Inf(1)}
}

// NewViewerData returns a Writer of what the Viewer's showReport takes. It
// writes nothing before Close, and then one line of JSON.
func NewViewerData(w io.Writer, opts Options) Writer {
	return dataOnly{bufio.NewWriterSize(w, bufferSize), newViewerData(opts)}
}

type dataOnly struct {
	out  *bufio.Writer
	data *viewerData
}

func (w dataOnly) Group(group chorus.Summary) error { return w.data.add(&group) }

func (w dataOnly) Close(overall *chorus.Summary) error {
	if overall != nil {
		overall = w.data.opts.masked(overall)
	}
	if err := w.data.write(w.out, overall); err != nil {
		return err
	}
	return w.out.Flush()
}

func (d *viewerData) title() string { return d.opts.maskName(cmp.Or(d.opts.Title, "Reviews")) }

func (d *viewerData) add(s *chorus.Summary) error {
	d.leaders.add(s)
	d.encoder.themes = numbering{}
	group := viewerGroup{reviews: len(s.Evidence)}
	facts := []byte(`,"facts":[`)
	for i, review := range inKeepingOrder(s) {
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
		Praised      []string `json:"most_praised,omitempty"`
		ComplainedOf []string `json:"most_complained_of,omitempty"`
		ThemeNames   []string `json:"theme_names"`
	}{d.opts.masked(s), s.MostPraised, s.MostComplainedOf, d.encoder.themes.list()})
	if err != nil {
		return err
	}
	d.groups = append(d.groups, group)
	return d.heads.add(0, append(head[:len(head)-1], closeList(facts)...))
}

// inKeepingOrder puts the quoted reviews first, and shuffles the rest by their text.
func inKeepingOrder(s *chorus.Summary) []*chorus.Evidence {
	quoted := map[chorus.Source]int64{}
	quotes := slices.Clone(s.Sentences)
	for _, theme := range s.Themes {
		quotes = append(quotes, theme.Quotes...)
	}
	for i, quote := range slices.Backward(quotes) {
		for _, source := range append([]chorus.Source{quote.Source}, quote.SupportedBy...) {
			quoted[source] = int64(i - len(quotes))
		}
	}
	type place struct{ key, index int64 }
	places := make([]place, len(s.Evidence))
	var text []byte
	for i := range s.Evidence {
		review := &s.Evidence[i]
		text = append(text[:0], review.Text...)
		places[i] = place{cmp.Or(quoted[review.Source], int64(crc32.ChecksumIEEE(text))), int64(i)}
	}
	slices.SortFunc(places, func(a, b place) int { return cmp.Or(cmp.Compare(a.key, b.key), cmp.Compare(a.index, b.index)) })
	reviews := make([]*chorus.Evidence, len(places))
	for i, p := range places {
		reviews[i] = &s.Evidence[p.index]
	}
	return reviews
}

// trim lowers the cutoff until the texts of the finished groups and the open one fit the budget.
func (d *viewerData) trim(open *viewerGroup) {
	groups := []*viewerGroup{open}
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

// leadersOn returns the best and the worst group on each theme, or neither.
func (d *viewerData) leadersOn(overall *chorus.Summary) [][]map[string]string {
	if overall == nil {
		return nil
	}
	leaders := make([][]map[string]string, len(overall.Themes))
	for i, theme := range overall.Themes {
		if e := d.leaders.on(theme); e != nil {
			for _, s := range []standing{e.best, e.worst} {
				leaders[i] = append(leaders[i], map[string]string{"group": d.opts.maskName(s.group), "share": s.share()})
			}
		}
	}
	return leaders
}

// write takes an overall summary that is already masked.
func (d *viewerData) write(out *bufio.Writer, overall *chorus.Summary) error {
	if d.held > d.budget || !math.IsInf(d.cutoff, 1) {
		d.trim(&viewerGroup{})
	}
	head, err := json.Marshal(map[string]any{
		"title": d.title(), "noun": d.opts.noun(), "masked": !d.opts.Unmasked,
		"overall": overall, "leaders": d.leadersOn(overall), "files": d.encoder.files.list(),
	})
	if err != nil {
		return err
	}
	fmt.Fprintf(out, `%s,"groups":[`, head[:len(head)-1])
	err = d.heads.writeTo(out, ',', func(i int) {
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
