package source

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/gabriel-vasile/mimetype"
	"github.com/mholt/archives"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/chorus/chorus/internal/format"
)

// headBytes is how much of a file shows what it is.
const headBytes = 4096

// identify finds a file's compression and whether it is a workbook or Parquet,
// and refuses what holds no rows. It returns how to open an archive.
func (f *File) identify(ctx context.Context, copies *store) (archives.Extractor, error) {
	head, err := f.head(ctx)
	media := mimetype.Detect(head)
	if f.decompress = decompressors[media.Extension()]; f.decompress != nil && err == nil {
		head, err = f.head(ctx)
		media = mimetype.Detect(head)
	}
	if err != nil {
		return nil, err
	}
	_, named := format.SplitName(f.Name)
	switch asked := format.Kind(f.Options.Format); {
	case media.Is("application/x-tar"):
		return archives.Tar{}, nil
	case bytes.HasPrefix(head, []byte("PK\x03\x04")), asked == format.XLSX:
		f.binary = format.XLSX
	case bytes.HasPrefix(head, []byte("PAR1\x15")), asked == format.Parquet:
		f.binary = format.Parquet
	default:
		if err := f.checkText(head, media); err != nil || named != format.Parquet || asked != "" || len(head) == 0 {
			return nil, err
		}
		f.binary = format.Parquet
	}
	if f.decompress != nil {
		// Both a zip and Parquet keep their index at the end.
		err := f.stream(ctx, func(r io.Reader) error {
			data, err := copies.add(r)
			if err == nil {
				f.data, f.Size, f.decompress = data, data.Size(), nil
			}
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	if f.binary == format.XLSX {
		return f.identifyZip(ctx, media)
	}
	return nil, nil
}

// head returns the file's first bytes. A fault after the first of them is left
// for a scan to meet, which can tell its row.
func (f *File) head(ctx context.Context) (head []byte, err error) {
	err = f.read(ctx, func(data *io.SectionReader) error {
		return f.unpack(data, func(r io.Reader) error {
			head = make([]byte, headBytes)
			n, err := format.Fill(r, head)
			if head = head[:n]; n > 0 || errors.Is(err, io.EOF) {
				return nil
			}
			return err
		})
	})
	return head, err
}

// identifyZip tells a zip of files from the documents that are zips.
func (f *File) identifyZip(ctx context.Context, media *mimetype.MIME) (kind archives.Extractor, err error) {
	err = f.read(ctx, func(data *io.SectionReader) error {
		archive, err := zip.NewReader(data, data.Size())
		if err != nil {
			return format.Damaged(err)
		}
		has := func(name string) bool {
			return slices.ContainsFunc(archive.File, func(entry *zip.File) bool { return strings.EqualFold(entry.Name, name) })
		}
		switch office := has("[Content_Types].xml") || has("xl/workbook.xml"); {
		case !office && !has("mimetype"):
			kind = archives.Zip{}
		case !media.Is("application/zip") && media.Extension() != ".xlsx":
			return refusal(media)
		}
		return nil
	})
	return kind, err
}

// checkText refuses a file that is not text, or is text with no reviews in rows.
func (f *File) checkText(head []byte, media *mimetype.MIME) error {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), head)
	controls := 0
	for _, b := range text {
		if b < '\t' || '\r' < b && b < ' ' && b != '\x1b' {
			controls++
		}
	}
	switch ending := media.Extension(); {
	case isOwnOutput(text):
		return errOwnOutput
	case strings.HasPrefix(strings.ToLower(f.Options.Encoding), "utf-16"):
	// A few letters of magic, such as "BM" or "MZ", may as well start a text.
	case ending == ".pdf", controls > 0 && media.Parent() != nil && !isText(media):
		return refusal(media)
	case controls > len(text)/20 && controls > 2:
		return errors.New("this is not text, nor a format that chorus reads; if it is UTF-16, use --encoding utf-16le or utf-16be")
	case f.Options.Format != "":
	case isWebPage(text):
		return errors.New("this is a web page (HTML); if it shows a table, open it in a spreadsheet and save it as .xlsx or CSV")
	case ending == ".svg", ending == ".rtf", media.Is("text/xml"), media.Parent() != nil && media.Parent().Is("text/xml"):
		return refusal(media)
	}
	return nil
}

func isText(media *mimetype.MIME) bool {
	return media != nil && (media.Is("text/plain") || isText(media.Parent()))
}

// isWebPage asks for more than text/html does, which a list of reviews that starts with <p> or <b> would pass.
func isWebPage(text []byte) bool {
	page := strings.ToLower(strings.TrimSpace(string(text)))
	return strings.HasPrefix(page, "<") &&
		slices.ContainsFunc([]string{"<!doctype html", "<html", "<head>", "<body", "<style", "<table"}, func(tag string) bool { return strings.Contains(page, tag) })
}

// refusal calls a file what it is.
func refusal(media *mimetype.MIME) error {
	ending := strings.ToUpper(strings.TrimPrefix(media.Extension(), "."))
	family, _, _ := strings.Cut(media.String(), "/")
	switch {
	case media.Is("application/x-ole-storage"), ending == "XLS":
		return errors.New("this is an old or password-protected Office file; save it as .xlsx or CSV, with no password")
	case ending == "ODS":
		return errors.New("this is an OpenDocument spreadsheet; save it as .xlsx or CSV")
	case ending == "7Z", ending == "RAR", decompressors[media.Extension()] != nil:
		return fmt.Errorf("this is an archive (%s) that chorus does not open; unpack it first", ending)
	}
	what := cmp.Or(map[string]string{"image": "a picture", "audio": "a sound recording", "video": "a video"}[family],
		map[string]string{"PDF": "a document", "DOC": "a Word document", "DOCX": "a Word document", "RTF": "a document", "SQLITE": "a database"}[ending],
		"a file of another format")
	return fmt.Errorf("this is %s (%s); export the reviews as CSV, xlsx, JSON or plain text", what, cmp.Or(ending, media.String()))
}
