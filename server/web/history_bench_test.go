package web_test

import (
	"fmt"
	"testing"

	"github.com/mapweave/mapweave/internal/admin"
	"github.com/mapweave/mapweave/internal/config"
	"github.com/mapweave/mapweave/internal/testenv"
	"github.com/mapweave/mapweave/server/web/webtest"
)

// BenchmarkLongHistory previews and restores moments all through 1,000,000 edits to 10,000 objects.
func BenchmarkLongHistory(b *testing.B) {
	b.Run("embedded", func(b *testing.B) { longHistory(b, webtest.Start(b)) })
	b.Run("MongoDB", func(b *testing.B) {
		url := testenv.MongoURL(b)
		database := testenv.MongoDatabase(b, url)
		longHistory(b, webtest.Start(b, func(c *config.Config) { c.MongoURL, c.MongoDatabase = url, database }))
	})
}

func longHistory(b *testing.B, site *webtest.Site) {
	var moments []uint64
	for height := range 100 {
		moments = append(moments, webtest.Get[admin.Report](site, "PUT /api/scene?map=7", unfinishedScene(10_000, height)+"]}").Seq)
	}
	for name, route := range map[string]string{"preview": "GET /api/scene", "restore": "POST /api/restore"} {
		b.Run(name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				if answer := site.Admin(fmt.Sprint(route, "?map=7&seq=", moments[i*37%100]), ""); answer.Status != 200 {
					b.Fatal(answer.Body)
				}
			}
		})
	}
}
