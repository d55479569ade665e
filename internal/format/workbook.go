package format

import (
	"archive/zip"
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/chorus/chorus/internal/phrase"
)

// A workbook is an open xlsx file. It is read here, as a stream, because
// excelize holds the whole file in memory and adds over a millisecond to every
// start of the program.
type workbook struct {
	file    *File
	archive *zip.Reader
	// left is how many more bytes may be unpacked.
	left int64

	sheets  []sheet
	strings []string
	// dateStyles says of each cell style whether it shows a number as a date.
	dateStyles []bool
	from1904   bool
	// chosen is true once the sheet being read is the one with the reviews.
	chosen bool
}

type sheet struct {
	Name     string `xml:"name,attr"`
	Relation string `xml:"id,attr"`
	State    string `xml:"state,attr"`
	part     string
}

var errNoWorkbook = errors.New("this zip archive is not an xlsx workbook; unpack it, or save it as .xlsx or CSV")

func (f *File) scanWorkbook(data *io.SectionReader, visit Visitor) error {
	archive, err := zip.NewReader(data, data.Size())
	if err != nil {
		return damaged(err)
	}
	b := &workbook{file: f, archive: archive, left: f.Limits.UnpackedBytes}
	if err := b.load(); err != nil {
		return err
	}
	chosen, err := b.chooseSheet()
	if err != nil {
		return err
	}
	b.chosen = true
	f.Layout = Sheet
	return b.rows(chosen, visit)
}

// part hands use a decoder on one file of the archive. use calls progress after
// each record, so that no single one can pass the limit.
func (b *workbook) part(name string, use func(d *xml.Decoder, progress func()) error) error {
	i := slices.IndexFunc(b.archive.File, func(entry *zip.File) bool { return strings.EqualFold(entry.Name, name) })
	if i < 0 {
		return errNoWorkbook
	}
	entry, err := b.archive.File[i].Open()
	if err != nil {
		return damaged(err)
	}
	defer entry.Close()
	unpacked, stop := readAhead(b.file.limitUnpacked(entry, &b.left))
	defer stop()
	sinceRecord := 0
	d := xml.NewDecoder(readerFunc(func(p []byte) (int, error) {
		if sinceRecord > b.file.Limits.RecordBytes+len(p) {
			return 0, b.file.Limits.recordError()
		}
		n, err := unpacked.Read(p)
		sinceRecord += n
		return n, err
	}))
	err = use(d, func() { sinceRecord = 0 })
	if _, ok := errors.AsType[*xml.SyntaxError](err); ok || errors.Is(err, io.EOF) {
		return damaged(err)
	}
	return err
}

func (b *workbook) unmarshal(name string, into any) error {
	return b.part(name, func(d *xml.Decoder, _ func()) error { return d.Decode(into) })
}

// load reads the list of sheets, the styles and the shared strings.
func (b *workbook) load() error {
	var book struct {
		Properties struct {
			From1904 bool `xml:"date1904,attr"`
		} `xml:"workbookPr"`
		Sheets []sheet `xml:"sheets>sheet"`
	}
	var relations struct {
		All []struct {
			ID     string `xml:"Id,attr"`
			Type   string `xml:"Type,attr"`
			Target string `xml:"Target,attr"`
		} `xml:"Relationship"`
	}
	if err := cmp.Or(b.unmarshal("xl/workbook.xml", &book), b.unmarshal("xl/_rels/workbook.xml.rels", &relations)); err != nil {
		return err
	}
	b.from1904 = book.Properties.From1904
	worksheets := map[string]string{}
	for _, relation := range relations.All {
		target, absolute := strings.CutPrefix(relation.Target, "/")
		if !absolute {
			target = path.Join("xl", target)
		}
		var err error
		switch path.Base(relation.Type) {
		case "worksheet":
			worksheets[relation.ID] = target
		case "styles":
			err = b.loadStyles(target)
		case "sharedStrings":
			err = b.part(target, b.loadStrings)
		}
		if err != nil && !errors.Is(err, errNoWorkbook) { // Some writers list parts that they leave out.
			return err
		}
	}
	for _, s := range book.Sheets {
		if s.part = worksheets[s.Relation]; s.part != "" {
			b.sheets = append(b.sheets, s)
		}
	}
	return nil
}

