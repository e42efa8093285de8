package server_test

import (
	"crypto/rand"
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/mapweave/mapweave/internal/config"
)

// simulatedHosts answers simulated:// URLs in memory, since a real socket would stop simulated time.
type simulatedHosts struct{ sync.Map }

var hosts simulatedHosts

func init() { http.DefaultTransport.(*http.Transport).RegisterProtocol("simulated", &hosts) }

func (h *simulatedHosts) RoundTrip(request *http.Request) (*http.Response, error) {
	handler, _ := h.Load(request.URL.Host)
	recorder := httptest.NewRecorder()
	handler.(http.Handler).ServeHTTP(recorder, request)
	if err := request.Context().Err(); err != nil {
		return nil, err
	}
	return recorder.Result(), nil
}

// withMapServer returns the settings for a map server that the handler plays. Ann is the admin.
func withMapServer(t *testing.T, handler http.Handler) func(*config.Config) {
	host := rand.Text()
	hosts.Store(host, handler)
	t.Cleanup(func() { hosts.Delete(host) })
	return func(c *config.Config) { c.MapServerURL, c.Admins = "simulated://"+host, []string{"ann"} }
}

// mapServer tells the time of the last save, after a delay.
type mapServer struct {
	delay   time.Duration
	savedAt atomic.Pointer[time.Time]
}

func (m *mapServer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	at := m.savedAt.Load()
	select {
	case <-time.After(m.delay):
	case <-r.Context().Done():
	}
	if at == nil || r.URL.RequestURI() != "/map_time?map_id="+mapID {
		http.Error(w, `{"code":0}`, http.StatusNotFound)
		return
	}
	fmt.Fprintf(w, `{"code":1,"message":%q}`, at.UTC().Format(time.RFC3339Nano))
}

func TestReplayWithAMapServerInTrouble(t *testing.T) {
	answering := func(status int, body string) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { http.Error(w, body, status) })
	}
	for name, c := range map[string]struct {
		handler  http.Handler
		replayed int
	}{
		"slow":      {&mapServer{delay: 1900 * time.Millisecond}, 0},
		"too slow":  {&mapServer{delay: time.Hour}, 1},
		"failing":   {answering(http.StatusInternalServerError, `{"code":0}`), 1},
		"not JSON":  {answering(http.StatusOK, "<html>"), 1},
		"no time":   {answering(http.StatusOK, `{"code":1,"message":"yesterday"}`), 1},
		"zero time": {answering(http.StatusOK, `{"code":1,"message":"0001-01-01T00:00:00Z"}`), 1},
	} {
		t.Run(name, func(t *testing.T) {
			simulate(t, withMapServer(t, c.handler), func(w *world) {
				ann := w.join("ann")
				ann.do("AssetCreate", placing(1, 1)...)
				w.pass(w.config.SaveOverlap + time.Second)
				if saves, ok := c.handler.(*mapServer); ok {
					saves.savedAt.Store(new(time.Now()))
				}

				// Neither the join nor anyone's avatar waits for the map server.
				bo := w.join("bo")
				bo.send("MapReady")
				ann.send("PlayerMove", vector(1), vector(0))
				w.pass(moment)
				if got := bo.take(); len(only("PlayerMove$ann", got)) != 1 {
					w.Fatalf("bo got %q", got)
				}
				w.pass(2 * time.Second)
				if got := bo.heard(); len(only("AssetCreate", got)) != c.replayed || len(only("MapReady", got)) != 1 {
					w.Fatalf("bo got %q", got)
				}
			})
		})
	}
}

func TestSaveTimeIsAskedAgainAtAJoinRightAfterALeave(t *testing.T) {
	saves := &mapServer{}
	simulate(t, withMapServer(t, saves), func(w *world) {
		ann := w.join("ann")
		ann.do("AssetCreate", placing(1, 1)...)
		w.pass(w.config.SaveOverlap + time.Second)
		saves.savedAt.Store(new(time.Now()))
		ann.send("PlayerLeave")
		ann.do("PlayerJoin", "ann", mapID)
		ann.send("MapReady")
		w.pass(moment)
		ann.expect("MapReady$ann")
	})
}
