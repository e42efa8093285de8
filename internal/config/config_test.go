package config

import (
	"cmp"
	"os"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/spf13/pflag"
	"golang.org/x/text/encoding/unicode"
)

// load reads settings in an empty folder. Each extra is a flag or a NAME=value variable.
func load(t *testing.T, file string, extras ...string) (Config, error) {
	t.Chdir(t.TempDir())
	if file != "" {
		if err := os.WriteFile(defaultFile, []byte(file), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	AddFlags(flags)
	for _, extra := range extras {
		if name, value, _ := strings.Cut(extra, "="); name[0] != '-' {
			t.Setenv(name, value)
		} else if err := flags.Parse([]string{extra}); err != nil {
			t.Fatal(err)
		}
	}
	cfg, err := Load(flags)
	return cfg, cmp.Or(err, cfg.Validate())
}

func TestNoFileAndTheShippedFileGiveTheDefaults(t *testing.T) {
	shipped, err := os.ReadFile("../../config.json")
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range []string{"", string(shipped)} {
		if got, err := load(t, file, "MAPWEAVE_TEST_ANYTHING=1", "MAPWEAVE_HOST="); err != nil || !reflect.DeepEqual(got, Default()) {
			t.Errorf("%q gave %+v, %v", file, got, err)
		}
	}
}

func TestExistingDeploymentHoweverSaved(t *testing.T) {
	const file = "{\r\n\"MapServerURL\": \"http://127.0.0.1:8070\", \"MongoURL\": \"mongodb://localhost:27017\", \"GameServerPort\": \"8051\"\r\n}"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(file)
	want := Default()
	want.MapServerURL, want.MongoURL, want.GameServerPort = "http://127.0.0.1:8070", "mongodb://localhost:27017", 8051
	for _, saved := range []string{file, "\ufeff" + file, utf16, strings.ToLower(file)} {
		if got, err := load(t, saved); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q gave %+v, %v", saved, got, err)
		}
	}
}

func TestFlagsBeatVariablesWhichBeatTheFile(t *testing.T) {
	got, err := load(t, `{"HTTPPort": 1, "GameServerPort": 1, "LockIdle": "1s", "Admins": [12345678901234567890, "민수"], "MongoURL": "mongodb://x"}`,
		"MAPWEAVE_HTTPPORT=2", "MAPWEAVE_GAMESERVERPORT=2", "MAPWEAVE_ALLOWEDHOSTS=a, b", "--game-server-port=0", "--mongo-url=",
		"--peer-hints", "--segmentation=false", "--allowed-origins=http://a", "--allowed-origins=https://b:1")
	want := Default()
	want.GameServerPort, want.HTTPPort, want.LockIdle, want.PeerHints, want.Segmentation = 0, 2, time.Second, true, false
	want.Admins, want.AllowedHosts = []string{"12345678901234567890", "민수"}, []string{"a", "b"}
	want.AllowedOrigins = []string{"http://a", "https://b:1"}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Fatalf("got %+v, %v", got, err)
	}
}