func (b *workbook) loadStyles(part string) error {
	type numberFormat struct {
		ID   int    `xml:"numFmtId,attr"`
		Code string `xml:"formatCode,attr"`
	}
	var styles struct {
		Formats []numberFormat `xml:"numFmts>numFmt"`
		Cells   []numberFormat `xml:"cellXfs>xf"`
	}
	err := b.unmarshal(part, &styles)
	custom := map[int]bool{}
	for _, format := range styles.Formats {
		custom[format.ID] = showsDate(format.Code)
	}
	for _, cell := range styles.Cells {
		isDate, isCustom := custom[cell.ID]
		// The built-in date formats of ECMA-376, 18.8.30.
		id := cell.ID
		b.dateStyles = append(b.dateStyles, isDate || !isCustom && (14 <= id && id <= 17 || id == 22 || 27 <= id && id <= 31 || 50 <= id && id <= 58))
	}
	return err
}

// showsDate reports whether a number format has a day or a year outside its literals.
func showsDate(code string) bool {
	for i := 0; i < len(code); i++ {
		switch c := code[i]; c {
		case 'd', 'D', 'y', 'Y':
			return true
		case '\\', '_', '*':
			i++
		case '"':
			i += 1 + strings.IndexByte(code[i+1:], '"')
		case '[':
			i += 1 + strings.IndexByte(code[i+1:], ']')
		}
	}
	return false
}

func (b *workbook) loadStrings(d *xml.Decoder, progress func()) error {
	for {
		token, err := d.RawToken()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if start, ok := token.(xml.StartElement); ok && start.Name.Local == "si" {
			text, err := elementText(d, "si")
			if err != nil {
				return err
			}
			b.strings = append(b.strings, text)
			progress()
		}
	}
}

// elementText reads to the end of a cell or a shared string, and returns its
// value or its runs of text, without formulas and phonetic guides.
func elementText(d *xml.Decoder, element string) (string, error) {
	var text strings.Builder
	var wanted, phonetic bool
	for {
		token, err := d.RawToken()
		if err != nil {
			return "", err
		}
		switch token := token.(type) {
		case xml.StartElement:
			phonetic = phonetic || token.Name.Local == "rPh"
			wanted = !phonetic && (token.Name.Local == "t" || token.Name.Local == "v")
		case xml.CharData:
			if wanted {
				text.Write(token)
			}
		case xml.EndElement:
			if token.Name.Local == element {
				return unescapeCell(text.String()), nil
			}
			wanted, phonetic = false, phonetic && token.Name.Local != "rPh"
		}
	}
}

// unescapeCell reads _x000D_, the way that a workbook writes what XML cannot hold.
func unescapeCell(s string) string {
	if !strings.Contains(s, "_x") {
		return s
	}
	var text strings.Builder
	for {
		before, after, found := strings.Cut(s, "_x")
		text.WriteString(before)
		if !found {
			return text.String()
		}
		if code, err := strconv.ParseUint(after[:min(4, len(after))], 16, 16); err == nil && len(after) > 4 && after[4] == '_' {
			text.WriteRune(rune(code))
			s = after[5:]
		} else {
			text.WriteString("_x")
			s = after
		}
	}
}

// chooseSheet returns the sheet that was asked for, or the only one that shows reviews.
func (b *workbook) chooseSheet() (sheet, error) {
	var names, used, named []string
	for _, s := range b.sheets {
		names = append(names, s.Name)
	}
	if asked := b.file.opts.Sheet; asked != "" {
		name, err := b.file.opts.Judge.FindSheet(names, asked)
		if err != nil {
			return sheet{}, err
		}
		return b.sheets[slices.Index(names, name)], nil
	}
	if len(b.sheets) == 1 {
		return b.sheets[0], nil
	}
	for _, s := range b.sheets {
		if s.State != "" && s.State != "visible" {
			continue
		}
		var sample []Row
		if err := b.rows(s, CollectSample(&sample)); err != nil && !errors.Is(err, ErrStop) {
			return sheet{}, err
		}
		if len(sample) > 0 {
			used = append(used, s.Name)
			if _, sure := b.file.opts.Judge.FindHeader(sample); sure {
				named = append(named, s.Name)
			}
		}
	}
	if named == nil {
		named = used
	}
	if len(named) == 0 {
		return sheet{}, ErrEmpty
	} else if len(named) > 1 {
		return sheet{}, &ColumnError{Option: "sheet", Ambiguous: true, Candidates: named}
	}
	if len(used) > 1 {
		b.file.remark("read the sheet %q, of %s; --sheet names another", named[0], phrase.QuoteAll(used, ", "))
	}
	return b.sheets[slices.Index(names, named[0])], nil
}
