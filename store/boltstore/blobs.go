package boltstore

import (
	"context"
	"errors"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

// A blob is data of any size: a numbered bucket of pieces, keyed by their offset.
// Pieces are small because bolt copies a value whenever a neighbour is added,
// and needs consecutive free pages for it.
const pieceBytes = 16<<10 - 32

// writeBlob stores data a step at a time, and calls finish in the last transaction.
func (s *Store) writeBlob(ctx context.Context, data []byte, finish func(tx *bolt.Tx, blob uint64) error) error {
	var blob uint64
	for start := 0; start == 0 || start < len(data); start += stepBytes {
		end := min(start+stepBytes, len(data))
		err := s.update(ctx, func(tx *bolt.Tx) (err error) {
			if start == 0 {
				if blob, err = startBlob(tx); err != nil {
					return err
				}
			}
			pieces := tx.Bucket(blobsBucket).Bucket(numberKey(blob))
			for offset := start; offset < end; offset += pieceBytes {
				if err := pieces.Put(numberKey(uint64(offset)), data[offset:min(offset+pieceBytes, end)]); err != nil {
					return err
				}
			}
			if end < len(data) {
				return nil
			}
			return errors.Join(tx.Bucket(unfinishedBucket).Delete(numberKey(blob)), finish(tx, blob))
		})
		if err != nil {
			if start > 0 {
				s.abandonBlob(context.WithoutCancel(ctx), blob)
			}
			return err
		}
	}
	return nil
}

func startBlob(tx *bolt.Tx) (uint64, error) {
	blob, err := tx.Bucket(blobsBucket).NextSequence()
	if err != nil {
		return 0, err
	}
	if _, err := tx.Bucket(blobsBucket).CreateBucket(numberKey(blob)); err != nil {
		return 0, err
	}
	return blob, tx.Bucket(unfinishedBucket).Put(numberKey(blob), []byte{1})
}

// abandonBlob gives the space back, which a full disk needs. If that fails, the next Open does it.
func (s *Store) abandonBlob(ctx context.Context, blob uint64) {
	_ = s.update(ctx, func(tx *bolt.Tx) error {
		if tx.Bucket(unfinishedBucket).Get(numberKey(blob)) == nil {
			return nil // the commit that reported failure got through
		}
		return dropBlob(tx, blob)
	})
}

// readBlob returns less than size if the blob is dropped meanwhile.
func (s *Store) readBlob(ctx context.Context, blob, size uint64) ([]byte, error) {
	var data []byte
	for uint64(len(data)) < size {
		start := len(data)
		err := s.view(ctx, func(tx *bolt.Tx) error {
			pieces := tx.Bucket(blobsBucket).Bucket(numberKey(blob))
			if pieces == nil {
				return nil
			}
			if data == nil {
				data = make([]byte, 0, min(size, uint64(tx.Size())))
			}
			for len(data) < start+stepBytes {
				piece := pieces.Get(numberKey(uint64(len(data))))
				if len(piece) == 0 {
					break
				}
				data = append(data, piece...)
			}
			s.touched.Add(int64(len(data) - start))
			return nil
		})
		if err != nil || len(data) == start {
			return nil, err
		}
	}
	return data, nil
}

func dropBlob(tx *bolt.Tx, blob uint64) error {
	if err := tx.Bucket(blobsBucket).DeleteBucket(numberKey(blob)); err != nil && !errors.Is(err, bolterrors.ErrBucketNotFound) {
		return err
	}
	return tx.Bucket(unfinishedBucket).Delete(numberKey(blob))
}

func dropUnfinishedBlobs(tx *bolt.Tx) error {
	cursor := tx.Bucket(unfinishedBucket).Cursor()
	for key, _ := cursor.First(); key != nil; key, _ = cursor.First() {
		if err := dropBlob(tx, keyNumber(key)); err != nil {
			return err
		}
	}
	return nil
}
