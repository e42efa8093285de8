package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/mapweave/mapweave/client"
	"github.com/mapweave/mapweave/internal/auth"
)

const (
	buildBatch = 10_000
	udpHeaders = 28 // counted against Mapweave, though TCP's are not against Hocuspocus
)

// countedConn adds up the bytes in both directions.
type countedConn struct {
	net.Conn
	bytes *atomic.Int64
}

func (c countedConn) count(n int, err error) (int, error) {
	if err == nil {
		c.bytes.Add(int64(n + udpHeaders))
	}
	return n, err
}

func (c countedConn) Read(data []byte) (int, error)  { return c.count(c.Conn.Read(data)) }
func (c countedConn) Write(data []byte) (int, error) { return c.count(c.Conn.Write(data)) }

// editingPlayers plays with the Go client what hocuspocus/players.js does with theirs.
type editingPlayers struct {
	editingWork
	address string
	bytes   atomic.Int64
	joined  []*client.Client
}

func playMapweave(ctx context.Context, address string, work editingWork, watch *stopwatch) error {
	p := &editingPlayers{editingWork: work, address: address}
	defer p.close()
	ids, err := p.build(ctx)
	if err != nil {
		return err
	}
	measured := func() error { return p.joinAndCheck(ctx) }
	if p.drags > 0 {
		for err == nil && len(p.joined) < p.players {
			err = p.join(ctx, len(p.joined) > 1)
		}
		if err := errors.Join(err, p.joined[0].SetSelection(ctx, ids...), p.drag(ctx, ids[0], 1)); err != nil {
			return err
		}
		measured = func() error { return p.drag(ctx, ids[0], p.drags) }
	}
	before := p.bytes.Load()
	watch.start()
	err = measured()
	watch.end(int(p.bytes.Load() - before))
	return err
}

// join with deaf keeps no scene, so that one core can carry all players.
func (p *editingPlayers) join(ctx context.Context, deaf bool) error {
	user := fmt.Sprint("player", len(p.joined))
	token, err := auth.Mint(tokenSecret, user, "1", time.Hour)
	if err != nil {
		return err
	}
	c, err := client.Dial(ctx, client.Options{
		Addresses: []string{p.address}, User: user, Token: token, Map: "1", NoScene: deaf,
		Dial: func(ctx context.Context, address string) (net.Conn, error) {
			conn, err := client.DialUDP(ctx, address)
			return countedConn{conn, &p.bytes}, err
		},
	})
	if err == nil {
		p.joined = append(p.joined, c)
	}
	return err
}

func (p *editingPlayers) close() {
	for _, c := range p.joined {
		_ = c.Close() // the server is thrown away
	}
}

func (p *editingPlayers) build(ctx context.Context) (ids []string, err error) {
	for err = p.join(ctx, p.drags == 0); err == nil && len(ids) < p.objects; {
		var b client.Batch
		for i := len(ids); i < p.objects && len(b.Changes) < buildBatch; i++ {
			at := client.Transform{Position: client.Vector{X: float32(i%317) * 1.37, Z: float32(i/317) * 1.37}, Rotation: client.Vector{Y: float32(i % 360)}}
			ids = append(ids, strconv.Itoa(100_000+i))
			b.Create(ids[i], client.Object{Asset: fmt.Sprint("prop-", i%30), Type: "prop", Transform: at})
		}
		err = errors.Join(p.joined[0].Apply(ctx, &b), p.joined[0].Wait(ctx))
	}
	return ids, err
}

func (p *editingPlayers) joinAndCheck(ctx context.Context) error {
	err := p.join(ctx, false)
	if err == nil {
		p.joined[1].View(func(s *client.Scene) {
			if len(s.Objects) != p.objects {
				err = errors.New("the joiner lacks objects")
			}
		})
	}
	return err
}

// drag returns when the watcher has the first object where the last drop put it.
func (p *editingPlayers) drag(ctx context.Context, first string, times int) (err error) {
	const step = 0.125
	xAt := func(c *client.Client) (x float32) {
		c.View(func(s *client.Scene) { x = s.Objects[first].Position.X })
		return x
	}
	editor, ticker := p.joined[0], time.NewTicker(time.Second/time.Duration(p.hz))
	defer ticker.Stop()
	want := xAt(editor) + float32(times*p.frames)*step
	for range times {
		drag := editor.BeginDrag(client.Vector{})
		for frame := 1; frame <= p.frames; frame++ {
			err = errors.Join(err, drag.To(ctx, client.Transform{Position: client.Vector{X: float32(frame) * step}}))
			<-ticker.C
		}
		err = errors.Join(err, drag.Drop(ctx))
	}
	err = errors.Join(err, editor.Wait(ctx))
	for ; err == nil && xAt(p.joined[1]) != want; time.Sleep(time.Millisecond) {
		err = ctx.Err()
	}
	return err
}
