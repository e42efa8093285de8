package backup

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/klauspost/compress/zstd"
)

// ErrBadFile means that a backup is cut short or damaged.
var ErrBadFile = errors.New("the backup is cut short or damaged")

// Contents is what a backup holds.
type Contents struct {
	At        int64    `json:"at"`
	Maps      int      `json:"maps"`
	Records   uint64   `json:"records"`
	Snapshots int      `json:"snapshots"`
	LeftOut   []string `json:"leftOut"`

	void []bool // for each beginMap
}

// Check reads a backup to its end, where its checksum is.
func Check(in io.Reader) (Contents, error) {
	c := Contents{LeftOut: []string{}}
	var beforeMap Contents
	err := read(in, func(e entry) error {
		if len(c.void) == 0 && e.kind != beginMap {
			return ErrBadFile
		}
		switch e.kind {
		case beginMap:
			c.void = append(c.void, false)
			if beforeMap = c; e.key != "" {
				c.Maps++
			}
		case voidMap:
			c = beforeMap
			c.void[len(c.void)-1] = true
		case record, pinnedRecord:
			c.Records++
		case snapshot:
			c.Snapshots++
		case leftOut:
			c.LeftOut = append(c.LeftOut, e.key)
		case theEnd:
			c.At = e.at
		case adminEntry, creatorEntry, document:
		default:
			return ErrBadFile
		}
		return nil
	})
	return c, err
}

func read(in io.Reader, visit func(entry) error) error {
	start := make([]byte, len(heading))
	n, err := io.ReadFull(in, start)
	switch found := string(start[:n]); {
	case strings.HasPrefix(heading, found) && err != nil:
		return fmt.Errorf("%w: %w", ErrBadFile, err)
	case !strings.HasPrefix(found, headingStart):
		return errors.New("it is not a file that `mapweave backup` wrote")
	case found != heading:
		return errors.New("the backup is damaged, or from a newer Mapweave")
	}
	unpacked, err := zstd.NewReader(in, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(windowBytes))
	if err != nil {
		return err
	}
	defer unpacked.Close()
	entries := bufio.NewReaderSize(unpacked, 64<<10)
	for {
		e, err := readEntry(entries)
		if err == nil && (e.kind == theEnd || e.kind == failure) {
			if _, err = entries.ReadByte(); err == nil {
				err = errors.New("there is more after its end")
			} else if errors.Is(err, io.EOF) {
				err = nil
			}
		}
		if err != nil {
			return fmt.Errorf("%w: %w", ErrBadFile, err)
		}
		if e.kind == failure {
			return fmt.Errorf("the store could not be read: %s", e.key)
		}
		if err := visit(e); err != nil || e.kind == theEnd {
			return err
		}
	}
}
