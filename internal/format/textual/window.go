package textual

import (
	"bufio"
	"errors"
	"io"
	"strings"
	"unicode/utf8"
	"unsafe"

	"github.com/chorus/chorus/internal/format"
)

var errNotUTF8 = errors.New("the text is not UTF-8")

// A window slides over a stream of UTF-8. Parsers slice their cells from its
// text, so that a cell costs no copy.
type window struct {
	// text is what has been read and not yet consumed.
	text string
	// ended is true once text holds all that is left.
	ended bool
	// lf and cr are how many bytes of text follow the next line feed and
	// carriage return, so that a file without one is not searched for it at each line.
	lf, cr int

	r       io.Reader
	limits  format.Limits
	partial []byte // the start of a character that the last block cut
	err     error
}

func (f *Reader) newWindow(r *bufio.Reader) *window {
	return &window{r: f.decode(r), limits: f.Limits}
}

// grow reads another block onto text, which must hold less than one record.
// It at least doubles text, so that parsing a long record again stays linear.
func (w *window) grow() error {
	if w.err != nil {
		return w.err
	}
	if len(w.text) > w.limits.RecordBytes {
		return w.limits.RecordError()
	}
	more := max(format.BlockBytes, min(len(w.text), w.limits.RecordBytes-len(w.text)+format.BlockBytes))
	block := make([]byte, len(w.text)+more)
	start := copy(block, w.text)
	end := start + copy(block[start:], w.partial)
	n, err := format.Fill(w.r, block[end:])
	block, w.partial = block[:end+n], nil
	if w.ended = errors.Is(err, io.EOF); !w.ended {
		// An error waits until the text before it is parsed, to be told with its row.
		w.err = err
		whole := wholeRunes(block)
		block, w.partial = block[:whole], block[whole:]
	}
	if !utf8.Valid(block[start:]) {
		return errNotUTF8
	}
	if w.ended && end+n < more/2 {
		w.text = string(block) // A small file should not hold on to a whole block.
	} else {
		w.text = unsafe.String(unsafe.SliceData(block), len(block)) // block is never written again.
	}
	w.rewind()
	return nil
}

// rewind lets lineEnd be asked about text that it has passed.
func (w *window) rewind() { w.lf, w.cr = len(w.text)+1, len(w.text)+1 }

// withoutCR returns a view of the text in which only a line feed ends a line.
func (w *window) withoutCR() *window {
	return &window{text: w.text, ended: w.ended, lf: len(w.text), cr: -1, limits: w.limits}
}

// wholeRunes returns the length of block without a character cut at its end.
func wholeRunes(block []byte) int {
	for i := len(block) - 1; i >= max(0, len(block)-utf8.UTFMax); i-- {
		if utf8.RuneStart(block[i]) {
			if !utf8.FullRune(block[i:]) {
				return i
			}
			break
		}
	}
	return len(block)
}

// head returns the first block, without its byte order mark.
func (w *window) head() (string, error) {
	err := w.grow()
	w.text = strings.TrimLeft(w.text, "\ufeff")
	return w.text, err
}

// lineEnd returns where the first CR or LF is in rest, a suffix of text, or
// len(rest) if there is none.
func (w *window) lineEnd(rest string) int {
	if w.lf >= len(rest) {
		w.lf = bytesAfter(rest, '\n')
	}
	if w.cr >= len(rest) {
		w.cr = bytesAfter(rest, '\r')
	}
	return len(rest) - 1 - max(w.lf, w.cr)
}

// bytesAfter counts the bytes after the first c in s, or returns -1.
func bytesAfter(s string, c byte) int {
	if i := strings.IndexByte(s, c); i >= 0 {
		return len(s) - 1 - i
	}
	return -1
}

// endRecord consumes text up to rest and the line break that starts it. It
// returns false if more text is needed to know that the record is over.
func (w *window) endRecord(rest string) (bool, error) {
	if !w.ended && (rest == "" || rest == "\r") {
		return false, nil
	}
	if len(w.text)-len(rest) > w.limits.RecordBytes {
		return false, w.limits.RecordError()
	}
	w.text = strings.TrimPrefix(strings.TrimPrefix(rest, "\r"), "\n")
	return true, nil
}

// lines visits each line with its number, blank ones too.
func (w *window) lines(visit func(number int, line string) error) error {
	for number := 1; w.text != "" || !w.ended; {
		line := w.text[:w.lineEnd(w.text)]
		done, err := w.endRecord(w.text[len(line):])
		if done {
			err = visit(number, line)
		} else if err == nil {
			err = w.grow()
		}
		if err != nil {
			return format.AtRow(number, err)
		}
		if done {
			number++
		}
	}
	return nil
}

// Read serves a parser that keeps its own buffer.
func (w *window) Read(p []byte) (int, error) {
	for w.text == "" {
		if w.ended {
			return 0, io.EOF
		}
		if err := w.grow(); err != nil {
			return 0, err
		}
	}
	n := copy(p, w.text)
	w.text = w.text[n:]
	return n, nil
}
