package web

import (
	"errors"
	"fmt"
	"net/http"

	"github.com/mapweave/mapweave/internal/admin"
	"github.com/mapweave/mapweave/protocol"
)

const keyHeader = "Idempotency-Key"

func (s *site) applyBatch(r *request) (any, error) {
	mapID, key := r.mapID(), r.Header.Get(keyHeader)
	if key == "" && r.Header[keyHeader] != nil {
		r.check(keyHeader, errors.New("is empty, which would not make a retry harmless"))
	}
	if err := r.finish(); err != nil {
		return nil, err
	}
	label, changes, err := admin.ReadBatch(http.MaxBytesReader(nil, r.Body, admin.MaxBatchText))
	if errors.As(err, new(*http.MaxBytesError)) {
		err = fmt.Errorf("%w: a batch may take at most %d MiB of text", protocol.ErrTooLarge, admin.MaxBatchText>>20)
	}
	if err != nil {
		return nil, badInput{err}
	}
	seq, err := s.Server.Apply(r.Context(), mapID, key, label, changes)
	return admin.Applied{Seq: seq}, err
}
