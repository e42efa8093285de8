package web

import (
	"errors"

	"github.com/mapweave/mapweave/internal/admin"
	"github.com/mapweave/mapweave/server"
)

func (s *site) load(*request) (any, error) {
	return admin.Load(s.Server.Load()), nil
}

func (s *site) maps(r *request) (any, error) {
	maps, err := s.Server.Maps(r.Context())
	return convert(maps, func(m server.MapStatus) admin.Map { return admin.Map(m) }), err
}

func (s *site) mapInfo(r *request) (any, error) {
	mapID := r.mapID()
	if r.err != nil {
		return nil, r.err
	}
	info, err := s.Server.Map(r.Context(), mapID)
	return admin.MapInfo(info), err
}

func (r *request) mapChange() (change server.MapChange) {
	if name, given := r.text("name"); given {
		change.Name = &name
	}
	if owner, given := r.owner(); given {
		change.Owner = &owner
	}
	if _, given := r.text("private"); given {
		change.Private = new(r.flag("private"))
	}
	return change
}

func (s *site) createMap(r *request) (any, error) {
	mapID, with := r.mapID(), r.mapChange()
	create := func() error { return s.Server.CreateMap(r.Context(), mapID, with) }
	if from, copies := r.text("from"); copies {
		moment := s.moment(r, from)
		create = func() error { return s.Server.CopyMap(r.Context(), from, moment, mapID, with) }
	}
	return r.then(create, s.mapInfo)
}

func (s *site) changeMap(r *request) (any, error) {
	mapID, change := r.mapID(), r.mapChange()
	return r.then(func() error { return s.Server.ChangeMap(r.Context(), mapID, change) }, s.mapInfo)
}

func (s *site) deleteMap(r *request) (any, error) {
	mapID := r.mapID()
	if again, _ := r.text("confirm"); again != mapID {
		r.check("confirm", errors.New("must repeat the map's id, since deleting it cannot be undone"))
	}
	if err := r.finish(); err != nil {
		return nil, err
	}
	return map[string]string{"deleted": mapID}, s.Server.DeleteMap(r.Context(), mapID)
}

// convert never returns nil, which JSON would write as null.
func convert[From, To any](items []From, one func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = one(item)
	}
	return converted
}
