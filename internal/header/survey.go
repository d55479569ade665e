package header

import (
	"cmp"
	"slices"
	"strings"

	"github.com/chorus/chorus/internal/column"
	"github.com/chorus/chorus/internal/format"
)

// Survey returns the names of a table's columns, and how many of the rows
// below its header belong to that. Qualtrics puts each question under its code,
// and then a row of JSON; SurveyMonkey puts a question's parts under it.
func Survey(header []string, below []format.Row, asked column.Request) (names []string, rows int) {
	const whole, open = "Response", "Open-Ended Response"
	names = slices.Clone(header)
	if len(below) == 0 || isImportRow(below[0]) {
		return names, min(1, len(below))
	}
	second := make([]string, len(header))
	for i := range second {
		second[i] = column.Cell(below[0].Cells, i)
	}
	echoes := func(i int) bool {
		return second[i] != "" && column.Match([]string{column.Cell(header, i)}, second[i]) != nil && !isValue(second[i])
	}
	echoed := 0
	for i := range second {
		if echoes(i) {
			echoed++
		}
	}
	imported, valueless := len(below) > 1 && isImportRow(below[1]), !slices.ContainsFunc(second, isValue)
	coded := imported || valueless && (echoed > 1 && echoed < filled(header) || slices.Contains(header, "V1") && slices.Contains(second, "ResponseID"))
	if !coded && !slices.Contains(second, open) && (!valueless || !slices.Contains(second, whole) || !slices.Contains(second, "")) {
		return names, 0
	}
	question := ""
	for i := range second {
		question = cmp.Or(column.Cell(header, i), question)
		switch part := second[i]; {
		case part == "" || part == whole || part == open || echoes(i):
		case !coded:
			names[i] = question + " - " + part
		case slices.ContainsFunc(asked.Names(), func(name string) bool { return strings.EqualFold(name, question) }):
			names[i] = question + ": " + part
		default:
			names[i] = part
		}
	}
	if imported {
		return names, 2
	}
	return names, 1
}

func isImportRow(row format.Row) bool {
	return slices.ContainsFunc(row.Cells, func(cell string) bool { return strings.HasPrefix(cell, "{") && strings.Contains(cell, "ImportId") })
}
