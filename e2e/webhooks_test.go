package e2e

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/mapweave/mapweave/internal/testenv"
)

func TestWebhooksAndKeysOutliveAKill(t *testing.T) {
	const secret = "whsec_dGhlIHNlY3JldCBvZiBhIHRlc3QncyB3ZWJob29rcw=="
	onEachStore(t, func(t *testing.T, storage testenv.Config) {
		verifier, err := standardwebhooks.NewWebhook(secret)
		noError(t, err)
		var down atomic.Bool
		var seen sync.Map
		told := make(chan string, 100)
		receiver := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			var message struct{ Type string }
			body, _ := io.ReadAll(r.Body)
			if down.Load() || verifier.Verify(body, r.Header) != nil || json.Unmarshal(body, &message) != nil {
				w.WriteHeader(http.StatusServiceUnavailable)
			} else if _, again := seen.LoadOrStore(r.Header.Get("Webhook-Id"), true); !again {
				told <- message.Type
			}
		}))
		t.Cleanup(receiver.Close)
		expect := func(types ...string) {
			t.Helper()
			for _, want := range types {
				select {
				case got := <-told:
					if got != want {
						t.Fatalf("got %s, want %s", got, want)
					}
				case <-time.After(time.Minute):
					t.Fatalf("no %s came", want)
				}
			}
		}
		d := deploy(t, storage, testenv.Config{"WebhookURL": receiver.URL, "WebhookSecret": secret})
		postBatch := func() string {
			request, _ := http.NewRequest(http.MethodPost, d.URL()+"/api/batch?map=7", strings.NewReader(`{"changes":[{"op":"create","id":"1","asset":"a","type":"t"}]}`))
			request.Header = http.Header{"Authorization": {"Bearer " + adminToken}, "Idempotency-Key": {"k"}}
			request.Close = true
			response, err := http.DefaultClient.Do(request)
			noError(t, err)
			defer response.Body.Close()
			body, _ := io.ReadAll(response.Body)
			return fmt.Sprint(response.StatusCode, " ", string(body))
		}

		ann := d.joined("ann", "7")
		expect("map.created", "player.joined")
		down.Store(true)
		first := postBatch()
		ann.Do("MapInit")
		d.Kill()
		down.Store(false)
		d.Start()
		if again := postBatch(); again != first || !strings.HasPrefix(first, "200 ") {
			t.Errorf("the batch got %s, and its retry %s", first, again)
		}
		ann.Send("PlayerLeave")
		expect("map.edited", "map.cleared", "player.left")
		if output, state := d.Command("", "maps", "delete", "7", "--yes"); !state.Success() {
			t.Fatal(output)
		}
		expect("map.deleted")
	})
}
