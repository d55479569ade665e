package ingest

import (
	"github.com/chorus/chorus/internal/format"
	"github.com/chorus/chorus/internal/phrase"
)

// These are the readers' own.
type (
	Error       = format.Error
	ColumnError = format.ColumnError
	LimitError  = format.LimitError
	Limits      = format.Limits
	Upload      = format.Upload
	visitor     = format.Visitor
	sampleRow   = format.Row
)

const sampleRows = format.SampleRows

var (
	errStop   = format.ErrStop
	atRow     = format.AtRow
	inFile    = format.InFile
	within    = format.Within
	plural    = phrase.Plural
	quoteAll  = phrase.QuoteAll
	printable = phrase.Printable
)

// Formats returns the names that Options.Format takes.
func Formats() []string { return format.Formats() }
