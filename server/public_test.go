package server_test

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/mapweave/mapweave/internal/must"
	"github.com/mapweave/mapweave/server"
)

func TestAProgramCanNameEachTypeOfTheAdminCalls(t *testing.T) {
	named := map[string]bool{}
	ast.Inspect(must.Get(parser.ParseFile(token.NewFileSet(), "admin.go", nil, 0)), func(node ast.Node) bool {
		if alias, ok := node.(*ast.TypeSpec); ok {
			of := alias.Type.(*ast.SelectorExpr)
			named[of.X.(*ast.Ident).Name+"."+of.Sel.Name] = true
		}
		return true
	})
	var check func(call string, of reflect.Type)
	check = func(call string, of reflect.Type) {
		if strings.Contains(of.PkgPath(), "/internal/") && !named[path.Base(of.PkgPath())+"."+of.Name()] {
			t.Errorf("%s has the type %v, which has no public name", call, of)
		}
		if of.Kind() == reflect.Slice || of.Kind() == reflect.Pointer {
			check(call, of.Elem())
		}
	}
	operator, _ := reflect.TypeFor[server.Server]().FieldByName("Operator")
	for call := range operator.Type.Methods() {
		for i := 1; i < call.Type.NumIn(); i++ {
			check(call.Name, call.Type.In(i))
		}
		for result := range call.Type.Outs() {
			check(call.Name, result)
		}
	}
	if operator.Type.NumMethod() < 20 {
		t.Errorf("only %d calls were checked", operator.Type.NumMethod())
	}
}

func TestAProgramNamesMomentsByPositionAndTime(t *testing.T) {
	simulate(t, nil, func(w *world) {
		first := w.furnish(1, 1)
		w.pass(time.Minute)
		between := time.Now().UnixMilli()
		w.pass(time.Minute)
		w.furnish(2, 1)
		for moment, want := range map[server.Moment]int{server.AtSeq(first.Before): 0, server.AtSeq(first.Seq): 1, server.AtTime(between): 1, server.Now: 2} {
			if then, err := w.server.SceneAt(w.Context(), mapID, moment); err != nil || len(then.Objects) != want {
				w.Errorf("at %+v there are %d objects, not %d: %v", moment, len(then.Objects), want, err)
			}
		}
		if _, err := w.server.SceneAt(w.Context(), mapID, server.AtTime(1)); !errors.Is(err, server.ErrNoMoment) {
			w.Errorf("a time before the history gives %v", err)
		}
	})
}
