package commands

// Refusal is why a request changed nothing.
type Refusal struct {
	Code   string // one of a fixed few, for programs and metrics
	Reason string // for people
}

func (r *Refusal) Error() string { return r.Reason }

// The refusals that the rules give.
var (
	ErrUnknownCommand  = &Refusal{"unknown_command", "the server has no such command"}
	ErrNotJoined       = &Refusal{"not_joined", "this user has not joined from this address"}
	ErrNotCreator      = &Refusal{"not_creator", "only the map's creators can edit it"}
	ErrNotAdmin        = &Refusal{"not_admin", "only the map's admin can change its creators"}
	ErrNotHolder       = &Refusal{"not_holder", "select the object first"}
	ErrLocked          = &Refusal{"locked", "another player holds the object"}
	ErrDeleted         = &Refusal{"deleted", "the object has been deleted"}
	ErrExists          = &Refusal{"exists", "another object has this id"}
	ErrAdminStays      = &Refusal{"admin_stays", "the map's admin cannot be removed"}
	ErrMapFull         = &Refusal{"map_full", "the map has as many players as MaxMapPlayers allows"}
	ErrTooManyObjects  = &Refusal{"too_many_objects", "the map has as many objects as MaxObjects allows"}
	ErrTooManyCreators = &Refusal{"too_many_creators", "the map has as many creators as MaxCreators allows"}
	ErrStoreAway       = &Refusal{"store_away", "the store is not answering; try again shortly"}
	ErrRefusedEarlier  = &Refusal{"refused_earlier", "the command was refused when it first arrived"}
	ErrNothingToUndo   = &Refusal{"nothing_to_undo", "there is nothing to undo"}
	ErrNothingToRedo   = &Refusal{"nothing_to_redo", "there is nothing to redo"}
	ErrChangedSince    = &Refusal{"changed_since", "someone else has changed the object since, so this step is skipped"}
	ErrOnlySaved       = &Refusal{"only_saved", "only the map server knows how the object was, so this step is skipped"}
)
