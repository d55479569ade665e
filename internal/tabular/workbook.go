package tabular

import (
	"bufio"
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/klauspost/compress/zip"

	"github.com/chorus/chorus/internal/format"
	"github.com/chorus/chorus/internal/phrase"
)

// Excel's limits. It cuts what is past them, or calls the file damaged.
const (
	sheetRows    = 1 << 20
	sheetColumns = 1 << 14
	cellUnits    = 1<<15 - 1
)

const otherFormats = "write .csv, .parquet or .jsonl"

func (t *Table) fitsSheet(row *Row) error {
	const mostHeadings = 3
	if t.rows > sheetRows-mostHeadings {
		return fmt.Errorf("a workbook holds at most 1,048,576 rows; %s", otherFormats)
	}
	for i, cell := range row.Cells {
		if len(cell.Text) > cellUnits && len(utf16.Encode([]rune(cell.Text))) > cellUnits {
			return fmt.Errorf("a workbook's cell holds at most 32,767 characters, and %q in row %d below the header has more; %s",
				phrase.Printable(t.columns[i].Name), t.rows, otherFormats)
		}
	}
	return nil
}

// A workbookWriter streams one sheet into its archive. excelize's stream goes through temporary
// files that outlive a killed run, and it would add 1.3 ms to the start of every command.
type workbookWriter struct {
	archive *zip.Writer
	out     *bufio.Writer
	values  []values
	// letters names each column.
	letters []string
	// rows counts those written, and row is that number in digits.
	headings, rows int
	row            string
}

const (
	mainSpace     = `xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"`
	relations     = `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">`
	relationTypes = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
	contentTypes  = "application/vnd.openxmlformats-officedocument.spreadsheetml."
)

// These are the attributes of a cell, with its place among the styles' cellXfs.
const (
	// asText has quotePrefix, so that the text is no formula even after the cell is edited.
	asText    = `t="inlineStr" s="1"`
	asHeading = `t="inlineStr" s="2"`
	asDay     = `s="3"`
	asMoment  = `s="4"`
	asDigits  = `s="5"`
)

// parts are all of a workbook but its sheet (ECMA-376, part 1, 12.2).
var parts = [][2]string{
	{"[Content_Types].xml", `<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">` +
		`<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>` +
		`<Default Extension="xml" ContentType="application/xml"/>` +
		`<Override PartName="/xl/workbook.xml" ContentType="` + contentTypes + `sheet.main+xml"/>` +
		`<Override PartName="/xl/worksheets/sheet1.xml" ContentType="` + contentTypes + `worksheet+xml"/>` +
		`<Override PartName="/xl/styles.xml" ContentType="` + contentTypes + `styles+xml"/></Types>`},
	{"_rels/.rels", relations + `<Relationship Id="rId1" Type="` + relationTypes + `/officeDocument" Target="xl/workbook.xml"/></Relationships>`},
	{"xl/workbook.xml", `<workbook ` + mainSpace + ` xmlns:r="` + relationTypes + `"><bookViews><workbookView/></bookViews>` +
		`<sheets><sheet name="Rows" sheetId="1" r:id="rId1"/></sheets></workbook>`},
	{"xl/_rels/workbook.xml.rels", relations + `<Relationship Id="rId1" Type="` + relationTypes + `/worksheet" Target="worksheets/sheet1.xml"/>` +
		`<Relationship Id="rId2" Type="` + relationTypes + `/styles" Target="styles.xml"/></Relationships>`},
	{"xl/styles.xml", `<styleSheet ` + mainSpace + `>` +
		`<numFmts count="2"><numFmt numFmtId="164" formatCode="yyyy\-mm\-dd"/><numFmt numFmtId="165" formatCode="yyyy\-mm\-dd\ hh:mm:ss"/></numFmts>` +
		`<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts>` +
		`<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>` +
		`<borders count="1"><border/></borders><cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>` +
		`<cellXfs count="6"><xf xfId="0"/><xf xfId="0" quotePrefix="1"/><xf xfId="0" fontId="1" applyFont="1" quotePrefix="1"/>` +
		`<xf xfId="0" numFmtId="164" applyNumberFormat="1"/><xf xfId="0" numFmtId="165" applyNumberFormat="1"/><xf xfId="0" numFmtId="1" applyNumberFormat="1"/></cellXfs>` +
		`<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>`},
}

