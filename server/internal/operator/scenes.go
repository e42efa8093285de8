package operator

import (
	"context"
	"time"

	"github.com/mapweave/mapweave/commands"
	"github.com/mapweave/mapweave/internal/journal"
	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
)

// Scene is a map's objects at a moment, deleted ones included, with open drags as players saw them.
type Scene struct {
	Seq        uint64
	At         int64
	Objects    []*scene.Object
	Properties scene.Properties
}

func sceneOf(s *state.State) Scene { return Scene{s.Seq, s.At, s.Shown(), s.Scene.Properties()} }

// Scenes reads and replaces whole scenes. Each change happens all at once or not at all.
type Scenes struct {
	maps  *access
	past  *Past
	rules *commands.Rules
}

// SceneAt returns the scene as it was at a moment.
func (s *Scenes) SceneAt(ctx context.Context, mapID string, at journal.Moment) (Scene, error) {
	if at == journal.Now {
		return readNow(ctx, s.maps, mapID, sceneOf)
	}
	then, err := s.past.load(ctx, mapID, at)
	if err != nil {
		return Scene{}, err
	}
	return sceneOf(then), nil
}

// Restore makes the scene what it was at a moment.
func (s *Scenes) Restore(ctx context.Context, mapID string, at journal.Moment) (commands.Report, error) {
	return s.restore(ctx, mapID, at, s.replace)
}

// TryRestore says what Restore would do.
func (s *Scenes) TryRestore(ctx context.Context, mapID string, at journal.Moment) (commands.Report, error) {
	return s.restore(ctx, mapID, at, s.try)
}

type replacer func(ctx context.Context, mapID string, with *commands.Replacement) (commands.Report, error)

func (s *Scenes) restore(ctx context.Context, mapID string, at journal.Moment, replace replacer) (commands.Report, error) {
	then, err := s.SceneAt(ctx, mapID, at)
	if err != nil {
		return commands.Report{}, err
	}
	return replace(ctx, mapID, &commands.Replacement{Objects: then.Objects, Properties: then.Properties, Cause: state.ByRestore})
}

// Import is ImportScene with only objects.
func (s *Scenes) Import(ctx context.Context, mapID string, objects []*scene.Object) (commands.Report, error) {
	return s.ImportScene(ctx, mapID, Scene{Objects: objects}, "")
}

// ImportScene replaces the scene, and hands the map to the owner if one is named. It makes the map if there is none.
func (s *Scenes) ImportScene(ctx context.Context, mapID string, with Scene, owner string) (commands.Report, error) {
	checked, err := commands.CheckImport(mapID, with.Objects, with.Properties)
	if err == nil && owner != "" {
		if err = protocol.CheckUser(owner); err != nil {
			err = commands.AsRefusal(err)
		}
	}
	if err != nil {
		return commands.Report{}, err
	}
	report, err := s.replace(ctx, mapID, checked)
	if err != nil {
		return report, err
	}
	// A map without a list gets one, with or without an owner, unless a map server keeps the lists.
	lists, err := s.maps.store.Creators(ctx, []string{mapID})
	if err == nil && (owner != "" || len(lists) == 0 && s.rules.FirstClaims) {
		err = s.maps.force(ctx, mapID, &protocol.AccessEdit{Action: protocol.AccessHandOver, Target: owner})
	}
	return report, err
}

func (s *Scenes) replace(ctx context.Context, mapID string, with *commands.Replacement) (commands.Report, error) {
	return s.maps.rooms.Operate(ctx, mapID, commands.Request{Replacement: with})
}

// try has the rules decide on a copy of the map.
func (s *Scenes) try(ctx context.Context, mapID string, with *commands.Replacement) (commands.Report, error) {
	now, err := readNow(ctx, s.maps, mapID, (*state.State).Clone)
	if err != nil {
		return commands.Report{}, err
	}
	decision := commands.NewJudge(s.rules).Decide(now, commands.Request{Operator: true, Replacement: with}, commands.Moment{Now: time.Now().UnixMilli()})
	if decision.Refusal != nil {
		return commands.Report{}, decision.Refusal
	}
	decision.Report.Seq = decision.Report.Before
	return *decision.Report, nil
}
