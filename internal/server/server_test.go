package server

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"maps"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/chorus/chorus"
)

func testServer(change func(*Config)) *Server {
	config := Config{BodyBytes: 1 << 20, UnpackedBytes: 1 << 20, Documents: 100, Timeout: time.Minute, Log: slog.New(slog.DiscardHandler)}
	if change != nil {
		change(&config)
	}
	return New(config)
}

const (
	twoReviews = `{"documents": [{"text": "The zipper broke.", "group": 7, "rating": 1, "date": "2024-03-01", "id": 12},
		{"text": "Warm and light.", "group": "7", "rating": 5, "date": "2024-03-02T10:00:00+02:00", "id": "b"}]}`
	twoRows = "product,rating,text\nCoat,1,The zipper broke in a week.\nCoat,5,It is warm and light.\n"
)

func get(path string) *http.Request {
	return httptest.NewRequest(http.MethodGet, "http://localhost:8080"+path, nil)
}

func post(path, body string) *http.Request {
	r := httptest.NewRequest(http.MethodPost, "http://localhost:8080"+path, strings.NewReader(body))
	r.Header.Set("Content-Type", jsonType)
	return r
}

// form posts options, then files as pairs of a name and a content.
func form(path, options string, files ...string) *http.Request {
	return formWith(path, []string{"options", options}, files...)
}

// formWith posts any fields, also as pairs.
func formWith(path string, fields []string, files ...string) *http.Request {
	var body strings.Builder
	parts := multipart.NewWriter(&body)
	for field := range slices.Chunk(fields, 2) {
		_ = parts.WriteField(field[0], field[1])
	}
	for file := range slices.Chunk(files, 2) {
		part, _ := parts.CreateFormFile("file", file[0])
		_, _ = io.WriteString(part, file[1])
	}
	parts.Close()
	return with(post(path, body.String()), "Content-Type", parts.FormDataContentType())
}

func with(r *http.Request, header, value string) *http.Request {
	if r.Header.Set(header, value); header == "Host" {
		r.Host = value
	}
	return r
}

func answer(s *Server, r *http.Request) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	s.ServeHTTP(w, r)
	return w
}

func expect(t *testing.T, s *Server, r *http.Request, status int, part string) {
	t.Helper()
	w := answer(s, r)
	if w.Code != status || !strings.Contains(w.Body.String(), part) {
		t.Errorf("want %d with %q, got %d: %.300s", status, part, w.Code, w.Body)
	}
	var p problem
	if status >= 400 && (w.Header().Get("Content-Type") != "application/problem+json" || json.Unmarshal(w.Body.Bytes(), &p) != nil || p.Status != status) {
		t.Errorf("%d is not a problem: %.300s", status, w.Body)
	}
}

func TestAnswers(t *testing.T) {
	s := testServer(nil)
	expect(t, s, get("/"), 200, "<title>chorus")
	expect(t, s, get("/healthz"), 200, "ok")
	expect(t, s, get("/page/settings"), 200, `"lexrank"`)
	expect(t, s, get("/viewer/assets/report.js"), 200, "showReport")
	expect(t, s, post("/v1/summarize", twoReviews), 200, `"group":"7","documents":2`)
	expect(t, s, post("/v1/summarize?format=csv", twoReviews), 200, "The zipper broke.,,1,12,")
	expect(t, s, form("/v1/summarize", `{"where": ["rating=5"], "sentences": 1}`, "a.csv", twoRows), 200, `"text":"It is warm and light.","file":"a.csv","row":3`)
	expect(t, s, form("/v1/summarize?format=markdown", `{}`, "a.csv", twoRows, "b.csv", twoRows), 200, "4 reviews")
	expect(t, s, form("/page/report", `{}`, "a.csv", twoRows), 200, "\n"+`{"report":`)
	expect(t, s, form("/page/report", `{"text": ["words"]}`, "a.csv", twoRows), 200, `"option":"text","candidates":["product","rating","text"]`)
	// Two of the summary's three words are among the reference's four.
	const score = `{"summary": "battery lasts long", "references": ["the battery lasts weeks"]}`
	expect(t, s, post("/v1/score", score), 200, `"recall": 0.5`)
	expect(t, s, post("/v1/score", `{"measures": ["rouge1"], "cases": [`+score+`, {"summary": "a",`+"\n"+`"references": ["a"]}]}`), 200, `"recall": 0.75`)
	expect(t, s, get("/metrics"), 200, `chorus_requests_total{route="/v1/summarize",status="200"} 4`)
}

