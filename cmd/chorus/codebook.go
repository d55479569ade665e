package main

import (
	"reflect"

	"github.com/alecthomas/kong"

	"github.com/chorus/chorus/codebook"
)

// codebookFlags loads the file that is given to any flag of the type *codebook.Book.
var codebookFlags = kong.TypeMapper(reflect.TypeFor[*codebook.Book](), kong.MapperFunc(func(ctx *kong.DecodeContext, target reflect.Value) error {
	var path string
	if err := ctx.Scan.PopValueInto("file", &path); err != nil {
		return err
	}
	book, err := codebook.Load(path)
	target.Set(reflect.ValueOf(book))
	return err
}))