func newWorkbook(w io.Writer, headings [][]string, values []values, rows int) (Writer, error) {
	width := len(headings[0])
	if width > sheetColumns {
		return nil, fmt.Errorf("a workbook holds at most 16,384 columns; %s", otherFormats)
	}
	b := &workbookWriter{archive: zip.NewWriter(w), values: values, headings: len(headings)}
	for column := range width {
		b.letters = append(b.letters, lettersOf(column))
	}
	for _, part := range parts {
		if err := b.start(part[0], part[1]); err != nil {
			return nil, err
		}
	}
	// The columns are wide enough for a date with its time, which would otherwise show as ###.
	err := b.start("xl/worksheets/sheet1.xml", fmt.Sprintf(`<worksheet %s><dimension ref="A1:%s%d"/><sheetViews><sheetView workbookViewId="0">`+
		`<pane ySplit="%d" topLeftCell="A%d" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>`+
		`<cols><col min="1" max="%d" width="19" customWidth="1"/></cols><sheetData>`, mainSpace, b.letters[width-1], b.headings+rows, b.headings, b.headings+1, width))
	if err != nil {
		return nil, err
	}
	for _, row := range headings {
		b.startRow()
		for column, cell := range row {
			b.text(column, asHeading, cell)
		}
		b.out.WriteString("</row>")
	}
	return b, nil
}

func (b *workbookWriter) start(name, content string) error {
	part, err := b.archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Date(1980, 1, 1, 0, 0, 0, 0, time.UTC)})
	if err == nil {
		b.out = bufio.NewWriterSize(part, format.BlockBytes)
		_, err = io.WriteString(part, xml.Header+content)
	}
	return err
}

func lettersOf(column int) string {
	if column < 0 {
		return ""
	}
	return lettersOf(column/26-1) + string(rune('A'+column%26))
}

func (b *workbookWriter) startRow() {
	b.rows++
	b.row = strconv.Itoa(b.rows)
	b.put(`<row r="`, b.row, `">`)
}

func (b *workbookWriter) put(pieces ...string) {
	for _, piece := range pieces {
		b.out.WriteString(piece)
	}
}

func (b *workbookWriter) Write(row *Row, added []format.Cell) error {
	b.startRow()
	for column, cell := range row.Cells {
		// A column of codes stays text, even where one has no leading zero.
		if cell.Type == format.Untyped && b.values[column]&text != 0 {
			cell.Type = format.String
		}
		b.cell(column, cell)
	}
	for column, cell := range added {
		b.cell(len(row.Cells)+column, cell)
	}
	_, err := b.out.WriteString("</row>")
	return err
}

func (b *workbookWriter) cell(column int, cell format.Cell) {
	// Days count from the end of 1899, and rightly only from March 1900 on.
	const daysTo1970, firstDay, secondsPerDay = 25569, 61, 24 * 60 * 60
	attributes, value := "", cell.Text
	switch kind := valueOf(cell); kind {
	case numeral, double:
	case integer:
		if !isNumeral(value) {
			attributes = asDigits
		}
	case boolean:
		if attributes, value = `t="b"`, "0"; cell.Text == "true" {
			value = "1"
		}
	case day, moment, instant:
		t, _ := timeOf(value)
		days := daysTo1970 + float64(t.UnixMilli())/1e3/secondsPerDay
		if days < firstDay {
			b.text(column, asText, value)
			return
		}
		if attributes, value = asMoment, strconv.FormatFloat(days, 'f', -1, 64); kind == day {
			attributes = asDay
		}
	default:
		b.text(column, asText, value)
		return
	}
	b.put(`<c r="`, b.letters[column], b.row, `" `, attributes, "><v>", value, "</v></c>")
}

// text writes what XML cannot hold as _x0001_, and so must escape text that already looks like that.
func (b *workbookWriter) text(column int, attributes, s string) {
	if s == "" {
		return
	}
	b.put(`<c r="`, b.letters[column], b.row, `" `, attributes, `><is><t xml:space="preserve">`)
	written := 0
	for at, r := range s {
		var escaped string
		switch {
		case r == '<':
			escaped = "&lt;"
		case r == '>':
			escaped = "&gt;"
		case r == '&':
			escaped = "&amp;"
		case r == '\r':
			escaped = "&#13;"
		case r < ' ' && r != '\n' && r != '\t', r == 0xFFFE, r == 0xFFFF, r == '_' && looksEscaped(s[at:]):
			escaped = fmt.Sprintf("_x%04X_", r)
		default:
			continue
		}
		b.put(s[written:at], escaped)
		written = at + utf8.RuneLen(r)
	}
	b.put(s[written:], "</t></is></c>")
}

func looksEscaped(s string) bool {
	return len(s) >= len("_x000D_") && s[1] == 'x' && s[6] == '_' && strings.Trim(s[2:6], "0123456789abcdefABCDEF") == ""
}

func (b *workbookWriter) Close() error {
	fmt.Fprintf(b.out, `</sheetData><autoFilter ref="A%d:%s%d"/></worksheet>`, b.headings, b.letters[len(b.letters)-1], b.rows)
	return cmp.Or(b.out.Flush(), b.archive.Close())
}
