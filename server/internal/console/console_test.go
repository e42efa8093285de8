package console_test

import (
	"context"
	"maps"
	"strconv"
	"strings"
	"testing"

	"github.com/mapweave/mapweave/internal/testenv"
)

func TestConsole(t *testing.T) {
	browser := startBrowser(t)
	for name, test := range map[string]func(*testing.T, context.Context){
		"two tabs and a UDP client edit together": editTogether,
		"several objects are one step":            editSeveral,
		"the keyboard is enough":                  keyboardAlone,
		"a slow link edits the right object":      slowLink,
		"a slow link asks each question once":     slowModeration,
		"moderation outlasts an outage":           moderationAcrossOutage,
		"a stop loses no edit":                    stop.losesNoEdit,
		"a kill loses no edit":                    kill.losesNoEdit,
		"a pause loses no edit":                   pause.losesNoEdit,
		"a phone":                                 phone,
		"the first screen":                        firstScreen,
		"the operator manages maps":               manageMaps,
		"tokens":                                  tokens,
		"names stay text":                         namesStayText,
		"history keeps its place":                 longHistory,
		"the demo":                                visitDemo,
		"a second visit fetches no file":          secondVisit,
		"people come and go":                      managePeople,
		"a vandal":                                vandalAlone,
		"a vandal on another node":                vandalInCluster,
	} {
		t.Run(name, func(t *testing.T) { test(t, browser) })
	}
}

// join also puts the camera in a known place.
func (b *tab) join(name, mapID string) *tab {
	b.t.Helper()
	b.fill("#join-map", mapID)
	b.fill("#join-name", name)
	b.click("#join-submit")
	b.sees("#status", "Live")
	eval[any](b, "(Object.assign(view.camera, {x: 0, z: 0, zoom: 20}), view.redraw(), true)")
	return b
}

func openAsOperator(t testing.TB, browser context.Context, site site) *tab {
	b := openTab(t, browser, site.URL()+"/#admin="+site.credential())
	b.sees("#maps", "")
	return b
}

// joinAsText joins map 7 as the Unity client does.
func joinAsText(t testing.TB, site site, user, nickname string) *testenv.TextClient {
	c := testenv.DialText(t, site.Addr(), user)
	c.Do("PlayerJoin", nickname, "7")
	c.Do("MapReady")
	return c
}

func create(c *testenv.TextClient, asset, id, position string) {
	c.Do("AssetCreate", asset, id, position, "0/0/0", "1/1/1", "Object", "True", "True")
}

// unityScene folds a text client's datagrams as the Unity client does, into each object's position and rotation.
func unityScene(datagrams []string) map[string][6]float32 {
	scene := map[string][6]float32{}
	pose := func(vectors []string) (numbers [6]float32) {
		for i, text := range strings.Split(strings.Join(vectors, "/"), "/") {
			number, _ := strconv.ParseFloat(text, 32)
			numbers[i] = float32(number)
		}
		return numbers
	}
	for _, datagram := range datagrams {
		command, rest, _ := strings.Cut(datagram, "$")
		f := strings.Split(rest, ";")
		has := func(id string) bool { _, ok := scene[id]; return ok }
		switch {
		case command == "AssetCreate" && !has(f[3]):
			scene[f[3]] = pose(f[4:6])
		case command == "AssetMove" && has(f[2]):
			scene[f[2]] = pose(f[3:5])
		case command == "AssetDelete":
			delete(scene, f[2])
		case command == "MapInit":
			clear(scene)
		}
	}
	return scene
}

func (b *tab) agreesWith(unity *testenv.TextClient) {
	b.t.Helper()
	testenv.Eventually(b.t, "the same scene in the tab and over UDP", func() bool {
		return maps.Equal(unityScene(unity.Received()), eval[map[string][6]float32](b,
			`Object.fromEntries([...client.scene.objects.keys()].map((id) => [id, client.scene.world(id)]).map(([id, {position: p, rotation: r}]) => [id, [p.x, p.y, p.z, r.x, r.y, r.z]]))`))
	})
}
