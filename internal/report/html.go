package report

import (
	"bufio"
	"bytes"
	"cmp"
	"io"
	"strings"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/internal/printable"
	"github.com/chorus/chorus/internal/typeset"
	"github.com/chorus/chorus/internal/viewer"
)

// htmlReport writes the viewer and its data as one file, or with no fallback the data alone.
type htmlReport struct {
	out     *bufio.Writer
	opts    Options
	data    *viewer.Data
	leaders leaderboard
	// fallback shows where scripts do not run, as in a mail program's preview.
	fallback *digest
	plain    bytes.Buffer
}

// NewViewerData returns a Writer of what the viewer's showReport takes. It
// writes nothing before Close, and then one line of JSON.
func NewViewerData(w io.Writer, opts Options) Writer {
	return newDataReport(bufio.NewWriterSize(w, BufferSize), opts.In(HTML), viewer.ServedText)
}

func newDataReport(out *bufio.Writer, opts Options, textBudget int) *htmlReport {
	return &htmlReport{out: out, opts: opts, data: viewer.NewData(opts.Masker(), opts.HeldBytes, textBudget), leaders: leaderboard{}}
}

func newHTMLReport(out *bufio.Writer, opts Options) *htmlReport {
	h := newDataReport(out, opts, viewer.MailedText)
	opts.Width, opts.Color, opts.Limit = typeset.MaxWidth, false, terminalGroups
	h.fallback = newDigest(bufio.NewWriter(&h.plain), &textPage{opts}, opts)
	h.fallback.forTheRest = "Open this file in a browser to see them all."
	return h
}

// forViewer returns a summary that opens with what was asked.
func forViewer(s chorus.Summary) *chorus.Summary {
	s.Overview = strings.TrimSpace(aboutPhrase(&s) + " " + s.Overview)
	return &s
}

func (h *htmlReport) Group(group chorus.Summary) error {
	h.leaders.add(&group)
	if err := h.data.Add(forViewer(group)); err != nil || h.fallback == nil {
		return err
	}
	return h.fallback.Group(*h.opts.Masker().Summary(&group))
}

func (h *htmlReport) Close(overall *chorus.Summary) error {
	masker, head := h.opts.Masker(), h.opts.head("Reviews")
	if overall != nil {
		head.Overall, head.Leaders = forViewer(*overall), make([][]viewer.Standing, len(overall.Themes))
		for i, theme := range overall.Themes {
			if e := h.leaders.on(theme); e != nil {
				head.Leaders[i] = []viewer.Standing{{Group: masker.Name(e.best.group), Share: e.best.share()}, {Group: masker.Name(e.worst.group), Share: e.worst.share()}}
			}
		}
	}
	writeData := func() error { return h.data.Write(h.out, head) }
	if h.fallback == nil {
		return cmp.Or(writeData(), h.out.Flush())
	}
	if overall != nil {
		overall = masker.Summary(overall)
	}
	if err := h.fallback.Close(overall); err != nil {
		return err
	}
	return cmp.Or(viewer.WritePage(h.out, printable.Line(head.Title), h.plain.String(), writeData), h.out.Flush())
}

func writeHTMLComparison(out *bufio.Writer, c *chorus.Comparison, opts Options) error {
	var plain bytes.Buffer
	opts.Width, opts.Color = typeset.MaxWidth, false
	(&textPage{opts}).comparison(&plain, opts.Masker().Comparison(c))
	data, head := viewer.NewData(opts.Masker(), opts.HeldBytes, viewer.MailedText), opts.head("Comparison")
	return viewer.WritePage(out, printable.Line(head.Title), plain.String(), func() error { return data.WriteComparison(out, head, c) })
}

// WriteViewerComparison is NewViewerData for a comparison.
func WriteViewerComparison(w io.Writer, c *chorus.Comparison, opts Options) error {
	out, opts := bufio.NewWriterSize(w, BufferSize), opts.In(HTML)
	return cmp.Or(viewer.NewData(opts.Masker(), 0, viewer.ServedText).WriteComparison(out, opts.head("Comparison"), c), out.Flush())
}

func writeHTMLChanges(out *bufio.Writer, masked *chorus.ChangeReport, opts Options) error {
	var plain bytes.Buffer
	opts.Width, opts.Color = typeset.MaxWidth, false
	(&textPage{opts}).changes(&plain, masked)
	data, head := viewer.NewData(opts.Masker(), 0, 0), opts.head("Changes")
	head.More = map[string]any{"recent": masked}
	return viewer.WritePage(out, printable.Line(head.Title), plain.String(), func() error { return data.Write(out, head) })
}

func (o Options) head(untitled string) viewer.Head {
	return viewer.Head{Title: o.Masker().Name(cmp.Or(o.Title, untitled)), Noun: o.noun(), Filter: o.SelectionPhrase()}
}
