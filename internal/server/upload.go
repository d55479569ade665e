package server

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/codebook"
	"github.com/chorus/chorus/input"
	"github.com/chorus/chorus/internal/report"
)

const (
	formType     = "multipart/form-data"
	mostFiles    = 16
	optionsBytes = 2 * codebook.MaxBytes
)

type (
	summaryOptions = chorus.Options
	inputOptions   = input.Options
)

// uploadOptions say how to read an upload and how to summarize it, in one object.
type uploadOptions struct {
	summaryOptions
	inputOptions
}

// An upload is a form's files, in memory, and its options.
type upload struct {
	files   []input.Upload
	options uploadOptions
}

// readUpload reads a form. Each of fields takes the values of the parts that have its name.
func readUpload(r *http.Request, fields map[string]*[]string) (*upload, error) {
	form, err := r.MultipartReader()
	if err != nil {
		return nil, err
	}
	var u upload
	for {
		part, err := form.NextPart()
		if errors.Is(err, io.EOF) && errors.Unwrap(err) == nil { // A wrapped EOF is a form cut short.
			break
		}
		if err != nil {
			return nil, fmt.Errorf("the form cannot be read: %w", err)
		}
		switch name := part.FormName(); {
		case fields[name] != nil:
			var value []byte
			value, err = io.ReadAll(part)
			*fields[name] = append(*fields[name], string(value))
		case name == "file":
			err = u.addFile(cmp.Or(part.FileName(), "upload"), part)
		case name == "options":
			err = decodeBody(io.LimitReader(part, optionsBytes), &u.options)
		default:
			err = fmt.Errorf(`%.40q is not a part of the form; send each file as "file", and the options as JSON in "options"`, name)
		}
		if err != nil {
			return nil, err
		}
	}
	if len(u.files) == 0 {
		return nil, errors.New(`the form has no part named "file"`)
	}
	// gzip checks its sum only at the end.
	_, err = io.Copy(io.Discard, r.Body)
	return &u, err
}

func (u *upload) addFile(name string, content io.Reader) error {
	if len(u.files) == mostFiles {
		return refuse(http.StatusRequestEntityTooLarge, "There are more files than the limit of %d.", mostFiles)
	}
	if slices.ContainsFunc(u.files, func(f input.Upload) bool { return f.Name == name }) {
		return fmt.Errorf("two files are named %q; rename one, so that their rows can be distinguished", name)
	}
	data, err := io.ReadAll(content)
	if err != nil {
		return fmt.Errorf("%q did not arrive whole: %w", name, err)
	}
	u.files = append(u.files, input.Upload{Name: name, Data: data})
	return nil
}

// A description says how an upload was read.
type description struct {
	Layouts []*input.Layout `json:"layouts"`
	Records int             `json:"records"`
	Notes   []string        `json:"notes"`
	// Segments are the columns by which the reviews are worth comparing.
	Segments []string `json:"segments,omitempty"`
}

// segmentsOf returns the columns of every file that sort its rows into kinds, and name no person.
func segmentsOf(layouts []*input.Layout, documents []chorus.Document) []string {
	if len(layouts) == 0 {
		return nil
	}
	varies := func(name string) bool {
		return slices.ContainsFunc(documents, func(d chorus.Document) bool { return d.Fields[name] != documents[0].Fields[name] })
	}
	return slices.DeleteFunc(slices.Clone(layouts[0].Names), func(name string) bool {
		return slices.ContainsFunc(layouts, func(l *input.Layout) bool {
			return name != l.Columns.Rating && (!slices.Contains(l.Columns.Fields, name) || !varies(name)) || name == l.Columns.Group
		})
	})
}

// readUploadJob reads an upload's documents. It describes the files as far as
// they could be read, even if it then fails.
func (s *Server) readUploadJob(x *exchange, u *upload) (*job, *description, error) {
	export, j, err := s.openUpload(x, u)
	if unsettled, ok := errors.AsType[*input.UnsettledError](err); ok {
		return nil, &description{Layouts: unsettled.Layouts}, err
	} else if err != nil {
		return nil, nil, err
	}
	defer export.Close()
	j.documents, err = export.All(x.request.Context())
	return j, &description{export.Layouts, export.Records, export.Notes(), segmentsOf(export.Layouts, j.documents)}, err
}

// openUpload returns an upload's files, which the caller must close, and a job that lacks only their documents.
func (s *Server) openUpload(x *exchange, u *upload) (*input.Input, *job, error) {
	ctx, opts := x.request.Context(), u.options.inputOptions
	opts.Scale, opts.Fields = u.options.RatingScale, true
	opts.Limits.UnpackedBytes = max(s.config.UnpackedBytes/int64(len(u.files)), 1)
	export, err := input.OpenUploads(ctx, u.files, opts)
	if err != nil {
		return nil, nil, err
	}
	if export.Records > s.config.Documents {
		return nil, nil, errors.Join(s.tooManyDocuments(), export.Close())
	}
	var names []string
	for _, file := range u.files {
		names = append(names, file.Name)
	}
	style := report.Options{Title: report.TitleOf(names), NameFiles: export.Files() > 1, GroupBy: opts.GroupBy, Selection: export.Selection}
	j := &job{options: u.options.summaryOptions, style: style}
	j.options.RatingScale = export.Scale
	return export, j, nil
}
