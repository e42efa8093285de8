package mongostore

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"strings"
	"syscall"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"

	"github.com/mapweave/mapweave/store"
)

var isAlive = bson.M{"$gt": bson.A{"$until", "$$NOW"}}

// process says who keeps a node alive.
type process struct {
	Token string // random
	Host  string
	PID   int
	Space string // within which PID has its meaning; empty except on Linux
}

func thisProcess() process {
	p := process{Token: rand.Text(), PID: os.Getpid()}
	p.Host, _ = os.Hostname()
	boot, bootErr := os.ReadFile("/proc/sys/kernel/random/boot_id")
	if namespace, err := os.Readlink("/proc/self/ns/pid"); err == nil && bootErr == nil {
		p.Space = strings.TrimSpace(string(boot)) + " " + namespace
	}
	return p
}

// seesEnded spares a restart the wait for a killed process's life to lapse.
func (p process) seesEnded(other process) bool {
	if p.Space == "" || p.Space != other.Space {
		return false
	}
	found, err := os.FindProcess(other.PID)
	if err != nil {
		return false
	}
	defer func() { _ = found.Release() }()
	return errors.Is(found.Signal(syscall.Signal(0)), os.ErrProcessDone)
}

// Heartbeat implements store.Leases.
func (s *Store) Heartbeat(ctx context.Context, node string) ([]string, error) {
	nodes := s.urgent.nodes
	renewIfFreeOrOwn := bson.A{
		bson.M{"$set": bson.M{"process": bson.M{"$cond": bson.A{isAlive, "$process", literal(s.process)}}}},
		bson.M{"$set": bson.M{"until": bson.M{"$cond": bson.A{
			bson.M{"$eq": bson.A{"$process.token", s.process.Token}}, bson.M{"$add": bson.A{"$$NOW", store.LeaseTTL.Milliseconds()}}, "$until",
		}}}},
	}
	for {
		var held struct{ Process process }
		if err := nodes.FindOneAndUpdate(ctx, bson.M{"_id": node}, renewIfFreeOrOwn, upsertAndReturn()).Decode(&held); err != nil {
			return nil, err
		}
		if held.Process.Token == s.process.Token {
			return liveNodes(ctx, nodes)
		}
		if !s.process.seesEnded(held.Process) {
			return nil, fmt.Errorf("%w, %q: it is process %d on %q; give each server a name of its own", store.ErrNameTaken, node, held.Process.PID, held.Process.Host)
		}
		if err := retire(ctx, nodes, node, held.Process); err != nil {
			return nil, err
		}
	}
}

func liveNodes(ctx context.Context, nodes *mongo.Collection) ([]string, error) {
	alive, err := findAll[struct {
		Name string `bson:"_id"`
	}](ctx, nodes, bson.M{"$expr": isAlive}, options.Find().SetSort(ascending("_id")))
	names := make([]string, len(alive))
	for i, node := range alive {
		names[i] = node.Name
	}
	return names, err
}

// Retire implements store.Leases. It leaves a name alone that another process has.
func (s *Store) Retire(ctx context.Context, node string) error {
	return retire(ctx, s.urgent.nodes, node, s.process)
}

func retire(ctx context.Context, nodes *mongo.Collection, node string, holder process) error {
	_, err := nodes.DeleteOne(ctx, bson.M{"_id": node, "process.token": holder.Token})
	return err
}
