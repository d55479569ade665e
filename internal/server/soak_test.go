//go:build slow

package server

import (
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

var soakTime = flag.Duration("soak", 15*time.Second, "how long TestSoak runs")

// A trial is a request, and the answer that it had from a server with nothing else to do.
type trial struct {
	path, contentType, body string
	status                  int
	want                    string
}

func newTrial(s *Server, r *http.Request) trial {
	body, _ := io.ReadAll(r.Body)
	t := trial{path: r.URL.RequestURI(), contentType: r.Header.Get("Content-Type"), body: string(body)}
	w := answer(s, with(post(t.path, t.body), "Content-Type", t.contentType))
	t.status, t.want = w.Code, w.Body.String()
	return t
}

// smallRequest has words and options of its own, so that the server's caches fill and turn over.
func smallRequest(random *rand.Rand) *http.Request {
	var documents []map[string]any
	for range 8 {
		text := fmt.Sprintf("The w%x is %s. I had it for %d days.", random.Uint32(), []string{"great", "awful"}[random.IntN(2)], random.IntN(99))
		documents = append(documents, map[string]any{"text": text, "rating": 1 + random.IntN(5)})
	}
	body, _ := json.Marshal(map[string]any{"documents": documents, "options": map[string]any{"sentences": 1 + random.IntN(24)}})
	return post("/v1/summarize", string(body))
}

// damaged cuts a text short and overwrites a few of its bytes.
func damaged(random *rand.Rand, text string) string {
	bytes := []byte(text[:1+random.IntN(len(text))])
	for range 3 {
		bytes[random.IntN(len(bytes))] = byte(random.Uint32())
	}
	return string(bytes)
}

// liveHeap collects twice, which also empties the pools. It leaves out the cache
// of summarizers, which holds anything from one to its limit as it turns over.
func liveHeap(s *Server) int {
	s.summarizers.lock.Lock()
	s.summarizers.byOptions = nil
	s.summarizers.lock.Unlock()
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

// TestSoak sends a steady mix of small, large and malformed requests, about a
// hundred a second, to a server of its own on loopback.
func TestSoak(t *testing.T) {
	limits := func(c *Config) { c.BodyBytes, c.UnpackedBytes, c.Documents = 4<<20, 16<<20, 50_000 }
	quiet, random := testServer(limits), rand.New(rand.NewPCG(1, 1))
	var trials []trial
	for range 300 {
		trials = append(trials, newTrial(quiet, smallRequest(random)))
	}
	for range 40 {
		trials = append(trials,
			newTrial(quiet, post("/v1/summarize", damaged(random, twoReviews))),
			newTrial(quiet, form("/v1/summarize", "{}", "a.csv", damaged(random, madeUpExport(20)))))
	}
	for i, format := range []string{"json", "html", "csv"} {
		trials = append(trials, newTrial(quiet, form("/v1/summarize?format="+format, "{}", "a.csv", madeUpExport(5000<<i))))
	}
	busy := testServer(limits)
	site := httptest.NewServer(busy)
	defer site.Close()

	var answered atomic.Int64
	round := func(seed uint64, length time.Duration) {
		var clients sync.WaitGroup
		for client := range uint64(4) {
			clients.Go(func() {
				random, pace := rand.New(rand.NewPCG(seed, client)), time.NewTicker(40*time.Millisecond)
				for end := time.Now().Add(length); time.Now().Before(end) && !t.Failed(); <-pace.C {
					trials[random.IntN(len(trials))].repeat(t, site)
					answered.Add(1)
				}
			})
		}
		clients.Wait()
		site.CloseClientConnections()
	}
	round(1, *soakTime/5)
	heap, goroutines := liveHeap(busy), runtime.NumGoroutine()
	round(2, *soakTime*4/5)
	heapAfter, goroutinesAfter := liveHeap(busy), runtime.NumGoroutine()
	runtime.KeepAlive(trials)
	t.Logf("%d requests; live heap %d KiB after the first fifth, %d KiB at the end", answered.Load(), heap>>10, heapAfter>>10)
	if heapAfter > heap+2<<20 || goroutinesAfter > goroutines+16 {
		t.Errorf("the heap grew, or goroutines did, from %d to %d", goroutines, goroutinesAfter)
	}
}

func (c *trial) repeat(t *testing.T, site *httptest.Server) {
	response, err := site.Client().Post(site.URL+c.path, c.contentType, strings.NewReader(c.body))
	if err != nil {
		t.Error(err)
		return
	}
	defer response.Body.Close()
	got, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode != c.status || c.status >= 500 || string(got) != c.want {
		t.Errorf("%s: got %d %.200s (%v), want %d %.200s", c.path, response.StatusCode, got, err, c.status, c.want)
	}
}

// madeUpExport returns reviews of three readers over a year. The Lark's battery turns bad in September.
func madeUpExport(rows int) string {
	random := rand.New(rand.NewPCG(1, uint64(rows)))
	var out strings.Builder
	out.WriteString("product,rating,date,country,customer,review\n")
	for row := range rows {
		product, date := []string{"Lark", "Lark", "Wren", "Finch"}[row%4], time.Date(2024, 1, 5+random.IntN(350), 0, 0, 0, 0, time.UTC)
		rating, text := 5, ""
		for _, part := range []string{"battery", "screen", "speaker", "cover"} {
			risk := 0.15
			if part == "battery" && product == "Lark" && date.Month() >= time.September {
				risk = 0.9
			}
			if random.Float64() < 0.5 {
				continue
			}
			if random.Float64() < risk {
				rating, text = rating-1, text+"The "+part+" is terrible. "
			} else {
				text += "The " + part + " is excellent. "
			}
		}
		fmt.Fprintf(&out, "%s,%d,%s,%s,customer-%d,%sIt was no. %d.\n", product, rating, date.Format(time.DateOnly), []string{"DE", "FR", "US"}[row%3], row, text, row)
	}
	return out.String()
}
