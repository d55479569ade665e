package server

import (
	"context"
	"net/http"
	"strings"
	"testing"
)

// A terseWriter says the same of any text.
type terseWriter struct{}

func (terseWriter) Fits(string) bool { return true }

func (terseWriter) Generate(context.Context, string, int) (string, error) {
	return "The zipper broke.", nil
}

func TestOnlyAServerWithAModelWrites(t *testing.T) {
	plain, writing := testServer(nil), testServer(func(c *Config) { c.Models.Generator = terseWriter{} })
	for _, c := range []struct {
		server *Server
		status int
		says   string
	}{{plain, http.StatusBadRequest, "start the server with --model"}, {writing, http.StatusOK, `"generated"`}} {
		if got := answer(c.server, form("/v1/summarize", `{"method": "hybrid"}`, "a.csv", twoRows)); got.Code != c.status || !strings.Contains(got.Body.String(), c.says) {
			t.Errorf("got %d %s, want %d and %s", got.Code, got.Body, c.status, c.says)
		}
		if offered := strings.Contains(answer(c.server, get("/page/settings")).Body.String(), "hybrid"); offered != (c.server == writing) {
			t.Errorf("the page offers hybrid: %t", offered)
		}
	}
}
