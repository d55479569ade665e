package report

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"encoding/json/jsontext"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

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
	files   table
	leaders leaderboard
	// held is the bytes of text now kept, and cutoff the priority that they are under.
	held    int
	cutoff  float64
	scratch []byte
}

type viewerGroup struct {
	reviews int
	// texts are those of the group's first reviews, in JSON.
	texts []string
}

// priority orders texts for keeping, lowest first. A group's share of the
// budget grows with the root of its size, so that none is left with nothing.
func (g *viewerGroup) priority(text int) float64 {
	return float64(text) / math.Sqrt(float64(g.reviews))
}

// A table numbers names in order of first use.
type table struct {
	names   []string
	numbers map[string]int
}

func newTable() table { return table{[]string{}, map[string]int{}} }

func (t *table) number(name string) int {
	n, ok := t.numbers[name]
	if !ok {
		n, t.names = len(t.names), append(t.names, name)
		t.numbers[name] = n
	}
	return n
}

func newViewerData(opts Options) *viewerData {
	return &viewerData{opts: opts, budget: textBudget, heads: newShelf(opts.HeldBytes), files: newTable(), leaders: leaderboard{}, cutoff: math.Inf(1)}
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
	reviews, themes := inKeepingOrder(s), newTable()
	group := viewerGroup{reviews: len(reviews)}
	facts := make([][]any, len(reviews))
	for i, review := range reviews {
		facts[i] = d.facts(review, &themes)
		if group.priority(i) >= d.cutoff {
			continue
		}
		text := d.sentences(review, &themes)
		group.texts = append(group.texts, text)
		if d.held += len(text); d.held > 2*d.budget {
			d.trim(&group)
		}
	}
	head, err := json.Marshal(struct {
		*chorus.Summary
		ThemeNames []string `json:"theme_names"`
		Facts      [][]any  `json:"facts"`
	}{d.opts.masked(s), themes.names, facts})
	if err != nil {
		return err
	}
	d.groups = append(d.groups, group)
	return d.heads.add(0, head[:len(head)-1])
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
	keys := make(map[*chorus.Evidence]int64, len(s.Evidence))
	reviews := make([]*chorus.Evidence, len(s.Evidence))
	for i := range s.Evidence {
		review := &s.Evidence[i]
		reviews[i], keys[review] = review, cmp.Or(quoted[review.Source], int64(crc32.ChecksumIEEE([]byte(review.Text))))
	}
	slices.SortStableFunc(reviews, func(a, b *chorus.Evidence) int { return cmp.Compare(keys[a], keys[b]) })
	return reviews
}

// facts returns [row, file, day, rating, side, marks...].
func (d *viewerData) facts(review *chorus.Evidence, themes *table) []any {
	const secondsPerDay = 24 * 60 * 60
	source := d.opts.maskedSource(review.Source)
	facts := []any{source.Row, d.files.number(source.File), nil, review.Rating, sideCode(review.Polarity)}
	if source.Row == 0 {
		facts[0] = source.ID
	}
	if !review.Date.IsZero() {
		facts[2] = review.Date.Truncate(secondsPerDay*time.Second).Unix() / secondsPerDay
	}
	var seen []int
	for _, sentence := range review.Sentences {
		seen = marks(seen, sentence.Mentions, themes)
	}
	for _, mark := range seen {
		facts = append(facts, mark)
	}
	return facts
}

// sentences returns [text, side, marks, causes...] for each, in JSON. A text
// starts with the space or the line feed that parts it from the one before.
// This runs on one core for every sentence, where json.Marshal is too slow.
func (d *viewerData) sentences(review *chorus.Evidence, themes *table) string {
	out := d.scratch[:0]
	out = append(out, '[')
	for i, reading := range review.Sentences {
		text, causes := d.opts.maskedWithCauses(reading.Text, reading.Causes)
		if i > 0 {
			if gap := review.Text[min(review.Sentences[i-1].End, reading.Start):reading.Start]; strings.Contains(gap, "\n") {
				text = "\n" + text
			} else if gap != "" {
				text = " " + text
			}
		}
		// AppendQuote's only error is for invalid UTF-8, which it has replaced.
		out, _ = jsontext.AppendQuote(append(out, '['), text)
		out = append(strconv.AppendInt(append(out, ','), int64(sideCode(reading.Polarity)), 10), ",["...)
		for _, mark := range marks(make([]int, 0, 8), reading.Mentions, themes) {
			out = append(strconv.AppendInt(out, int64(mark), 10), ',')
		}
		out = closeList(out)
		for _, cause := range causes {
			out, _ = jsontext.AppendQuote(append(out, ','), cause)
		}
		out = append(out, "],"...)
	}
	d.scratch = closeList(out)
	var escaped bytes.Buffer
	json.HTMLEscape(&escaped, d.scratch)
	return escaped.String()
}

func closeList(list []byte) []byte { return append(bytes.TrimSuffix(list, []byte(",")), ']') }

// marks adds the mentions that are new to seen, each as its theme's number and its side in one.
func marks(seen []int, mentions []chorus.Mention, themes *table) []int {
	for _, mention := range mentions {
		if mark := 4*themes.number(mention.Theme) + sideCode(mention.Polarity); !slices.Contains(seen, mark) {
			seen = append(seen, mark)
		}
	}
	return seen
}

func sideCode(side chorus.Polarity) int {
	return 1 + slices.Index([]chorus.Polarity{chorus.Positive, chorus.Neutral, chorus.Negative}, side)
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
	d.trim(&viewerGroup{})
	head, err := json.Marshal(map[string]any{
		"title": d.title(), "noun": d.opts.noun(), "masked": !d.opts.Unmasked,
		"overall": overall, "leaders": d.leadersOn(overall), "files": d.files.names,
	})
	if err != nil {
		return err
	}
	fmt.Fprintf(out, `%s,"groups":[`, head[:len(head)-1])
	err = d.heads.writeTo(out, ',', func(i int) { fmt.Fprintf(out, `,"texts":[%s]}`, strings.Join(d.groups[i].texts, ",")) })
	if err != nil {
		return err
	}
	_, err = out.WriteString("]}")
	return err
}
