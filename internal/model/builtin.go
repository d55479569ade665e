package model

import (
	_ "embed"
	"sync"

	"github.com/chorus/chorus/internal/text"
)

//go:embed model.bin
var builtinFile []byte

var builtinMemory = memory{memo: text.NewMemo()}

var builtin = sync.OnceValue(func() *Model {
	m, err := decodeTrusted(builtinFile)
	if err != nil {
		panic("built-in model: " + err.Error())
	}
	// A word has one memo for all models, so only this one may use it.
	m.memory = &builtinMemory
	return m
})

// Builtin returns the model that ships in the binary.
func Builtin() *Model { return builtin() }
