//go:build slow

package server

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
)

// A tab is a page in Chromium, which is $CHORUS_CHROMIUM or else found on PATH.
// A warning or an error on its console fails the test.
type tab struct {
	t   *testing.T
	ctx context.Context
}

func newTab(t *testing.T) *tab {
	t.Helper()
	// The defaults turn background networking off, and the sandbox only for root.
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.DisableGPU,
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true), chromedp.WindowSize(1280, 900))
	if path := os.Getenv("CHORUS_CHROMIUM"); path != "" {
		options = append(options, chromedp.ExecPath(path))
	}
	allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, closeTab := chromedp.NewContext(allocator)
	t.Cleanup(release)
	if err := chromedp.Do(ctx); err != nil {
		t.Fatal("Chromium did not start; put it on PATH or name it in CHORUS_CHROMIUM: ", err)
	}
	console, done := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(done)
		for message, err := range console {
			if err == nil && message.Type != chromedp.ConsoleDebug {
				t.Error("console:", message)
			}
		}
	}()
	t.Cleanup(func() { closeTab(); <-done })
	return &tab{t, ctx}
}

// openPage starts a server with room for real files, and opens its page.
func openPage(t *testing.T, token string) (*tab, *Server) {
	t.Helper()
	s := testServer(func(c *Config) {
		c.BodyBytes, c.UnpackedBytes, c.Documents, c.Jobs, c.Token = 64<<20, 128<<20, 500_000, 1, token
	})
	site := httptest.NewServer(s)
	t.Cleanup(site.Close)
	b := newTab(t)
	b.do(chromedp.Navigate(site.URL))
	return b, s
}

func result[T any](b *tab, action chromedp.Action[T]) T {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, time.Minute)
	defer cancel()
	value, err := chromedp.Run(ctx, action)
	if err != nil {
		b.t.Fatal(err)
	}
	return value
}

func evaluate[T any](b *tab, script string) T {
	b.t.Helper()
	return result(b, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
}

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	result(b, chromedp.Steps(steps...))
}

func (b *tab) click(selector string) {
	b.t.Helper()
	b.do(chromedp.Click(chromedp.CSS(selector)))
}

// see waits until the first element to match is on show with the given text.
func (b *tab) see(selector, text string) {
	b.t.Helper()
	shown := evaluate[string](b, fmt.Sprintf(`(async () => {
		for (const end = Date.now() + 30000; ; await new Promise((next) => setTimeout(next, 10))) {
			const element = document.querySelector(%q), text = element?.checkVisibility() ? element.innerText : null;
			if (text?.includes(%q) || Date.now() > end) return text ?? "nothing, in: " + document.body.innerText.replaceAll(%[2]q, "…");
		}
	})()`, selector, text))
	if !strings.Contains(shown, text) {
		b.t.Fatalf("%s: want %q, got %.600s", selector, text, shown)
	}
}

// set gives a control a value, as a user would.
func (b *tab) set(selector, value string) {
	b.t.Helper()
	evaluate[any](b, fmt.Sprintf(`{
		const control = document.querySelector(%q);
		control.value = %q;
		for (const name of ["input", "change"]) control.dispatchEvent(new Event(name, { bubbles: true }));
	}; 0`, selector, value))
}

func (b *tab) upload(paths ...string) {
	b.t.Helper()
	b.do(chromedp.SetUploadFiles(chromedp.CSS("#files"), paths))
}

// download picks a format from the menu, and returns the file's path.
func (b *tab) download(format string) string {
	b.t.Helper()
	folder := b.t.TempDir()
	b.do(chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		_, err := chromedp.Call(ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{
			Behavior: browser.SetDownloadBehaviorBehaviorAllow, DownloadPath: folder, EventsEnabled: new(true),
		})
		return err
	}))
	b.click(".menu summary")
	result(b, chromedp.WaitEvent(browser.DownloadProgress,
		func(e browser.EventDownloadProgress) bool { return e.State == "completed" },
		chromedp.Click(chromedp.CSS(".menu [name="+format+"]"))))
	saved, _ := filepath.Glob(filepath.Join(folder, "*-summary.*"))
	if len(saved) != 1 {
		b.t.Fatalf("downloaded %q", saved)
	}
	return saved[0]
}

// checkCounts opens every count on the page, and all its pages of reviews.
func (b *tab) checkCounts() {
	b.t.Helper()
	got := evaluate[struct {
		Checked int
		Wrong   []string
	}](b, `(async () => {
		const wrong = [], counts = document.querySelectorAll("main .opens .count");
		for (const count of counts) {
			count.click();
			const panel = document.querySelector("dialog[open]"), more = panel.querySelector(".more");
			while (!more.hidden) more.click();
			const rows = panel.querySelectorAll(".reviews li").length;
			if (rows !== Number(count.textContent.replace(/\D/g, ""))) wrong.push(count.parentElement.title + ": " + count.textContent + " opens " + rows);
			panel.remove();
		}
		return { Checked: counts.length, Wrong: wrong };
	})()`)
	if got.Checked < 10 || len(got.Wrong) > 0 {
		b.t.Errorf("of %d counts, wrong: %q", got.Checked, got.Wrong)
	}
}

func writeFile(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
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
