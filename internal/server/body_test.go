package server

import (
	"bytes"
	"compress/gzip"
	"io"
	"net/http"
	"strings"
	"sync"
	"testing"
)

func encoded(r *http.Request) *http.Request {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = io.Copy(w, r.Body)
	w.Close()
	r.Body, r.ContentLength = io.NopCloser(&packed), int64(packed.Len())
	return with(r, "Content-Encoding", "gzip")
}

func TestGzipEncodedBodies(t *testing.T) {
	s := testServer(nil)
	expect(t, s, encoded(post("/v1/summarize", twoReviews)), 200, answer(s, post("/v1/summarize", twoReviews)).Body.String())
	expect(t, s, encoded(form("/v1/summarize", "{}", "a.csv", twoRows)), 200, "zipper")
	padding := strings.Repeat(" ", 2<<20)
	expect(t, s, encoded(post("/v1/summarize", padding+twoReviews)), 413, "--max-unpacked")
	expect(t, s, encoded(form("/v1/summarize", "{}", "a.csv", twoRows+padding)), 413, "--max-unpacked")
	expect(t, s, with(post("/v1/summarize", twoReviews), "Content-Encoding", "gzip"), 400, "not gzip")
	expect(t, s, with(post("/v1/summarize", twoReviews), "Content-Encoding", "br"), 415, "gzip")
}

func TestAWholeNumberIsAnIntegerHoweverWritten(t *testing.T) {
	s := testServer(nil)
	request := func(options string) *http.Request {
		return post("/v1/summarize", strings.TrimSuffix(twoReviews, "}")+`, "options": `+options+"}")
	}
	want := answer(s, request(`{"sentences": 1, "themes": 0}`)).Body.String()
	expect(t, s, request(`{"sentences": 1.0, "themes": 0e0, "points": null}`), 200, want)
	expect(t, s, form("/v1/summarize", `{"sentences": 1.0}`, "a.csv", twoRows), 200, "Coat")
	for _, wrong := range []string{"1.5", "1e30", `"1"`} {
		expect(t, s, request(`{"sentences": `+wrong+"}"), 400, "/options/sentences")
	}
}

func TestStalledUploadsHoldOnlyWhatTheySent(t *testing.T) {
	s := testServer(func(c *Config) { c.Jobs = 1 })
	var stalled sync.WaitGroup
	var clients []*io.PipeWriter
	stall := func(bytes int) {
		body, client := io.Pipe()
		r := form("/v1/summarize", "{}")
		r.Body, r.ContentLength, clients = body, -1, append(clients, client)
		stalled.Go(func() { answer(s, r) })
		_, _ = client.Write(make([]byte, bytes))
		_, _ = client.Write(nil) // which returns once the server asks for more
	}
	for range 20 {
		stall(10)
	}
	expect(t, s, form("/v1/summarize", "{}", "a.csv", twoRows), 200, "zipper")
	for range 1 + largeQueuePerJob {
		stall(int(s.config.BodyBytes))
	}
	expect(t, s, form("/v1/summarize", "{}", "a.csv", twoRows), 429, "busy")
	for _, client := range clients {
		client.Close()
	}
	stalled.Wait()
	expect(t, s, form("/v1/summarize", "{}", "a.csv", twoRows), 200, "zipper")
}

func TestAnnotateReturnsAnUploadsRows(t *testing.T) {
	s := testServer(nil)
	expect(t, s, form("/v1/annotate", `{"where": ["rating<3"]}`, "a.csv", twoRows), 200,
		"product,rating,text,sentiment,language,counted,points\nCoat,1,The zipper broke in a week.,negative,en,yes,\nCoat,5,It is warm and light.,,,filtered,\n")
	expect(t, s, form("/v1/annotate?format=parquet", "{}", "a.csv", twoRows), 200, "PAR1")
	expect(t, s, form("/v1/annotate?format=html", "{}", "a.csv", twoRows), 400, "xlsx")
	expect(t, s, post("/v1/annotate", twoReviews), 415, formType)
	wide := "text," + strings.Repeat("x", 1<<17) + "\n" + strings.Repeat("Fine.,1\n", 99)
	expect(t, s, form("/v1/annotate?format=jsonl", "{}", "a.csv", wide), 413, "answer")
}
