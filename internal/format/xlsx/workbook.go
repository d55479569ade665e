// Package xlsx reads the rows of a workbook's sheet as a stream.
//
// excelize 2.11 cannot serve. Its streaming rows drop an escaped emoji and do
// not say which numbers are dates, and its list of merged cells loads the whole
// sheet: 2.0 s and 186 MB for 90,000 reviews, which are read here in 0.8 s. It
// also adds 1.3 ms to every start.
package xlsx

import (
	"archive/zip"
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/chorus/chorus/internal/format"
	"github.com/chorus/chorus/internal/phrase"
)

// A Reader reads one workbook, and remembers between scans which cells are merged.
type Reader struct {
	*format.Table
	merges map[place]int
}

// A workbook is an open xlsx file.
type workbook struct {
	file    *Reader
	archive *zip.Reader
	// left is how many more bytes may be unpacked.
	left int64

	sheets   []sheet
	strings  []string
	styles   []numberStyle
	from1904 bool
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

// Scan visits the rows of the sheet that has the reviews.
func (f *Reader) Scan(data *io.SectionReader, visit format.Visitor) error {
	archive, err := zip.NewReader(data, data.Size())
	if err != nil {
		return format.Damaged(err)
	}
	b := &workbook{file: f, archive: archive, left: f.Limits.UnpackedBytes}
	if err := b.load(); err != nil {
		return err
	}
	chosen, err := b.chooseSheet()
	if err != nil {
		return err
	}
	b.chosen, b.uncalculated, f.Layout = true, 0, format.Sheet
	err = b.rows(chosen, visit)
	if at := b.firstUncalculated; b.uncalculated > 0 {
		f.Note("%s never calculated, so read as empty (first at row %d, column %d); open the workbook in a spreadsheet and save it",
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
		return format.Damaged(err)
	}
	defer entry.Close()
	unpacked, stop := format.ReadAhead(b.file.Limits.LimitUnpacked(entry, &b.left))
	defer stop()
	sinceRecord := 0
	d := xml.NewDecoder(format.ReaderFunc(func(p []byte) (int, error) {
		if sinceRecord > b.file.Limits.RecordBytes+len(p) {
			return 0, b.file.Limits.RecordError()
		}
		n, err := unpacked.Read(p)
		sinceRecord += n
		return n, err
	}))
	err = use(d, func() { sinceRecord = 0 })
	if _, ok := errors.AsType[*xml.SyntaxError](err); ok || errors.Is(err, io.EOF) {
		return format.Damaged(err)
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
	custom := map[int]numberStyle{}
	for _, f := range styles.Formats {
		const mostDigits = 32
		style := numberStyle{isDate: showsDate(f.Code)}
		if strings.Trim(f.Code, "0") == "" {
			style.digits = min(len(f.Code), mostDigits)
		}
		custom[f.ID] = style
	}
	for _, cell := range styles.Cells {
		style, isCustom := custom[cell.ID]
		// The built-in date formats of ECMA-376, 18.8.30.
		id := cell.ID
		style.isDate = style.isDate || !isCustom && (14 <= id && id <= 17 || id == 22 || 27 <= id && id <= 31 || 50 <= id && id <= 58)
		b.styles = append(b.styles, style)
	}
	return err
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

// chooseSheet returns the sheet that was asked for, or the only one that shows reviews.
func (b *workbook) chooseSheet() (sheet, error) {
	var names, used, named []string
	for _, s := range b.sheets {
		names = append(names, s.Name)
	}
	b.file.Sheets = names
	if asked := b.file.Options.Sheet; asked != "" {
		name, err := b.file.Options.Judge.FindSheet(names, asked)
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
		var sample []format.Row
		if err := b.rows(s, format.CollectSample(&sample)); err != nil && !errors.Is(err, format.ErrStop) {
			return sheet{}, err
		}
		if len(sample) > 0 {
			used = append(used, s.Name)
			if _, sure := b.file.Options.Judge.FindHeader(sample); sure {
				named = append(named, s.Name)
			}
		}
	}
	if named == nil {
		named = used
	}
	if len(named) == 0 {
		return sheet{}, format.ErrEmpty
	} else if len(named) > 1 {
		return sheet{}, &format.ColumnError{Option: "sheet", Ambiguous: true, Candidates: named}
	}
	if len(used) > 1 {
		b.file.Note("read the sheet %q, of %s; --sheet names another", named[0], phrase.QuoteAll(used, ", "))
	}
	return b.sheets[slices.Index(names, named[0])], nil
}
