package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/input"
	"github.com/chorus/chorus/internal/annotate"
	"github.com/chorus/chorus/internal/format"
	"github.com/chorus/chorus/internal/report"
)

var laterHalf = middleDay.Format(time.DateOnly) + ".."

func (t task) byCommand(ctx context.Context, program string, in *workload) error {
	arguments := []string{t.command, in.path, "--quiet"}
	for flag, value := range map[string]string{"--method": t.method, "--model": t.model, "--about": t.question(in)} {
		if value != "" {
			arguments = append(arguments, flag, value)
		}
	}
	if t.command == "compare" {
		arguments = append(arguments, "--a", laterHalf)
	}
	if t.command != "codebook" {
		arguments = append(arguments, "--format", t.format)
	}
	return execute(ctx, program, arguments...)
}

func bySpark(ctx context.Context, program string, in *workload) error {
	return execute(ctx, program, "spark", in.path, "--out", in.path+".out")
}

func execute(ctx context.Context, program string, arguments ...string) error {
	var said bytes.Buffer
	command := exec.CommandContext(ctx, program, arguments...)
	command.Stderr = &said
	if err := command.Run(); err != nil {
		return fmt.Errorf("%w: %s", err, &said)
	}
	return nil
}

func (t task) byLibrary(ctx context.Context, in *workload) error {
	as := report.Format(t.format)
	s, err := chorus.New(chorus.Options{
		Method: t.method, About: t.question(in), Models: chorus.Models{Generator: t.generator},
		Browsable: as == report.HTML, SkipOverall: t.command == "summarize" && as == report.JSONL,
	})
	if err != nil {
		return err
	}
	switch t.command {
	case "compare":
		middle := slices.IndexFunc(in.documents, func(d chorus.Document) bool { return !d.Date.Before(middleDay) })
		found, err := s.Compare(ctx, chorus.Side{Name: "later", Documents: in.documents[middle:]}, chorus.Side{Name: "earlier", Documents: in.documents[:middle]})
		if err != nil {
			return err
		}
		return report.WriteComparison(io.Discard, found, as, report.Options{})
	case "changes":
		found, err := s.Changes(ctx, in.documents, chorus.ChangeQuery{Rows: as == report.HTML})
		if err != nil {
			return err
		}
		return report.WriteChanges(io.Discard, found, as, report.Options{})
	case "codebook":
		book, err := s.Codebook(ctx, func(yield func(chorus.Document, error) bool) {
			slices.Values(in.documents)(func(d chorus.Document) bool { return yield(d, nil) })
		})
		if err != nil {
			return err
		}
		return book.Write(io.Discard)
	case "annotate":
		file, err := input.Open(ctx, []string{in.path}, nil, input.Options{})
		if err != nil {
			return err
		}
		_, err = annotate.Write(ctx, io.Discard, format.Kind(t.format), file, s)
		return errors.Join(err, file.Close())
	}
	result, err := s.Summarize(ctx, in.documents)
	if err != nil {
		return err
	}
	writer, err := report.New(io.Discard, as, report.Options{})
	if err != nil {
		return err
	}
	return report.Write(writer, result)
}

func (t task) byHTTP(ctx context.Context, site string, in *workload) error {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	file, err := form.CreateFormFile("file", filepath.Base(in.path))
	if err != nil {
		return err
	}
	_, err = file.Write(in.data)
	err = errors.Join(err, form.WriteField("options", fmt.Sprintf(`{"method": %q, "about": %q}`, t.method, t.question(in))))
	if t.command == "compare" {
		err = errors.Join(err, form.WriteField("a", laterHalf))
	}
	if err := errors.Join(err, form.Close()); err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, site+"/v1/"+t.command+"?format="+t.format, &body)
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", form.FormDataContentType())
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return errors.New(response.Status)
	}
	_, err = io.Copy(io.Discard, response.Body)
	return err
}
