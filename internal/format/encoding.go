package format

import (
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
)

// EncodingNamed knows the web's names, and the two code pages of DOS that the web lacks.
func EncodingNamed(name string) (encoding.Encoding, error) {
	switch strings.ToLower(name) {
	case "cp437":
		return charmap.CodePage437, nil
	case "cp850":
		return charmap.CodePage850, nil
	}
	return htmlindex.Get(name)
}
