package textual

import (
	"context"
	"strings"
	"unicode/utf8"

	"github.com/chorus/chorus/internal/format"
)

// scanPlain reads text that has no columns. A review's row is its first line.
func (f *Reader) scanPlain(ctx context.Context, w *window, kind format.Kind, visit format.Visitor) error {
	if kind == format.Text {
		if f.plainFormat == "" {
			var err error
			if f.plainFormat, err = choosePlainFormat(w); err != nil {
				return err
			}
			return f.scan(ctx, visit)
		}
		if kind = f.plainFormat; kind == format.Paragraphs {
			f.Note("read as one review a paragraph; --input-format lines or document reads it otherwise")
		}
	}
	f.Names, f.Layout, f.Plain = []string{"text"}, format.Plain, kind
	var lines []string
	var first, bytes int
	flush := func() error {
		if len(lines) == 0 {
			return nil
		}
		lines[0], bytes = strings.Join(lines, "\n"), 0
		cells := lines[:1]
		lines = lines[:0]
		return visit(first, cells)
	}
	err := w.lines(func(number int, line string) error {
		if strings.TrimSpace(line) == "" && (kind != format.Document || len(lines) == 0) {
			return flush()
		}
		if len(lines) == 0 {
			first = number
		}
		if lines, bytes = append(lines, line), bytes+len(line); bytes+len(lines)-1 > f.Limits.RecordBytes {
			return format.AtRow(first, f.Limits.RecordError())
		}
		if kind == format.Lines {
			return flush()
		}
		return nil
	})
	if err != nil {
		return err
	}
	return flush()
}

// choosePlainFormat takes each line for a review, unless blank lines set short
// runs of them apart, or the lines were wrapped at a margin.
func choosePlainFormat(w *window) (format.Kind, error) {
	const narrowest, widest = 30, 132
	var (
		lines, paragraphs, closed, margin int
		// open counts, by length, the lines that stop in mid-sentence before another.
		open     [widest + 1]int
		previous string
	)
	err := w.lines(func(_ int, line string) error {
		if line = strings.TrimSpace(line); line != "" {
			lines++
			margin = max(margin, utf8.RuneCountInString(line))
			if endsSentence(line) {
				closed++
			}
			if previous == "" {
				paragraphs++
			} else if margin <= widest && !endsSentence(previous) {
				open[utf8.RuneCountInString(previous)]++
			}
		}
		previous = line
		return nil
	})
	if err != nil {
		return "", err
	}
	breaks, atMargin := lines-paragraphs, 0
	if narrowest <= margin && margin <= widest {
		for _, count := range open[margin*3/4:] {
			atMargin += count
		}
	}
	wrapped := 5*atMargin > 3*breaks && 2*closed >= paragraphs
	if wrapped || breaks > 0 && paragraphs >= 3 && lines <= 3*paragraphs {
		return format.Paragraphs, nil
	}
	return format.Lines, nil
}

func endsSentence(line string) bool {
	last, _ := utf8.DecodeLastRuneInString(line)
	return strings.ContainsRune(`.!?…。！？"”)`, last)
}
