package tabular

import (
	"io"
	"strconv"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/compress"

	"github.com/chorus/chorus/internal/format"
	parquetfile "github.com/chorus/chorus/internal/format/parquet"
)

// groupBytes is about how much of the rows a row group holds, which is in memory until it ends.
const groupBytes = 16 << 20

// A parquetWriter keeps the schema of records that came as Parquet, and otherwise gives a column the type that holds all its values.
type parquetWriter struct {
	out *parquet.GenericWriter[any]
	// leaves is the number of the records' own columns. The cells that are not among them are converted.
	leaves    int
	converted []int
	stores    []func(format.Cell) parquet.Value

	values parquet.Row
	held   int
}

// ordered is a group whose fields keep their order, where parquet.Group sorts them.
type ordered struct {
	parquet.Group
	fields []parquet.Field
}

func (o *ordered) Fields() []parquet.Field { return o.fields }

// A snappy field is compressed in the one way that every reader knows, however it came.
type snappy struct{ parquet.Field }

func (snappy) Compression() compress.Codec { return &parquet.Snappy }

func newParquet(w io.Writer, t *Table, added []Added) Writer {
	p, root := &parquetWriter{}, &ordered{Group: parquet.Group{}}
	if t.schema != nil {
		p.leaves, p.converted = len(t.schema.Columns()), t.outside
		for _, field := range t.schema.Fields() {
			root.Group[field.Name()], root.fields = field, append(root.fields, snappy{field})
		}
	} else {
		for i := range t.columns {
			p.converted = append(p.converted, i)
		}
	}
	add := func(name string, v values) {
		node, store := storeAs(v)
		root.Group[name] = parquet.Optional(node)
		root.fields, p.stores = append(root.fields, parquet.Group{name: root.Group[name]}.Fields()...), append(p.stores, store)
	}
	for _, i := range p.converted {
		add(t.columns[i].Name, t.values[i])
	}
	for _, column := range added {
		add(column.Name, valueOf(format.Cell{Text: "0", Type: column.Type}))
	}
	// Pages of the first version are read everywhere, and small ones keep many columns in little memory.
	p.out = parquet.NewGenericWriter[any](w, parquet.NewSchema("rows", root), parquet.Compression(&parquet.Snappy), parquet.DataPageVersion(1),
		parquet.DefaultEncodingFor(parquet.ByteArray, &parquet.Plain), parquet.PageBufferSize(format.BlockBytes))
	return p
}

// storeAs returns the type for a column's values. The survey has seen that each parses.
func storeAs(v values) (parquet.Node, func(format.Cell) parquet.Value) {
	const secondsPerDay = 24 * 60 * 60
	switch {
	case v.only(integer | long):
		return parquet.Int(64), func(cell format.Cell) parquet.Value {
			whole, _ := strconv.ParseInt(cell.Text, 10, 64)
			return parquet.Int64Value(whole)
		}
	case v.only(integer | double):
		return parquet.Leaf(parquet.DoubleType), func(cell format.Cell) parquet.Value {
			number, _ := strconv.ParseFloat(cell.Text, 64)
			return parquet.DoubleValue(number)
		}
	case v.only(boolean):
		return parquet.Leaf(parquet.BooleanType), func(cell format.Cell) parquet.Value { return parquet.BooleanValue(cell.Text == "true") }
	case v.only(day):
		return parquet.Date(), func(cell format.Cell) parquet.Value {
			t, _ := timeOf(cell.Text)
			return parquet.Int32Value(int32(t.Unix() / secondsPerDay))
		}
	case v.only(day | moment), v.only(instant):
		return parquet.TimestampAdjusted(parquet.Microsecond, v == instant), func(cell format.Cell) parquet.Value {
			t, _ := timeOf(cell.Text)
			return parquet.Int64Value(t.UnixMicro())
		}
	}
	return parquet.String(), nil
}

func (p *parquetWriter) Write(row *Row, added []format.Cell) error {
	if p.values = p.values[:0]; p.leaves > 0 {
		record, _ := row.Record.(parquetfile.Record)
		p.values = append(p.values, record.Row...)
	}
	for n, i := range p.converted {
		p.append(n, row.Cells[i])
	}
	for n, cell := range added {
		p.append(len(p.converted)+n, cell)
	}
	if _, err := p.out.WriteRows([]parquet.Row{p.values}); err != nil {
		return err
	}
	for _, cell := range row.Cells {
		p.held += len(cell.Text)
	}
	if p.held += len(p.values); p.held < groupBytes {
		return nil
	}
	p.held = 0
	return p.out.Flush()
}

func (p *parquetWriter) append(n int, cell format.Cell) {
	value, defined := parquet.NullValue(), 0
	if store := p.stores[n]; store == nil && cell.Type != format.Null {
		value, defined = parquet.ByteArrayValue([]byte(cell.Text)), 1
	} else if cell.Text != "" {
		value, defined = store(cell), 1
	}
	p.values = append(p.values, value.Level(0, defined, p.leaves+n))
}

func (p *parquetWriter) Close() error { return p.out.Close() }