func TestBadInputSaysHowToMendIt(t *testing.T) {
	s := testServer(nil)
	for body, want := range map[string]string{
		``:                               "cannot be read",
		`{"documents": [{"text": "a"}`:   "cannot be read",
		`[]`:                             "must be an object",
		`{}`:                             "no documents",
		`{"documents": [{"txt": "a"}]}`:  "/documents/0/txt is not a field",
		`{"documents": [{"text": 1}]}`:   "/documents/0/text holds the wrong kind",
		`{"documents": [{"date": "x"}]}`: "/documents/0/date: write a date as",
		`{"documents": [{"rating": 9}], "options": {"rating_scale": "1-5"}}`: "row 1",
		`{"documents": [{}], "options": {"method": "best"}}`:                 `"option":"method"`,
		`{"documents": [{}], "options": {"sentiment_model": "models"}}`:      "is not a field",
		`{"documents": [{}], "options": {"model": "some/model"}}`:            "is not a field",
	} {
		expect(t, s, post("/v1/summarize", body), 400, want)
	}
	expect(t, s, post("/v1/summarize", `{"documents": [{"text": "Fine."}], "options": {"method": "seq2seq"}}`), 400, "")
	expect(t, s, post("/v1/summarize?format=pdf", twoReviews), 400, "format must be")
	expect(t, s, form("/v1/summarize", `{}`), 400, "no part named")
	expect(t, s, form("/v1/summarize", `{}`, "a.csv", twoRows, "a.csv", twoRows), 400, "two files")
	expect(t, s, form("/v1/summarize", `{}`, "a.csv", twoRows+`Coat,3,"It is`), 400, "a.csv: row 4")
	cut := form("/v1/summarize", `{}`, "a.csv", twoRows)
	cut.Body = io.NopCloser(io.LimitReader(cut.Body, cut.ContentLength-80))
	expect(t, s, cut, 400, "did not arrive whole")
	expect(t, s, post("/v1/score", `{"summary": "a"}`), 400, "references")
	expect(t, s, with(post("/v1/summarize", twoReviews), "Content-Type", "text/plain"), 415, jsonType)
	expect(t, s, get("/v1/summarize"), 405, "POST")
	expect(t, s, get("/v2"), 404, "openapi")
}

// A new option with free text could be a path or a model's name, so it must be thought about here.
func TestNoOptionNamesAPathOrAModel(t *testing.T) {
	all, err := schemas()
	if err != nil {
		t.Fatal(err)
	}
	harmless := []string{"method", "similarity", "terms", "about", "polarity", "rating_scale"}
	for name, option := range all["Options"].Properties {
		if option.Type == "string" && !slices.Contains(harmless, name) {
			t.Errorf(`requests can set %q; tag it json:"-" if it names a file or a model`, name)
		}
	}
}

func TestOtherSitesAreRefused(t *testing.T) {
	s := testServer(nil)
	for _, host := range []string{"shop.example", "localhost.example:8080", "127.0.0.1.example"} {
		expect(t, s, with(get("/"), "Host", host), 403, "localhost")
	}
	for _, host := range []string{"LOCALHOST", "127.0.0.1:1", "[::1]:8080"} {
		expect(t, s, with(get("/healthz"), "Host", host), 200, "ok")
	}
	for _, origin := range []string{"https://shop.example", "http://localhost:3000", "null"} {
		expect(t, s, with(post("/v1/summarize", twoReviews), "Origin", origin), 403, "other sites")
	}
	expect(t, s, with(post("/v1/summarize", twoReviews), "Sec-Fetch-Site", "cross-site"), 403, "other sites")
	expect(t, s, with(post("/v1/summarize", twoReviews), "Origin", "http://localhost:8080"), 200, "groups")
}

