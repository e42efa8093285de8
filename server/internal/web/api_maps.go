package web

import (
	"net/http"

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

func (s *site) players(r *request) (any, error) {
	mapID := r.mapID()
	if r.err != nil {
		return nil, r.err
	}
	players, err := s.Server.Players(r.Context(), mapID)
	return convert(players, func(p server.PlayerStatus) admin.Player { return admin.Player(p) }), err
}

func (s *site) kick(r *request) (any, error) {
	mapID, user := r.mapID(), r.user()
	if r.err != nil {
		return nil, r.err
	}
	return map[string]string{"kicked": user}, s.Server.Kick(r.Context(), mapID, user)
}

func (s *site) creators(r *request) (any, error) {
	mapID := r.mapID()
	if r.err != nil {
		return nil, r.err
	}
	list, found, err := s.readCreators(r.Context(), mapID)
	if err == nil && !found { // tells a map without a list from a mistyped id
		_, err = s.Server.Players(r.Context(), mapID)
	}
	return admin.Creators{Admin: list.Admin, Users: orEmpty(list.Users)}, err
}

func (s *site) setCreator(r *request) (any, error) {
	mapID, user := r.mapID(), r.user()
	if r.err != nil {
		return nil, r.err
	}
	if err := s.Server.SetCreator(r.Context(), mapID, user, r.Method == http.MethodPut); err != nil {
		return nil, err
	}
	return s.creators(r)
}

// convert never returns nil, which JSON would write as null.
func convert[From, To any](items []From, one func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = one(item)
	}
	return converted
}
