// Package backup copies all that a store holds to a stream, and back. docs/storage.md describes the format.
package backup

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"io"
	"math"
)

// The file is a heading, which names the version, and then a Zstandard stream of entries.
const (
	headingStart = "mapweave backup "
	heading      = headingStart + "1\n"
)

// entry is one thing in a backup. Its kind says which fields it uses.
type entry struct {
	kind kind
	seq  uint64
	at   int64
	key  string
	data []byte
}

type kind byte

// These letters are stored.
const (
	beginMap     kind = 'M' // key is the id, or empty for the server's documents
	voidMap      kind = 'V' // the map changed while it was read, and begins again
	adminEntry   kind = 'A' // key; begins the creator list
	creatorEntry kind = 'C' // key
	document     kind = 'D' // key, data
	record       kind = 'R' // seq, at, data
	pinnedRecord kind = 'P' // seq, at, data
	snapshot     kind = 'S' // seq, at, data
	leftOut      kind = 'L' // key says what the backup lacks, and why
	failure      kind = 'F' // key says why the backup ends here
	theEnd       kind = 'E' // at is when the backup began
)

func (e entry) write(out *bufio.Writer) error {
	head := binary.AppendVarint(binary.AppendUvarint(append(out.AvailableBuffer(), byte(e.kind)), e.seq), e.at)
	head = append(binary.AppendUvarint(head, uint64(len(e.key))), e.key...)
	_, _ = out.Write(binary.AppendUvarint(head, uint64(len(e.data)))) // an error stays for the next write
	_, err := out.Write(e.data)
	return err
}

func readEntry(in *bufio.Reader) (e entry, err error) {
	letter, kindErr := in.ReadByte()
	seq, seqErr := binary.ReadUvarint(in)
	at, atErr := binary.ReadVarint(in)
	key, keyErr := readBytes(in)
	data, dataErr := readBytes(in)
	return entry{kind(letter), seq, at, string(key), data}, cmp.Or(kindErr, seqErr, atErr, keyErr, dataErr)
}

// readBytes takes memory as the bytes arrive, since a damaged size may be anything.
func readBytes(in *bufio.Reader) ([]byte, error) {
	size, err := binary.ReadUvarint(in)
	if err != nil || size == 0 {
		return nil, err
	}
	if size <= 1<<16 {
		data := make([]byte, size)
		_, err := io.ReadFull(in, data)
		return data, err
	}
	if size > math.MaxUint32 {
		return nil, errors.New("an entry is too large")
	}
	var data bytes.Buffer
	_, err = io.CopyN(&data, in, int64(size))
	return data.Bytes(), err
}
