package store

import (
	"context"
	"crypto/rand"
	"encoding/hex"
	"fmt"
	"strings"
	"unicode/utf8"
)

// The limits of a Document, in bytes.
const (
	MaxDocumentKey   = 1 << 10
	MaxDocumentValue = 1 << 20
)

// CachePrefix begins the keys of documents that can be made again from the log.
// They may be many, so they are listed only when asked for, and are in no backup.
const CachePrefix = "cache/"

// Listed reports whether Documents returns the key for the prefix.
func Listed(key, prefix string) bool {
	return strings.HasPrefix(key, prefix) && strings.HasPrefix(key, CachePrefix) == strings.HasPrefix(prefix, CachePrefix)
}

// Document is a small value that is kept outside any log.
type Document struct {
	Key   string
	Value []byte
}

// Documents holds each map's documents, and under the map id "" the whole server's.
type Documents interface {
	PutDocument(ctx context.Context, mapID, key string, value []byte) error
	// Document returns nil if there is none, and only then.
	Document(ctx context.Context, mapID, key string) ([]byte, error)
	// DeleteDocument does nothing if there is none.
	DeleteDocument(ctx context.Context, mapID, key string) error
	// Documents returns those that are Listed under the prefix, sorted by key.
	// If some are damaged, it returns the others with the error.
	Documents(ctx context.Context, mapID, prefix string) ([]Document, error)
}

// Check refuses a document that is beyond the limits.
func (d Document) Check() error {
	if len(d.Key) > MaxDocumentKey || !utf8.ValidString(d.Key) {
		return fmt.Errorf("a document's key must be UTF-8 of at most %d bytes, unlike %.40q", MaxDocumentKey, d.Key)
	}
	if len(d.Value) > MaxDocumentValue {
		return fmt.Errorf("the document %.40q has %d bytes, and the limit is %d", d.Key, len(d.Value), MaxDocumentValue)
	}
	return nil
}

// ConstantID implements Store.ID with Store.Constant.
func ConstantID(ctx context.Context, s Store) (string, error) {
	fresh := make([]byte, 16)
	rand.Read(fresh)
	id, err := s.Constant(ctx, "id", fresh)
	return hex.EncodeToString(id), err
}
