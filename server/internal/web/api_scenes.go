package web

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"

	"github.com/mapweave/mapweave/internal/admin"
	"github.com/mapweave/mapweave/internal/journal"
	"github.com/mapweave/mapweave/internal/thrift"
	"github.com/mapweave/mapweave/scene"
	"github.com/mapweave/mapweave/server"
)

const (
	// An import takes about so many times its file in memory. A long one of unknown length is taken for a large one.
	importGrowth, unknownLength = 7, 32 << 20
	// So files are read together only up to importsAtOnce bytes, and a larger one alone.
	importsAtOnce, leastImport = 16 << 20, 256 << 10
)

var errSceneTooLarge = fmt.Errorf("a scene file may be at most %d MiB", admin.MaxSceneBytes>>20)

func fileOf(mapID string, s server.Scene) sceneFile {
	return sceneFile{head: admin.SceneHead{Map: mapID, Seq: s.Seq, At: s.At}, Scene: admin.Scene{Objects: s.Objects, Properties: s.Properties}}
}

func (s *site) restore(r *request) (any, error) {
	mapID, dryRun := r.mapID(), r.flag("dryRun")
	moment := s.moment(r, mapID)
	if moment == journal.Now {
		r.check("seq or at", errors.New("one of them, or ago or moment, must name the moment to restore"))
	}
	if err := r.finish(); err != nil {
		return nil, err
	}
	restore := s.Server.Restore
	if dryRun {
		restore = s.Server.TryRestore
	}
	done, err := restore(r.Context(), mapID, moment)
	return report(done, dryRun), err
}

func (s *site) exportScene(r *request) (any, error) {
	mapID, format := r.mapID(), r.sceneFormat()
	moment := s.moment(r, mapID)
	if r.err != nil {
		return nil, r.err
	}
	then, err := s.Server.SceneAt(r.Context(), mapID, moment)
	file := fileOf(mapID, then)
	file.format = format
	return file, err
}

func (s *site) importScene(r *request) (any, error) {
	mapID := r.mapID()
	owner, _ := r.owner()
	if r.err != nil {
		return nil, r.err
	}
	if r.ContentLength > admin.MaxSceneBytes {
		return nil, errSceneTooLarge
	}
	body, length := measured(r.Body, r.ContentLength)
	weight := min(max(length, leastImport), importsAtOnce)
	if err := s.importing.Acquire(r.Context(), weight); err != nil {
		return nil, err
	}
	defer s.importing.Release(weight)
	defer thrift.Allow(importGrowth * length)()
	file, err := admin.ReadScene(body, s.Config.MaxObjects)
	if errors.As(err, new(*http.MaxBytesError)) {
		return nil, errSceneTooLarge
	} else if err != nil {
		return nil, badInput{err}
	}
	notes := unityNotes(file.Objects)
	done, err := s.Server.ImportScene(r.Context(), mapID, server.Scene{Objects: file.Objects, Properties: file.Properties}, owner)
	if list, _, failed := s.readCreators(r.Context(), mapID); failed == nil && list.Admin == "" {
		notes = append(notes, "The map has no owner, and joining it makes nobody one.")
	}
	return report(done, false, notes...), err
}

// measured reads a little ahead in a body of unknown length, as most are small.
func measured(body io.Reader, length int64) (io.Reader, int64) {
	if length >= 0 {
		return body, length
	}
	ahead := bufio.NewReaderSize(body, leastImport)
	if all, err := ahead.Peek(leastImport); errors.Is(err, io.EOF) {
		return ahead, int64(len(all))
	}
	return ahead, unknownLength // An error comes again to the next reader.
}

func unityNotes(objects []*scene.Object) []string {
	count, first := 0, ""
	for _, o := range objects {
		if _, err := strconv.ParseInt(o.ID, 10, 32); err != nil {
			count, first = count+1, cmp.Or(first, o.ID)
		}
	}
	if count == 0 {
		return nil
	}
	return []string{fmt.Sprintf("Ids that are not 32-bit integers: %d, such as %q. The Next Reality Unity client throws on them; Mapweave's own clients take any id.", count, first)}
}

func report(r server.Report, dryRun bool, notes ...string) admin.Report {
	return admin.Report{
		Before: r.Before, Seq: r.Seq, Created: r.Created, Moved: r.Moved, Deleted: r.Deleted,
		Lost: orEmpty(r.Lost), LostCount: r.LostCount, Left: []admin.Left{}, DryRun: dryRun, Notes: orEmpty(notes),
	}
}
