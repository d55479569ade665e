package input

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/parquet-go/parquet-go"
)

// xlsx packs sheets, each the XML inside its worksheet element.
func xlsx(t testing.TB, sheets ...string) string {
	parts := map[string]string{
		"xl/styles.xml": `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="0.0&quot; days&quot;"/><numFmt numFmtId="165" formatCode="[$-409]d\-mmm"/></numFmts>
			<cellXfs><xf numFmtId="164"/><xf numFmtId="14"/><xf numFmtId="165"/></cellXfs></styleSheet>`,
		"xl/sharedStrings.xml": `<sst><si><t>Lamp</t></si><si><r><t>Dim</t></r> <r><t>_x000D_&#10;&amp; dear.</t></r><rPh><t>guide</t></rPh></si><si><t>` + strings.Repeat("word ", 200) + `</t></si></sst>`,
	}
	var list, relations string
	for i, sheet := range sheets {
		parts[fmt.Sprintf("xl/s%d.xml", i)] = "<worksheet>" + sheet + "</worksheet>"
		list += fmt.Sprintf(`<sheet name="Tab %d" r:id="r%d"/>`, i+1, i)
		relations += fmt.Sprintf(`<Relationship Id="r%d" Type="x/worksheet" Target="s%d.xml"/>`, i, i)
	}
	parts["xl/workbook.xml"] = "<workbook><sheets>" + list + "</sheets></workbook>"
	parts["xl/_rels/workbook.xml.rels"] = `<Relationships><Relationship Type="x/styles" Target="styles.xml"/><Relationship Type="x/sharedStrings" Target="/xl/sharedStrings.xml"/>` + relations + "</Relationships>"
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, name := range slices.Sorted(maps.Keys(parts)) {
		w, err := archive.Create(name)
		if err == nil {
			_, err = io.WriteString(w, parts[name])
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return packed.String()
}

func inlineRow(cells ...string) string {
	return `<row><c t="inlineStr"><is><t>` + strings.Join(cells, `</t></is></c><c t="inlineStr"><is><t>`) + `</t></is></c></row>`
}

var reviewSheet = `<sheetData>` + inlineRow("product", "rating", "date", "text") + `
	<row r="3"><c r="A3" t="s"><v>0</v></c><c r="B3"><f>A1*2</f><v>4.5999999999999996</v></c><c r="C3" s="1"><v>45352</v></c><c r="D3" t="s"><v>1</v></c></row>
	<row r="4"><c r="C4" s="2"><v>45353.5</v></c><c r="D4" t="str"><v>Fine.</v></c></row>
	<row r="5"><c r="B5" t="e"><v>#N/A</v></c><c r="D5" t="str"><v>Good.</v></c></row>
	</sheetData><mergeCells><mergeCell ref="A3:A4"/></mergeCells>`

func TestWorkbook(t *testing.T) {
	want := []string{"3|Lamp|4.6|2024-03-01|Dim\n& dear.", "4|Lamp||2024-03-02|Fine.", "5||||Good."}
	whole := xlsx(t, reviewSheet)
	checkReads(t, []reads{
		{name: "cells of every type", file: "a.xlsx", content: whole, want: want},
		{name: "gzipped", file: "a", content: gzipped(whole), want: want},
		{name: "after a cover sheet", file: "a.xlsx", content: xlsx(t, inlineRow("Exported in March"), "", reviewSheet), want: want, note: `read the sheet "Tab 3"`},
		{name: "two sheets of reviews", file: "a.xlsx", content: xlsx(t, reviewSheet, reviewSheet), err: `choose with --sheet: "Tab 1", "Tab 2"`},
		{name: "a sheet asked for", file: "a.xlsx", content: xlsx(t, inlineRow("text")+inlineRow("No."), reviewSheet), opts: Options{Sheet: "tab 2"}, want: want},
		{name: "cut", file: "a.xlsx", content: whole[:len(whole)/2], err: "cut short or damaged"},
		{name: "a string that is not there", file: "a.xlsx", content: xlsx(t, `<row><c t="s"><v>9</v></c></row>`), err: "row 1: the file is cut short or damaged"},
		{name: "a row that never starts", file: "a.xlsx", content: xlsx(t, `<c t="str"><v>Dim.</v></c></row>`), err: "cells before the first row"},
	})
}

func writeParquet[T any](t testing.TB, rows ...T) string {
	var data bytes.Buffer
	if err := parquet.Write(&data, rows, parquet.MaxRowsPerRowGroup(2)); err != nil {
		t.Fatal(err)
	}
	return data.String()
}

type parquetReview struct {
	Text   *string   `parquet:"text,optional"`
	Rating int32     `parquet:"rating,decimal(1:3)"`
	Date   time.Time `parquet:"date,timestamp(microsecond)"`
	Tags   []string  `parquet:"tags,list"`
}

func TestParquet(t *testing.T) {
	type product struct {
		Reviews []parquetReview `parquet:"reviews,list"`
		Name    string          `parquet:"name"`
		Colours []string        `parquet:"colours,list"`
	}
	day := time.Date(2024, 3, 1, 12, 0, 0, 0, time.UTC)
	dim, fine, silent := parquetReview{new("Dim."), 25, day, []string{"a", "b"}}, parquetReview{new("Fine."), 40, day, nil}, parquetReview{nil, 50, day, []string{"c"}}
	flat := writeParquet(t, dim, fine, silent)
	nested := writeParquet(t, product{[]parquetReview{dim, fine}, "Lamp", []string{"red", "blue", "green"}}, product{nil, "Sofa", nil}, product{[]parquetReview{silent}, "Stool", nil})
	checkReads(t, []reads{
		{name: "flat", file: "a.parquet", content: flat, want: []string{"1||2.5|2024-03-01|Dim.", "2||4|2024-03-01|Fine.", "3||5|2024-03-01|"}},
		{name: "nested", file: "-", content: nested, want: []string{"1|Lamp|2.5|2024-03-01|Dim.", "2|Lamp|4|2024-03-01|Fine.", "3|Sofa|||", "4|Stool|5|2024-03-01|"}},
		{name: "a list beside the text", file: "-", content: nested, opts: Options{Where: []string{"reviews.tags=c"}}, want: []string{"4|Stool|5|2024-03-01|"}, note: "left out 3"},
		{name: "cut", file: "a.parquet", content: flat[:len(flat)-9], err: "cut short or damaged"},
	})
}