func TestToken(t *testing.T) {
	if _, err := testServer(nil).Listen(":0"); !errors.Is(err, ErrNeedsToken) {
		t.Errorf("listened beyond loopback with no token: %v", err)
	}
	s := testServer(func(c *Config) { c.Token = "sesame" })
	for _, r := range []*http.Request{post("/v1/summarize", twoReviews), post("/v1/score", "{}"), form("/page/report", "{}"), get("/metrics")} {
		expect(t, s, r, 401, "Bearer")
		expect(t, s, with(r, "Authorization", "Bearer sesam"), 401, "Bearer")
	}
	expect(t, s, with(with(post("/v1/summarize", twoReviews), "Authorization", "Bearer sesame"), "Host", "reviews.example"), 200, "groups")
	expect(t, s, get("/healthz"), 200, "ok")
}

func TestLimits(t *testing.T) {
	s := testServer(nil)
	large := `{"documents": [{"text": "` + strings.Repeat("a ", 1<<19) + `"}]}`
	expect(t, s, post("/v1/summarize", large), 413, "--max-body")
	for _, unsized := range []*http.Request{post("/v1/summarize", large), form("/v1/summarize", "{}", "a.txt", large)} {
		unsized.ContentLength = -1
		expect(t, s, unsized, 413, "--max-body")
	}
	var packed strings.Builder
	packer := gzip.NewWriter(&packed)
	_, _ = io.WriteString(packer, twoRows+strings.Repeat("Coat,3,"+strings.Repeat("Fine. ", 5000)+"\n", 90))
	packer.Close()
	expect(t, s, form("/v1/summarize", "{}", "a.csv.gz", packed.String()), 413, "unpacks")
	expect(t, s, post("/v1/summarize", `{"documents": [{}`+strings.Repeat(",{}", 100)+`]}`), 413, "--max-documents")
	expect(t, s, form("/v1/summarize", "{}", "a.csv", twoRows+strings.Repeat("Coat,3,It is fine.\n", 99)), 413, "--max-documents")
	expect(t, s, post("/v1/summarize", `{"documents": [{"text": "Fine."}], "options": {"sentences": 2000000000, "words": 2000000000}}`), 200, "Fine.")

	hasty := testServer(func(c *Config) { c.Timeout = time.Nanosecond })
	expect(t, hasty, post("/v1/summarize", twoReviews), 413, "--timeout")
}

func TestABusyServerSaysSoAndStillTakesSmallRequests(t *testing.T) {
	s := testServer(func(c *Config) { c.Jobs = 1 })
	s.large.running <- struct{}{}
	s.large.waiting.Add(s.large.queue)
	expect(t, s, form("/v1/summarize", "{}", "a.csv", twoRows), 429, "busy")
	expect(t, s, post("/v1/summarize", twoReviews), 200, "groups")
	s.large.waiting.Add(-s.large.queue)
	s.large.leave()
	expect(t, s, form("/v1/summarize", "{}", "a.csv", twoRows), 200, "groups")
}

func TestTheLogHoldsNothingThatWasSent(t *testing.T) {
	var log bytes.Buffer
	s := testServer(func(c *Config) { c.Log = slog.New(slog.NewJSONHandler(&log, nil)) })
	s.route("GET", "/fail", func(*exchange) error { panic("zipper") })
	expect(t, s, post("/v1/summarize?zipper", twoReviews), 200, "zipper")
	expect(t, s, form("/v1/summarize", `{"text": ["zipper"]}`, "zipper.csv", twoRows), 400, "zipper")
	expect(t, s, get("/zipper"), 404, "")
	expect(t, s, get("/fail"), 500, "log")
	if strings.Count(log.String(), "\n") != 4 || strings.Contains(log.String()+answer(s, get("/metrics")).Body.String(), "zipper") {
		t.Error(log.String())
	}
}