func TestMistakesAreNamedWithoutSecrets(t *testing.T) {
	for _, c := range []struct{ file, extra, want string }{
		{`{"Prot": {}}`, "", `unknown key "Prot"`},
		{`{"mongo_url": "hunter2"}`, "", "did you mean MongoURL"},
		{`{"Host": "::1", "host": "::"}`, "", "Host is set twice"},
		{"{\n\"TokenSecret\": \"hunter2\",\n}", "", "line 3"},
		{"{\"Admins\": [\"\xb9\xce\"]}", "", "UTF-8"},
		{`[]`, "", "JSON object"},
		{`{"HTTPPort": 80.5}`, "", "HTTPPort"},
		{`{"HTTPPort": 65536}`, "", "HTTPPort"},
		{`{"LockIdle": 60}`, "", `LockIdle: "60" is not a duration with a unit`},
		{`{"Retention": "1m"}`, "", "Retention"},
		{`{"TokenSecret": "hunter2"}`, "", "TokenSecret must be at least 32"},
		{`{"TokenSecret": ["hunter2"]}`, "", "TokenSecret"},
		{`{"AdminToken": "hunter2"}`, "", "AdminToken"},
		{`{"MongoURL": "mongo://u:hunter2@h"}`, "", "MongoURL"},
		{`{"MapServerURL": "http://u:hunter2%@h"}`, "", "MapServerURL"},
		{`{"NatsURL": "nats://u:hunter2@h"}`, "", "NatsURL needs MongoURL"},
		{`{"Admins": ["@server"]}`, "", "Admins"},
		{`{"AllowedOrigins": ["example.com"]}`, "", "AllowedOrigins"},
		{`{"Host": "127.0.0.1:8050"}`, "", "Host must be an IP address"},
		{`{"Host": "0.0.0.0"}`, "", "TokenSecret to require a signed token at each join, or set TrustUserIDs"},
		{"", "--max-maps=many", "MaxMaps"},
		{"", "--peer-hints=maybe", "PeerHints"},
		{"", "--tls-key=key.pem", "TLSCert"},
		{"", "--config=missing.json", "missing.json"},
		{"", "MAPWEAVE_ADMINS=[ann,bo]", "Admins: expected a list"},
		{`{"Admins": "ann bo"}`, "", "a space inside an item"},
		{`{"MaxMaps": "10.000"}`, "", "MaxMaps"},
		{`{"DataDir": "C:\temp"}`, "", "DataDir: holds a line break or a control character"},
		{`{"DataDir": "~/maps"}`, "", "DataDir: starts with ~"},
		{`{"AllowedHosts": ["*.example.com"]}`, "", "AllowedHosts"},
		{`{"TokenIssuer": "https://id.example.com"}`, "", "TokenAudience must be set"},
		{`{"TokenIssuer": "http://id.example.com", "TokenAudience": "a"}`, "", "TokenIssuer must be"},
		{"", `MAPWEAVE_ADMINTOKEN="hunter2-0123456789"`, "AdminToken: has quotes"},
		{"", "MAPWEAVE_ADMINTOKEN=$(THE_ADMIN_CREDENTIAL)", "AdminToken: holds a placeholder"},
		{"", "MAPWEAVE_MONGOURL=mongodb://u:${PASSWORD}@h", "MongoURL: holds a placeholder"},
		{"", "MAPWEAVE_PORT=8050", `unknown variable "MAPWEAVE_PORT"`},
		{"", "MAPWEAVE_HTTP_PORT=8060", "did you mean MAPWEAVE_HTTPPORT"},
		{"", "mapweave_host=::", "did you mean MAPWEAVE_HOST"},
		{"", "MAPWEAVE_TOKEN_SECRET_FILE=x", "did you mean MAPWEAVE_TOKENSECRET_FILE"},
		{"", "MAPWEAVE_TOKENSECRET_FILE=hunter2", "cannot read the file in MAPWEAVE_TOKENSECRET_FILE"},
		{"", "MAPWEAVE_TOKENSECRET_FILE=" + os.DevNull, "is empty"},
		{"", "MAPWEAVE_TOKENSECRET_FILE=x MAPWEAVE_TOKENSECRET=hunter2", "both set"},
		{"", "MAPWEAVE_MONGO_URL=hunter2", "did you mean MAPWEAVE_MONGOURL"},
		{"", "MAPWEAVE_COLOUR=hunter2", `unknown variable "MAPWEAVE_COLOUR"`},
	} {
		t.Run(c.want, func(t *testing.T) {
			_, err := load(t, c.file, strings.Fields(c.extra)...)
			if err == nil || !strings.Contains(err.Error(), c.want) || strings.Contains(err.Error(), "hunter2") {
				t.Fatalf("got %v", err)
			}
		})
	}
}

func TestOpenHostWithEitherKindOfAccess(t *testing.T) {
	for _, access := range []string{"--trust-user-ids", "--token-secret=" + strings.Repeat("x", 32)} {
		if got, err := load(t, `{"Host": "::"}`, access); err != nil || got.LocalURL() != "http://127.0.0.1:8060" {
			t.Errorf("%s gave %s, %v", access, got.LocalURL(), err)
		}
	}
}

func TestEverySettingIsDocumented(t *testing.T) {
	page, err := os.ReadFile("../../docs/configuration.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, setting := range settings {
		if row := "| `" + setting.Name + "` | `--" + setting.Tag.Get("flag") + "` |"; !strings.Contains(string(page), row) {
			t.Errorf("no row starts with %s", row)
		}
	}
}

func FuzzParseFile(f *testing.F) {
	f.Add([]byte(`{"Host": "::", "Admins": [1, "a"], "LockIdle": null}`))
	f.Add([]byte("\xff\xfe{\x00}\x00"))
	f.Fuzz(func(t *testing.T, data []byte) {
		values, _ := parseFile(data)
		var cfg Config
		for key, value := range values {
			setting, found := reflect.TypeFor[Config]().FieldByName(key)
			if !found {
				t.Fatalf("accepted the key %q", key)
			}
			_ = decode(value, setting, &cfg)
		}
		_ = cfg.Validate()
	})
}
