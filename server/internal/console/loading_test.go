package console_test

import (
	"context"
	"testing"
	"time"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

func secondVisit(t *testing.T, browser context.Context) {
	site := startSite(t, nil)
	for _, fetched := range []string{"true", "false"} {
		b := openTab(t, browser, site.URL()).join("ann", "7")
		b.waitFor(`performance.getEntriesByType("resource").some((file) => /\.(js|css)$/.test(file.name) && file.transferSize > 0)`, fetched)
		b.click("#leave")
	}
}

// BenchmarkLoading opens a map over a link with a round trip of 400 ms, in a new browser and then again.
func BenchmarkLoading(t *testing.B) {
	link := startLink(t, startStreet(t, nil).URL())
	link.slow(400 * time.Millisecond)
	for t.Loop() {
		b := openTab(t, startBrowser(t), "about:blank")
		for _, visit := range []string{"first", "second"} {
			start := time.Now()
			call(b, page.Navigate, page.NavigateParams{URL: link.URL}) // which does not wait for all files
			run(b, chromedp.WaitVisible("#join"))
			t.ReportMetric(time.Since(start).Seconds(), visit+"-form-s")
			b.join(visit, "7")
			t.ReportMetric(time.Since(start).Seconds(), visit+"-map-s")
			t.ReportMetric(eval[float64](b, `performance.getEntriesByType("resource").reduce((sum, file) => sum + file.transferSize, 0) / 1000`), visit+"-kB")
			b.do(chromedp.Navigate("about:blank"))
		}
	}
}
