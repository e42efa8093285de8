package web

import (
	"errors"
	"net/http"

	"github.com/mapweave/mapweave/commands"
	"github.com/mapweave/mapweave/internal/admin"
	"github.com/mapweave/mapweave/server"
)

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

func (s *site) roles(r *request) (any, error) {
	mapID := r.mapID()
	if r.err != nil {
		return nil, r.err
	}
	roles, err := s.Server.Roles(r.Context(), mapID)
	return convert(roles, func(role server.UserRole) admin.Role { return admin.Role(role) }), err
}

func (s *site) setRole(r *request) (any, error) {
	mapID, user := r.mapID(), r.user()
	name, _ := r.text("role")
	role := commands.RoleNamed(name)
	if role.String() != name {
		r.check("role", errors.New("must be viewer, creator, admin or none"))
	}
	return r.then(func() error { return s.Server.SetRole(r.Context(), mapID, user, role) }, s.roles)
}
