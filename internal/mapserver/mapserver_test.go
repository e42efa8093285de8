package mapserver

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"
)

func TestSaveTime(t *testing.T) {
	const oddID = "7&map_id=8 #민수"
	answers := map[string]string{
		oddID:      `{"code":1,"message":"2024-11-27T14:12:09.1234567+09:00"}`,
		"code 0":   `{"code":0,"message":"2024-11-27T05:12:09Z"}`,
		"future":   `{"code":1,"message":"2999-01-01T00:00:00Z"}`,
		"RFC 3339": `{"code":1,"message":"2024-11-27 05:12:09"}`,
		"read":     `<html>`,
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		answer, known := answers[r.FormValue("map_id")]
		if !known || r.URL.Path != "/api/map_time" {
			w.WriteHeader(http.StatusNotFound)
		}
		fmt.Fprint(w, answer)
	}))
	defer server.Close()

	got, err := SaveTime(t.Context(), server.URL+"/api/", oddID)
	if err != nil || !got.Equal(time.Date(2024, 11, 27, 5, 12, 9, 123456700, time.UTC)) {
		t.Errorf("got %v, %v", got, err)
	}
	for _, cause := range []string{"code 0", "future", "RFC 3339", "read", "404"} {
		if _, err := SaveTime(t.Context(), server.URL+"/api", cause); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v", cause, err)
		}
	}
}

func TestSilentServerIsGivenUpWithoutItsPassword(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }))
	defer server.Close()
	_, err := SaveTime(t.Context(), strings.Replace(server.URL, "//", "//ann:hunter2@", 1), "7")
	if err == nil || !strings.Contains(err.Error(), context.DeadlineExceeded.Error()) || strings.Contains(err.Error(), "hunter2") {
		t.Fatalf("got %v", err)
	}
}
