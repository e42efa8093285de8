package logging

import (
	"encoding/json"
	"log/slog"
	"regexp"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/mapweave/mapweave/protocol"
)

func TestTextIsOnePlainLine(t *testing.T) {
	var out strings.Builder
	New(&out, "text").With("map", 7).WithGroup("player").Warn("join\nrefused", "user", "민수", "nick", "\x1b[2J\n")
	_, line, _ := strings.Cut(out.String(), " WARN  ")
	if want := `"join\nrefused" map=7 player.user=민수 player.nick="\x1b[2J\n"` + "\n"; line != want {
		t.Fatalf("got %q", out.String())
	}
}

func TestColourOnlyAddsEscapes(t *testing.T) {
	var out strings.Builder
	slog.New(newTextHandler(&out, true)).Error("failed", "n", 1)
	plain := regexp.MustCompile("\x1b\\[[0-9;]*m").ReplaceAllString(out.String(), "")
	if !strings.Contains(out.String(), "\x1b[31mERROR") || !strings.HasSuffix(plain, " ERROR failed n=1\n") {
		t.Fatalf("got %q", out.String())
	}
}

func TestJSON(t *testing.T) {
	var out strings.Builder
	New(&out, "json").Info("joined", "user", "ann")
	var line struct{ Msg, User string }
	if err := json.Unmarshal([]byte(out.String()), &line); err != nil || line.Msg != "joined" || line.User != "ann" {
		t.Fatalf("got %q, %v", out.String(), err)
	}
}

func TestLimitedCountsWhatItHoldsBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out strings.Builder
		log := Limited(New(&out, "text"))
		for i := range linesPerWindow + 5 {
			log.With("n", i).Info("refused")
		}
		log.Info("joined")
		time.Sleep(window)
		synctest.Wait()
		log.Info("refused", "n", "later")
		for text, want := range map[string]int{"refused n=": linesPerWindow + 1, "joined": 1, "lines held back like=refused count=5\n": 1} {
			if strings.Count(out.String(), text) != want {
				t.Errorf("want %d of %q in\n%s", want, text, out.String())
			}
		}
	})
}

func TestAJSONLogNamesACommand(t *testing.T) {
	var out strings.Builder
	if New(&out, "json").Warn("refused", "command", protocol.IDAssetMove); !strings.Contains(out.String(), `"command":"AssetMove"`) {
		t.Errorf("the log says %s", out.String())
	}
}
