// Example joins a map, places a crate, drags it along, and prints what happens meanwhile.
//
//	go run ./client/example [HOST:PORT]
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"strconv"
	"time"

	"github.com/mapweave/mapweave/client"
	"github.com/mapweave/mapweave/protocol"
)

func main() {
	address := "127.0.0.1:8050"
	if len(os.Args) > 1 {
		address = os.Args[1]
	}
	if err := run(address); err != nil {
		log.Fatal(err)
	}
}

func run(address string) (err error) {
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
	defer cancel()
	ann, err := client.Dial(ctx, client.Options{
		Addresses: []string{address}, User: "ann", Nickname: "Ann", Map: "7",
		OnEvent: func(event client.Event) {
			if event.Kind == client.Applied {
				fmt.Println(protocol.Text(event.Command))
			}
		},
	})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, ann.Close()) }()

	id := strconv.Itoa(int(rand.Int32()))
	place := client.Transform{Scale: client.Vector{X: 1, Y: 1, Z: 1}}
	crate := client.Object{Asset: "crate", Type: "prop", MeshCollider: true, Rigidbody: true, Transform: place}
	if err := errors.Join(ann.Create(ctx, id, crate), ann.Select(ctx, id), ann.Wait(ctx)); err != nil {
		return err // for example a *client.Refusal, if ann is not a creator of this map
	}
	for range 10 {
		place.Position.X++
		if err := ann.MoveObject(ctx, id, place); err != nil {
			return err
		}
		time.Sleep(time.Second / 60)
	}
	if err := errors.Join(ann.Deselect(ctx, id), ann.Wait(ctx)); err != nil {
		return err
	}
	fmt.Println("the crate is at", ann.Scene().Objects[id].Position)
	return nil
}
