package textual

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gogs/chardet"
	"github.com/wlynxg/chardet/probe"
	"golang.org/x/text/encoding/htmlindex"
	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/chorus/chorus/internal/format"
	"github.com/chorus/chorus/internal/phrase"
)

// decode turns r into UTF-8. Text that may be UTF-8 already passes untouched,
// and the window checks it.
func (f *Reader) decode(r *bufio.Reader) io.Reader {
	if encoding, err := format.EncodingNamed(cmp.Or(f.Options.Encoding, f.encoding)); err == nil {
		return transform.NewReader(r, utf.BOMOverride(encoding.NewDecoder()))
	}
	if mark, _ := r.Peek(2); string(mark) == "\xff\xfe" || string(mark) == "\xfe\xff" {
		return transform.NewReader(r, utf.BOMOverride(transform.Nop))
	}
	return r
}

// findEncoding names the encoding of a file that is not valid UTF-8, with a
// note for the user. chardet is not asked about UTF-8 with a few damaged bytes,
// which it takes for Big5.
func (f *Reader) findEncoding(ctx context.Context) (name, note string, err error) {
	const (
		sampleBytes = 1 << 20
		// No other encoding yields this many well-formed UTF-8 characters to a stray byte.
		soundPerStray = 50
	)
	var sample []byte
	var sound, stray, firstLine int
	err = f.Stream(ctx, func(r io.Reader) error {
		lines := bufio.NewScanner(r)
		lines.Buffer(nil, int(min(f.Limits.UnpackedBytes, 4*int64(f.Limits.RecordBytes))))
		for number := 1; lines.Scan(); number++ {
			lineSound, lineStray := countUTF8(lines.Bytes())
			sound, stray = sound+lineSound, stray+lineStray
			if lineStray > 0 {
				firstLine = cmp.Or(firstLine, number)
				line := append(slices.Clip(lines.Bytes()), '\n')
				sample = append(sample, line[:min(len(line), sampleBytes-len(sample))]...)
			}
		}
		if errors.Is(lines.Err(), bufio.ErrTooLong) {
			return f.Limits.RecordError()
		}
		return lines.Err()
	})
	if err != nil {
		return "", "", err
	}
	if sound >= soundPerStray*stray {
		return "utf-8", fmt.Sprintf("%s (first on line %d) read as \ufffd", phrase.Plural(stray, "damaged byte"), firstLine), nil
	}
	if name := guessEncoding(sample); name != "" && sound < stray {
		return name, "not UTF-8, so read as " + name + "; if its accents look wrong, name another with --encoding, such as macintosh or cp850", nil
	}
	return "", "", fmt.Errorf("line %d is not UTF-8, and the encoding cannot be detected reliably; name it, as in --encoding windows-1252, macintosh, cp850 or gbk, "+
		"or use --encoding utf-8 to read each damaged byte as \ufffd", firstLine)
}

// guessEncoding returns the libraries' answer, or "" if they are unsure. It takes
// two: gogs/chardet does not know Mac Roman, and wlynxg/chardet, which does,
// misreads the Polish and Turkish code pages.
func guessEncoding(sample []byte) string {
	const minConfidence, minWestern = 20, 0.5
	guesses, err := chardet.NewTextDetector().DetectAll(sample)
	if err != nil || guesses[0].Confidence < minConfidence || len(guesses) > 1 && guesses[1].Confidence == guesses[0].Confidence {
		return ""
	}
	encoding, err := htmlindex.Get(strings.Replace(guesses[0].Charset, "GB-", "GB", 1))
	if err != nil {
		return ""
	}
	if name, _ := htmlindex.Name(encoding); name != "windows-1252" {
		return name
	}
	mac, windows := probe.NewMacRomanProbe(), probe.NewLatin1Probe()
	mac.Feed(sample)
	windows.Feed(sample)
	switch {
	case max(mac.GetConfidence(), windows.GetConfidence()) < minWestern:
		return ""
	case mac.GetConfidence() > windows.GetConfidence():
		return "macintosh"
	}
	return "windows-1252"
}

// countUTF8 counts well-formed characters beyond ASCII, and bytes that are part of none.
func countUTF8(text []byte) (sound, stray int) {
	for len(text) > 0 {
		r, size := utf8.DecodeRune(text)
		if size > 1 {
			sound++
		} else if r == utf8.RuneError {
			stray++
		}
		text = text[size:]
	}
	return sound, stray
}
