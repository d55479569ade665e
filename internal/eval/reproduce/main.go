// Command reproduce runs the papers' experiments and writes the results page.
//
// Every figure of ours on the page, in its prose too, is worked out here, but for
// the trained models'. The figures of others are in published.go.
//
// usage: reproduce DATA PAGE
package main

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"io"
	"log"
	"os"
	"path/filepath"
	"text/template"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/internal/atomicfile"
	"github.com/chorus/chorus/internal/eval"
)

//go:embed page.tmpl
var pageTemplate string

// abstractiveTables take hours of training, so make abstractive keeps them in a file.
//
//go:embed abstractive.md
var abstractiveTables string

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: reproduce DATA PAGE")
	}
	err := atomicfile.Write(os.Args[2], func(w io.Writer) error { return writePage(context.Background(), w, os.Args[1]) })
	if err != nil {
		log.Fatalf("reproduce: %v (docs/evaluation.md lists the files that DATA must hold)", err)
	}
}

// writePage runs each experiment as the template comes to it.
func writePage(ctx context.Context, w io.Writer, data string) error {
	page, err := template.New("page").Parse(pageTemplate)
	if err != nil {
		return err
	}
	err = page.Execute(w, &lab{ctx, data})
	if failure, ok := errors.AsType[template.ExecError](err); ok {
		return cmp.Or(errors.Unwrap(failure.Err), err)
	}
	return err
}

// A lab runs experiments on the files of a data folder. The template calls its
// exported methods.
type lab struct {
	ctx  context.Context
	data string
}

// Abstractive returns the tables of the trained models.
func (*lab) Abstractive() string { return abstractiveTables }

func (l *lab) read(name string) (*eval.Set, error) {
	log.Print("reading ", name)
	return eval.ReadSet(filepath.Join(l.data, "eval", name+".jsonl"), nil)
}

func (l *lab) compare(name string, protocol eval.Protocol, systems ...eval.System) (results, error) {
	set, err := l.read(name)
	if err != nil {
		return results{}, err
	}
	comparison, err := eval.Compare(l.ctx, set, systems, protocol)
	return results{comparison}, err
}

// methods returns a system for each method, at the length in opts. Only
// consensus, whose choice depends on them, spends time on themes.
func methods(opts chorus.Options, names ...string) (systems []eval.System) {
	for _, name := range names {
		own := opts
		if own.Method = name; name != "consensus" {
			own.Themes = new(0)
		}
		systems = append(systems, eval.System{Name: name, Options: own})
	}
	return systems
}
