package viewer

import (
	"bytes"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/internal/mask"
)

// A reviewEncoder writes reviews in the JSON that assets/model.js describes.
// It runs on one core for every sentence, where json.Marshal is too slow.
type reviewEncoder struct {
	masker mask.Masker
	// files are numbered once a report, and themes, with the ids of points among them, once a group.
	files, themes numbering
	pointIDs      map[string]string
	scratch       []byte
}

// A numbering numbers names in order of first use.
type numbering struct {
	names   []string
	numbers map[string]int
}

func (t *numbering) number(name string) int {
	n, found := t.numbers[name]
	if !found {
		if t.numbers == nil {
			t.numbers = map[string]int{}
		}
		n, t.names = len(t.names), append(t.names, name)
		t.numbers[name] = n
	}
	return n
}

// list returns the names, which are never null in JSON.
func (t *numbering) list() []string { return append([]string{}, t.names...) }

// learn gives a point its id in this report, unless it has one: "point:" and the id that it has once masked.
// The first holds, since a point in a reviewer's words may be masked in one group and not in another.
func (e *reviewEncoder) learn(point, masked string) string {
	if e.pointIDs[point] == "" {
		if e.pointIDs == nil {
			e.pointIDs = map[string]string{}
		}
		if masked != point { // two names can be masked alike
			masked += "/" + strconv.Itoa(len(e.pointIDs))
		}
		e.pointIDs[point] = "point:" + masked
	}
	return e.pointIDs[point]
}

// idOf returns the id that a point has in this report. One that was not learned is only numbered.
func (e *reviewEncoder) idOf(point string) string { return e.learn(point, "") }

// appendFacts adds [row, file, day, rating, side, marks...].
func (e *reviewEncoder) appendFacts(out []byte, review *chorus.Evidence) []byte {
	const secondsPerDay = 24 * 60 * 60
	source := e.masker.Source(review.Source)
	if out = append(out, '['); source.Row == 0 {
		out = append(appendString(out, source.ID), ',')
	} else {
		out = appendNumbers(out, source.Row)
	}
	if out = appendNumbers(out, e.files.number(source.File)); review.Date.IsZero() {
		out = append(out, "null,"...)
	} else {
		out = appendNumbers(out, int(review.Date.Truncate(secondsPerDay*time.Second).Unix()/secondsPerDay))
	}
	if review.Rating == nil {
		out = append(out, "null,"...)
	} else {
		out = append(strconv.AppendFloat(out, *review.Rating, 'f', -1, 64), ',')
	}
	marks := make([]int, 0, 16)
	for i := range review.Sentences {
		marks = e.addMarks(marks, &review.Sentences[i])
	}
	side := sideCode(review.Polarity)
	if len(review.Sentences) == 0 {
		side = ratingAlone
	}
	return closeList(appendNumbers(appendNumbers(out, side), marks...))
}

// sentences returns a list of [text, side, marks, clauses..., causes...]. A text starts
// with the space or the line feed that parts it from the one before.
func (e *reviewEncoder) sentences(review *chorus.Evidence) []byte {
	e.scratch = append(e.scratch[:0], '[')
	out := e.scratch
	for i := range review.Sentences {
		reading := &review.Sentences[i]
		out = append(out, `["`...)
		if i > 0 {
			if gap := review.Text[min(review.Sentences[i-1].End, reading.Start):reading.Start]; strings.Contains(gap, "\n") {
				out = append(out, `\n`...)
			} else if gap != "" {
				out = append(out, ' ')
			}
		}
		text, causes := e.masker.Sentence(reading.Text, reading.Causes, review.Private)
		out = appendNumbers(append(appendEscaped(out, text), `",`...), sideCode(reading.Polarity))
		out = closeList(appendNumbers(append(out, '['), e.addMarks(make([]int, 0, 8), reading)...))
		if text == reading.Text { // a mask moves the clauses, and the whole sentence is marked
			out = e.appendClauses(out, reading)
		}
		for _, cause := range causes {
			out = appendString(append(out, ','), cause)
		}
		out = append(out, "],"...)
	}
	e.scratch = closeList(out)
	return bytes.Clone(e.scratch)
}

// appendClauses adds [mark, from, to] for each clause that is only part of its sentence, in the units of a JavaScript string.
func (e *reviewEncoder) appendClauses(out []byte, reading *chorus.Reading) []byte {
	units := func(bytes int) (units int) {
		for _, r := range reading.Text[:bytes] {
			units += utf16.RuneLen(r)
		}
		return units
	}
	for _, clause := range reading.Clauses {
		if clause.End-clause.Start < len(reading.Text) {
			out = closeList(appendNumbers(append(out, ",["...), e.mark(e.idOf(clause.Point), clause.Polarity), units(clause.Start), units(clause.End)))
		}
	}
	return out
}

// mark is the number of a theme or a point, and a side, in one.
func (e *reviewEncoder) mark(name string, side chorus.Polarity) int {
	return 4*e.themes.number(name) + sideCode(side)
}

// addMarks adds those of a sentence that are new to marks.
func (e *reviewEncoder) addMarks(marks []int, reading *chorus.Reading) []int {
	add := func(mark int) {
		if !slices.Contains(marks, mark) {
			marks = append(marks, mark)
		}
	}
	for _, mention := range reading.Mentions {
		add(e.mark(mention.Theme, mention.Polarity))
	}
	for _, clause := range reading.Clauses {
		if add(e.mark(e.idOf(clause.Point), clause.Polarity)); reading.Question != "" {
			add(e.mark(answerTo(reading.Question, e.idOf(clause.Point)), clause.Polarity))
		}
	}
	if reading.Question != "" {
		add(e.mark(answerTo(reading.Question, ""), ""))
	}
	return marks
}

// answerTo names the answers to a question, or those of them that make a point.
func answerTo(question, point string) string { return "question:" + question + "\n" + point }

// ratingAlone stands in place of the side of a record that has no text.
const ratingAlone = 4

func sideCode(side chorus.Polarity) int {
	return 1 + slices.Index([]chorus.Polarity{chorus.Positive, chorus.Neutral, chorus.Negative}, side)
}

// appendNumbers puts a comma after each; closeList takes off the last.
func appendNumbers(out []byte, numbers ...int) []byte {
	for _, n := range numbers {
		out = append(strconv.AppendInt(out, int64(n), 10), ',')
	}
	return out
}

func closeList(list []byte) []byte { return append(bytes.TrimSuffix(list, []byte(",")), ']') }

func appendString(out []byte, text string) []byte {
	return append(appendEscaped(append(out, '"'), text), '"')
}

// appendEscaped adds the inside of a JSON string that is safe in a script element.
// Most text needs no escape, and is spared the library.
func appendEscaped(out []byte, text string) []byte {
	for i := range len(text) {
		if c := text[i]; c < ' ' || c >= utf8.RuneSelf || c == '"' || c == '\\' || c == '<' || c == '>' || c == '&' {
			quoted, _ := json.Marshal(text) // A string cannot fail.
			return append(out, quoted[1:len(quoted)-1]...)
		}
	}
	return append(out, text...)
}