// serveUntil runs a server on loopback with one more route, whose work the test controls.
func serveUntil(ctx context.Context, t *testing.T, work handler) (url string, ended <-chan error) {
	t.Helper()
	s := testServer(nil)
	s.route("POST", "/work", s.limited(func(x *exchange) error {
		if _, err := s.readJob(x); err != nil {
			return err
		}
		return work(x)
	}))
	listener, err := s.Listen("127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	result := make(chan error, 1)
	go func() { result <- s.Serve(ctx, listener, time.Minute) }()
	return "http://" + listener.Addr().String() + "/work", result
}

func send(ctx context.Context, url string, like *http.Request) (string, error) {
	r, _ := http.NewRequestWithContext(ctx, http.MethodPost, url, like.Body)
	r.Header = like.Header
	response, err := http.DefaultClient.Do(r)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	return string(body), err
}

func TestAClientThatLeavesStopsItsWork(t *testing.T) {
	for _, r := range []*http.Request{post("/", twoReviews), form("/", "{}", "a.csv", twoRows)} {
		client, leave := context.WithCancel(t.Context())
		stopped := make(chan error, 1)
		url, _ := serveUntil(t.Context(), t, func(x *exchange) error {
			leave()
			<-x.request.Context().Done()
			stopped <- x.request.Context().Err()
			return nil
		})
		if body, err := send(client, url, r); err == nil {
			t.Fatal(body)
		}
		if err := <-stopped; !errors.Is(err, context.Canceled) {
			t.Errorf("work ended with %v", err)
		}
	}
}

func TestShutdownLetsRequestsFinish(t *testing.T) {
	running, interrupt := context.WithCancel(t.Context())
	url, ended := serveUntil(running, t, func(x *exchange) error {
		interrupt()
		time.Sleep(50 * time.Millisecond)
		return x.writeJSON(x.request.Context().Err() == nil)
	})
	if body, err := send(t.Context(), url, post("/", twoReviews)); body != "true\n" || err != nil || <-ended != nil {
		t.Errorf("got %q, %v", body, err)
	}
}

func TestOpenAPIDescribesWhatIsSentAndAnswered(t *testing.T) {
	s := testServer(nil)
	text := strings.ReplaceAll(answer(s, get("/openapi.json")).Body.String(), "#/components/schemas/", "#/$defs/")
	var description struct {
		Paths      map[string]any
		Components struct{ Schemas map[string]*jsonschema.Schema }
	}
	if err := json.Unmarshal([]byte(text), &description); err != nil {
		t.Fatal(err, text)
	}
	if paths := slices.Sorted(maps.Keys(description.Paths)); !reflect.DeepEqual(paths, []string{"/healthz", "/metrics", "/v1/annotate", "/v1/changes", "/v1/codebook", "/v1/compare", "/v1/score", "/v1/summarize"}) {
		t.Errorf("paths %v", paths)
	}
	var many []chorus.Document
	for i := range 80 {
		text := []string{"The battery is great.", "It stopped working after a few months."}[i/50]
		many = append(many, chorus.Document{Text: text, Group: "ab"[i%2:][:1], Rating: new(4.0), Date: time.Date(2024, 1, i, 0, 0, 0, 0, time.UTC)})
	}
	request, _ := json.Marshal(map[string]any{"documents": many})
	report := answer(s, post("/v1/summarize", string(request))).Body.String()
	if !strings.Contains(report, `"points":[{"id":`) || description.Components.Schemas["Options"].Properties["points"] == nil {
		t.Errorf("points are not in the options, or in %s", report)
	}
	for name, example := range map[string]string{
		"SummarizeRequest": twoReviews, "UploadOptions": `{"method": "lead", "group_by": "none"}`,
		"Report": report, "Problem": answer(s, get("/v2")).Body.String(),
	} {
		var value any
		schema, err := (&jsonschema.Schema{Ref: "#/$defs/" + name, Defs: description.Components.Schemas}).Resolve(nil)
		if err := errors.Join(err, json.Unmarshal([]byte(example), &value)); err != nil {
			t.Fatal(err)
		}
		if err := schema.Validate(value); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}
