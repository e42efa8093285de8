// Package mapserver asks the external map server when a map was last saved.
package mapserver

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"
)

const (
	timeout   = 2 * time.Second
	maxAnswer = 4096
)

// SaveTime fails if the map has no save, the answer takes over 2 s, or the time is in the future.
func SaveTime(ctx context.Context, baseURL, mapID string) (time.Time, error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	address := strings.TrimRight(baseURL, "/") + "/map_time?map_id=" + url.QueryEscape(mapID)
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return time.Time{}, errors.New("MapServerURL is not a URL") // err would quote its password
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return time.Time{}, fmt.Errorf("the map server did not answer: %w", err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return time.Time{}, fmt.Errorf("the map server answered with status %d", response.StatusCode)
	}
	return readSaveTime(io.LimitReader(response.Body, maxAnswer))
}

func readSaveTime(body io.Reader) (time.Time, error) {
	var answer struct {
		Code    int    `json:"code"`
		Message string `json:"message"`
	}
	if err := json.NewDecoder(body).Decode(&answer); err != nil {
		return time.Time{}, fmt.Errorf("cannot read the map server's answer: %w", err)
	}
	if answer.Code != 1 {
		return time.Time{}, fmt.Errorf("the map server answered with code %d", answer.Code)
	}
	saved, err := time.Parse(time.RFC3339Nano, answer.Message)
	if err != nil {
		return time.Time{}, fmt.Errorf("the map server's save time %q is not in RFC 3339 form", answer.Message)
	}
	if saved.After(time.Now()) {
		return time.Time{}, fmt.Errorf("the map server's save time %s is in the future", answer.Message)
	}
	return saved, nil
}
