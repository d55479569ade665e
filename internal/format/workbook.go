package format

import (
	"archive/zip"
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf16"

	"github.com/chorus/chorus/internal/phrase"
)

// A workbook is an open xlsx file.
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
	// stale is true if the workbook asks to be calculated when it is opened.
	stale             bool
	uncalculated      int
	firstUncalculated place
	// chosen is true once the sheet being read is the one with the reviews.
	chosen bool
}

type sheet struct {
	Name     string `xml:"name,attr"`
	Relation string `xml:"id,attr"`
	State    string `xml:"state,attr"`
	part     string
}

var errNoWorkbook = errors.New("this is an Office file, but not an xlsx workbook; save it as .xlsx or CSV")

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
	b.chosen, b.uncalculated, f.Layout = true, 0, Sheet
	err = b.rows(chosen, visit)
	if at := b.firstUncalculated; b.uncalculated > 0 {
		f.remark("%s never calculated, so read as empty (first at row %d, column %d); open the workbook in a spreadsheet and save it",
			phrase.Plural(b.uncalculated, "formula"), at.row, at.column+1)
	}
	return err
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

// A relation leads from one part of the archive to another.
type relation struct {
	ID     string `xml:"Id,attr"`
	Type   string `xml:"Type,attr"`
	Target string `xml:"Target,attr"`
}

// relations returns those of a part, or of the archive for "", with their targets' whole paths.
func (b *workbook) relations(part string) ([]relation, error) {
	var list struct {
		All []relation `xml:"Relationship"`
	}
	folder, name := path.Split(part)
	err := b.unmarshal(folder+"_rels/"+name+".rels", &list)
	for i, r := range list.All {
		target, absolute := strings.CutPrefix(r.Target, "/")
		if !absolute {
			target = path.Join(folder, target)
		}
		list.All[i].Type, list.All[i].Target = path.Base(r.Type), target
	}
	return list.All, err
}

// load reads the list of sheets, the styles and the shared strings.
func (b *workbook) load() error {
	var book struct {
		Properties struct {
			From1904 bool `xml:"date1904,attr"`
		} `xml:"workbookPr"`
		Calculation struct {
			OnLoad bool `xml:"fullCalcOnLoad,attr"`
		} `xml:"calcPr"`
		Sheets []sheet `xml:"sheets>sheet"`
	}
	main := "xl/workbook.xml"
	roots, _ := b.relations("") // Without them, the usual place is tried.
	if i := slices.IndexFunc(roots, func(r relation) bool { return r.Type == "officeDocument" }); i >= 0 {
		main = roots[i].Target
	}
	relations, err := b.relations(main)
	if path.Ext(main) == ".bin" {
		return errNoWorkbook
	} else if err := cmp.Or(err, b.unmarshal(main, &book)); err != nil {
		return err
	} else if book.Sheets == nil {
		return errNoWorkbook
	}
	b.from1904, b.stale = book.Properties.From1904, book.Calculation.OnLoad
	worksheets := map[string]string{}
	for _, relation := range relations {
		var err error
		switch target := relation.Target; relation.Type {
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
			text, _, err := elementText(d, "si")
			if err != nil {
				return err
			}
			b.strings = append(b.strings, text)
			progress()
		}
	}
}

// elementText reads to the end of a cell or a shared string, and returns its
// value or its runs of text, without phonetic guides, and whether it has a formula.
func elementText(d *xml.Decoder, element string) (value string, formula bool, err error) {
	var text strings.Builder
	var wanted, phonetic bool
	for {
		token, err := d.RawToken()
		if err != nil {
			return "", false, err
		}
		switch token := token.(type) {
		case xml.StartElement:
			phonetic, formula = phonetic || token.Name.Local == "rPh", formula || token.Name.Local == "f"
			wanted = !phonetic && (token.Name.Local == "t" || token.Name.Local == "v")
		case xml.CharData:
			if wanted {
				text.Write(token)
			}
		case xml.EndElement:
			if token.Name.Local == element {
				return unescapeCell(text.String()), formula, nil
			}
			wanted, phonetic = false, phonetic && token.Name.Local != "rPh"
		}
	}
}

var escapes = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:_x[[:xdigit:]]{4}_)+`) })

// unescapeCell reads _x000D_, the way that a workbook writes a unit of UTF-16. An emoji takes two.
func unescapeCell(s string) string {
	if !strings.Contains(s, "_x") {
		return s
	}
	return escapes().ReplaceAllStringFunc(s, func(run string) string {
		var units []uint16
		for ; run != ""; run = run[len("_x000D_"):] {
			unit, _ := strconv.ParseUint(run[2:6], 16, 16)
			units = append(units, uint16(unit))
		}
		return string(utf16.Decode(units))
	})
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
