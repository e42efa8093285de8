package config

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/spf13/pflag"
)

func write(t *testing.T, path, content string) string {
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestVariablesOfOthersAreLeftAlone(t *testing.T) {
	others := []string{"MAPWEAVE_TOKEN=a.b.c", "MAPWEAVE_NAME=/game/mapweave", "MAPWEAVE_ENV_MAPWEAVE_HOST=0.0.0.0"}
	for _, service := range []string{"MAPWEAVE", "MAPWEAVE_HTTP", "MAPWEAVE_GAME_SERVER"} {
		for _, rest := range []string{
			"SERVICE_HOST=10.0.0.11", "SERVICE_PORT=8060", "SERVICE_PORT_GAME_UDP=8050", "PORT=tcp://10.0.0.11:8060",
			"PORT_8050_UDP=udp://10.0.0.11:8050", "PORT_8050_UDP_PROTO=udp", "PORT_8060_TCP_PORT=8060", "PORT_8060_TCP_ADDR=10.0.0.11",
		} {
			others = append(others, service+"_"+rest)
		}
	}
	if got, err := load(t, "", others...); err != nil || !reflect.DeepEqual(got, Default()) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestValuesAsPlatformsWriteThem(t *testing.T) {
	got, err := load(t, `{"MaxObjects": 1e+06, "HTTPPort": 8061.0, "Retention": "30d"}`, "MAPWEAVE_PEERHINTS=Yes", "MAPWEAVE_SEGMENTATION=off",
		"MAPWEAVE_MONGOURL=mongodb://x\r", "MAPWEAVE_ADMINTOKEN=0123456789abcdef\n", `MAPWEAVE_ADMINS=["ann lee", 1234]`, "MAPWEAVE_ALLOWEDHOSTS=a\r\nb\r\n")
	want := Default()
	want.MaxObjects, want.HTTPPort, want.Retention, want.PeerHints, want.Segmentation = 1_000_000, 8061, 720*time.Hour, true, false
	want.MongoURL, want.AdminToken = "mongodb://x", "0123456789abcdef"
	want.Admins, want.AllowedHosts = []string{"ann lee", "1234"}, []string{"a", "b"}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestSecretsFromFilesBeatTheFileButNotAFlag(t *testing.T) {
	dir, a, b := t.TempDir(), strings.Repeat("a, ", 11)+"a", strings.Repeat("b", 32)
	got, err := load(t, `{"AdminToken": "from-the-settings-file"}`, "--mongo-url=mongodb://flag",
		"MAPWEAVE_MONGOURL_FILE="+write(t, filepath.Join(dir, "mongo"), "mongodb://secret"),
		"MAPWEAVE_ADMINTOKEN_FILE="+write(t, filepath.Join(dir, "admin"), "\ufefffrom-a-secret-file\r\n"),
		"MAPWEAVE_TOKENSECRET_FILE="+write(t, filepath.Join(dir, "new"), b+"\n"),
		"MAPWEAVE_OLDTOKENSECRETS_FILE="+write(t, filepath.Join(dir, "old"), a+"\r\n\r\n"+b))
	want := Default()
	want.MongoURL, want.AdminToken, want.TokenSecret, want.OldTokenSecrets = "mongodb://flag", "from-a-secret-file", b+"\n", []string{a, b}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestTheOldServersFile(t *testing.T) {
	t.Chdir(t.TempDir())
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	AddFlags(flags)
	write(t, oldServerFile, `{"MongoURL": "mongodb://old", "GameServerPort": "8051"}`)
	if got, err := Load(flags); err != nil || got.MongoURL != "mongodb://old" || got.GameServerPort != 8051 {
		t.Errorf("alone: %+v, %v", got, err)
	}
	write(t, defaultFile, `{"GameServerPort": 8050}`)
	if _, err := Load(flags); err == nil || !strings.Contains(err.Error(), "ServerConfig.json sets MongoURL") {
		t.Errorf("beside a config.json that would start empty: %v", err)
	}
	write(t, defaultFile, `{"MongoURL": "mongodb://new", "GameServerPort": 8050}`)
	if got, err := Load(flags); err != nil || got.MongoURL != "mongodb://new" {
		t.Errorf("beside its copy: %+v, %v", got, err)
	}
}
