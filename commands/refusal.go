package commands

import (
	"errors"
	"fmt"

	"github.com/mapweave/mapweave/protocol"
)

// Refusal is why a request changed nothing.
type Refusal struct {
	Code   string // one of a fixed few, for programs and metrics
	Reason string // for people
	Object string // the object in question, if the request could name several
	Holder string // who has locked it
}

func (r *Refusal) Error() string { return r.Reason }

// Is makes refusals with one code equal for errors.Is.
func (r *Refusal) Is(target error) bool {
	other, ok := target.(*Refusal)
	return ok && r != nil && other != nil && other.Code == r.Code
}

func (r *Refusal) about(object string) *Refusal {
	return &Refusal{Code: r.Code, Reason: fmt.Sprintf("object %q: %s", object, r.Reason), Object: object}
}

func refusal(code, reason string) *Refusal { return &Refusal{Code: code, Reason: reason} }

func lockedBy(object, holder string) *Refusal {
	return &Refusal{Code: ErrLocked.Code, Reason: fmt.Sprintf("object %q: %s holds it", object, holder), Object: object, Holder: holder}
}

func tooLarge(what string, limit int, unit string) *Refusal {
	return refusal(ErrTooLarge.Code, fmt.Sprintf("%s can have at most %d %s", what, limit, unit))
}

// The refusals that the rules give.
var (
	ErrUnknownCommand  = refusal("unknown_command", "the server has no such command")
	ErrUnhandled       = refusal("unhandled", "the server's handler for this command would not have stored it")
	ErrNotJoined       = refusal("not_joined", "this user has not joined from this address")
	ErrNotCreator      = refusal("not_creator", "only the map's creators can edit it")
	ErrNotAdmin        = refusal("not_admin", "only the map's admin can change its creators")
	ErrNotHolder       = refusal("not_holder", "select the object first")
	ErrLocked          = refusal("locked", "another player holds the object")
	ErrDeleted         = refusal("deleted", "the object has been deleted")
	ErrUnknownObject   = refusal("unknown_object", "the map has no such object")
	ErrExists          = refusal("exists", "another object has this id")
	ErrCycle           = refusal("cycle", "an object cannot be its own ancestor")
	ErrTooDeep         = refusal("too_deep", fmt.Sprintf("a tree can be at most %d objects deep", protocol.MaxDepth))
	ErrFlatParent      = refusal("flat_parent", "the parent's scale is zero, so nothing in it has a place of its own in the world")
	ErrDragOver        = refusal("drag_over", "this drag has ended")
	ErrTooLarge        = refusal("too_large", "the request is too large")
	ErrMapTooLarge     = refusal("map_too_large", "the map is as large as MaxMapBytes allows")
	ErrAdminStays      = refusal("admin_stays", "the map's admin cannot be removed")
	ErrMapFull         = refusal("map_full", "the map has as many players as MaxMapPlayers allows")
	ErrTooManyObjects  = refusal("too_many_objects", "the map has as many objects as MaxObjects allows")
	ErrTooManyCreators = refusal("too_many_creators", "the map has as many creators as MaxCreators allows")
	ErrStoreAway       = refusal("store_away", "the store is not answering; try again shortly")
	ErrRefusedEarlier  = refusal("refused_earlier", "the command was refused when it first arrived")
	ErrNothingToUndo   = refusal("nothing_to_undo", "there is nothing to undo")
	ErrNothingToRedo   = refusal("nothing_to_redo", "there is nothing to redo")
	ErrChangedSince    = refusal("changed_since", "someone else has changed the object since, so this step is skipped")
	ErrOnlySaved       = refusal("only_saved", "only the map server knows how the object was, so this step is skipped")

	errSavedObject = refusal(ErrOnlySaved.Code, "only the map server knows the object, so it can only be moved or deleted")
)

// AsRefusal returns the error's refusal. Any other error is one of form.
func AsRefusal(err error) *Refusal {
	if why, ok := errors.AsType[*Refusal](err); ok {
		return why
	}
	switch {
	case errors.Is(err, protocol.ErrUnknownCommand):
		return ErrUnknownCommand
	case errors.Is(err, protocol.ErrTooLarge):
		return refusal(ErrTooLarge.Code, err.Error())
	}
	return refusal("malformed", err.Error())
}
