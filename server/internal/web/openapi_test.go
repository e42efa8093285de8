package web

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/mapweave/mapweave/internal/admin"
)

func TestOpenAPIDescribesTheRoutesAndDocuments(t *testing.T) {
	var file struct {
		Paths      map[string]map[string]any
		Components struct {
			Schemas map[string]struct{ Properties map[string]any }
		}
	}
	text, _ := openAPI.ReadFile("openapi.json")
	if err := json.Unmarshal(text, &file); err != nil {
		t.Fatal(err)
	}
	same := func(what string, described, real []string) {
		slices.Sort(described)
		if slices.Sort(real); !slices.Equal(described, real) {
			t.Errorf("%s: described %v, but there are %v", what, described, real)
		}
	}

	var routes []string
	for path, methods := range file.Paths {
		for method := range methods {
			routes = append(routes, strings.ToUpper(method)+" "+path)
		}
	}
	same("routes", routes, slices.Collect(AdminRoutes))

	for _, document := range []any{
		admin.Load{}, admin.Map{}, admin.Player{}, admin.Creators{}, admin.Change{}, admin.History{}, admin.Report{}, admin.Problem{},
		admin.MapInfo{}, admin.Role{}, admin.Ban{}, admin.Moment{}, admin.Left{}, admin.Edit{}, admin.Applied{},
	} {
		kind := reflect.TypeOf(document)
		var members []string
		for field := range kind.Fields() {
			members = append(members, strings.TrimSuffix(field.Tag.Get("json"), ",omitempty"))
		}
		same(kind.Name(), slices.Collect(maps.Keys(file.Components.Schemas[kind.Name()].Properties)), members)
	}
}

// AdminRoutes lets the outside tests try every route.
var AdminRoutes = slices.Values(slices.AppendSeq(slices.Collect(maps.Keys(new(site).adminRoutes())), maps.Keys(new(site).storeRoutes())))
