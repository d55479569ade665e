package input

import "testing"

func TestDelimited(t *testing.T) {
	two := []string{"2|Kettle|4.5||Boils fast, stays cool.", "3|Lamp|2||Dim."}
	one := []string{"2||||Boils fast, stays cool.", "3||||Dim."}
	checkReads(t, []reads{
		{name: "commas", file: "a.csv", content: "product,rating,text\nKettle,4.5,\"Boils fast, stays cool.\"\nLamp,2,Dim.", want: two},
		{name: "semicolons and decimal commas", file: "a.csv", content: "\ufeffProduct;Rating;Text\r\nKettle;4,5;Boils fast, stays cool.\r\nLamp;2;Dim.\r\n", want: two},
		{name: "tabs and bare CR", file: "a.txt", content: "product\trating\ttext\rKettle\t4.5\tBoils fast, stays cool.\rLamp\t2\tDim.\r", want: two},
		{name: "Excel's hint", file: "a.csv", content: "sep=^\nproduct^rating^text\nKettle^4.5^Boils fast, stays cool.\nLamp^2^Dim.\n", want: two},
		{name: "spaces around cells", file: "-", content: "product, rating, text\nKettle, 4.5, \"Boils fast, stays cool.\" \nLamp, 2, Dim.\n", want: two},
		{name: "one column", file: "a.csv", content: "review\nBoils fast, stays cool.\nDim.\n", want: one},
		{name: "one column under a title", file: "a.csv", content: "March export\n\nreview\nDim.\n", want: []string{"4||||Dim."}, note: "as a title"},
		{name: "a list with a comma in every line", file: "a.csv", content: "Boils fast, stays cool.\nDim, and dear.\n", want: []string{"1||||Boils fast, stays cool.", "2||||Dim, and dear."}},
		{name: "a quote that is a character", file: "a.csv", content: "text,rating\nA 6\" screen,4\nA 7\" one,5\n", want: []string{"2||4||A 6\" screen", "3||5||A 7\" one"}},
		{name: "unquoted TSV", file: "a.tsv", content: "rating\ttext\n1\t\"Quiet\" it is not\n2\t\"Meh\n", want: []string{"2||1||\"Quiet\" it is not", "3||2||\"Meh"}},
		{name: "rows as a spreadsheet counts them", file: "a.csv", content: "text,rating\n\"Two\r\nlines\",4\n\n,\n,3\nLast,5\n", want: []string{"2||4||Two\nlines", "5||3||", "6||5||Last"}},
		{name: "a title as wide as the table", file: "a.csv", content: "Report:,Reviews,2026-01-05\nproduct,rating,text\nLamp,2,Dim.\n", want: []string{"3|Lamp|2||Dim."}, note: "as a title"},
		{name: "title and total", file: "a.csv", content: "Reviews,,\n,,\nproduct,rating,text\nLamp,2,Dim.\nTotal,2,\n", want: []string{"4|Lamp|2||Dim."}, note: "as a total (first at row 5"},
		{name: "joined exports", file: "a.csv", content: "text,rating\nDim.,2\ntext,rating\nFine.,4\n", want: []string{"2||2||Dim.", "4||4||Fine."}, note: "repeating the header"},
		{name: "short row", file: "a.csv", content: "product,text,rating\nLamp,Dim.\nLamp,Fine.,4\n", want: []string{"2|Lamp|||Dim.", "3|Lamp|4||Fine."}, note: "1 row with fewer cells"},
		{name: "long row", file: "a.csv", content: "rating,text\n2,Dim.\n4,Fine, really.\n", err: "a.csv: row 3: 3 cells"},
		{name: "unquoted line break", file: "a.csv", content: "rating,text\n2,Dim.\nAnd dear.\n", err: "a.csv: row 3: 1 cell"},
		{name: "quote never closed", file: "a.csv", content: "rating,text\n2,Dim.\n4,\"Fine\n5,Good\n", err: "a.csv: row 3: a quote opens"},
		{name: "quote closed by a later row", file: "a.csv", content: "rating,text\n4,\"Fine\n5,\"Good\"\n", err: "a.csv: row 2: a quoted cell has text after"},
		{name: "broken quote in one column", file: "a.csv", content: "text\n\"Fine\n\"Good\"\n", err: "a.csv: row 2"},
		{name: "broken quote in the header", file: "a.csv", content: "rating,\"text\n2,Dim.\n", err: "a.csv: row 1: a quote opens"},
		{name: "empty", file: "a.csv", content: "\n \n", err: "a.csv: the file is empty"},
		{name: "header only", file: "a.csv", content: "product,text\n", err: "no rows"},
		{name: "empty text column", file: "a.csv", content: "product,text\nLamp,\n", err: `"text" is empty`},
	})
}
