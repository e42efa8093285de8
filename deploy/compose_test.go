package deploy

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/mapweave/mapweave/internal/testenv"
)

type service struct {
	Environment map[string]string
	Ports       []struct {
		HostIP string `json:"host_ip"`
	}
}

// compose returns the services that the files add up to.
func compose(t *testing.T, files ...string) map[string]service {
	cmd := exec.Command(testenv.Need(t, "docker-compose"))
	for _, file := range files {
		cmd.Args = append(cmd.Args, "-f", file)
	}
	cmd.Args = append(cmd.Args, "config", "--format", "json")
	cmd.Env, cmd.Stderr = []string{"MAPWEAVE_ADMINTOKEN=only-for-this-test"}, os.Stderr
	output, err := cmd.Output()
	var project struct{ Services map[string]service }
	if err != nil || json.Unmarshal(output, &project) != nil {
		t.Fatalf("%v: %s", err, output)
	}
	return project.Services
}

// prepare gives the binary the service's variables. Only the addresses of other containers are replaced.
func prepare(t *testing.T, of service, addresses map[string]string) *testenv.Server {
	url := testenv.MongoURL(t)
	s := testenv.NewServer(t, testenv.Config{"MongoDatabase": testenv.MongoDatabase(t, url)})
	for name, value := range of.Environment {
		if name == "MAPWEAVE_MONGOURL" {
			value = url
		} else if address, ok := addresses[name]; ok {
			value = address
		}
		s.Env = append(s.Env, name+"="+value)
	}
	return s
}

func expectLoopbackOnly(t *testing.T, services map[string]service) {
	for name, s := range services {
		for _, port := range s.Ports {
			if port.HostIP != "127.0.0.1" || s.Environment["MAPWEAVE_HOST"] == "" {
				t.Errorf("%s publishes a port on %q", name, port.HostIP)
			}
		}
	}
}

const base = "../docker-compose.yml"

func TestBaseServesLoopback(t *testing.T) {
	services := compose(t, base)
	expectLoopbackOnly(t, services)
	s := prepare(t, services["mapweave"], nil)
	s.Start()
	testenv.DialText(t, s.Addr(), "ann").Join("7")
}

func TestEveryInterfaceAloneDoesNotTrust(t *testing.T) {
	s := prepare(t, compose(t, base, "compose/every-interface.yml")["mapweave"], nil)
	s.Launch()
	if s.Wait() == 0 || !strings.Contains(s.Log(), "TrustUserIDs") {
		t.Fatal("the server started, or failed for another reason")
	}
}

func TestAllOverridesActAsThePreviousServer(t *testing.T) {
	services := compose(t, base, "compose/every-interface.yml", "compose/trust-user-ids.yml",
		"compose/peer-hints.yml", "compose/admin-1234.yml", "compose/shared-mongo.yml")
	if ports := services["mapweave"].Ports; len(services) != 1 || len(ports) != 2 || ports[0].HostIP+ports[1].HostIP != "" {
		t.Fatalf("got %+v", services)
	}
	s := prepare(t, services["mapweave"], map[string]string{"MAPWEAVE_MAPSERVERURL": fmt.Sprint("http://127.0.0.1:", testenv.FreePort(t))})
	s.Start()
	for _, user := range []string{"ann", "1234"} {
		c := testenv.DialText(t, s.Addr(), user)
		c.Join("7")
		if c.Try("AssetSelect", "42") != (user == "1234") {
			t.Errorf("user %s has the wrong rights", user)
		}
	}
}

func TestClusterNodeServes(t *testing.T) {
	services := compose(t, "cluster/docker-compose.yml")
	expectLoopbackOnly(t, services)
	s := prepare(t, services["node1"], map[string]string{"MAPWEAVE_NATSURL": testenv.StartNats(t).URL})
	s.Start()
	testenv.DialText(t, s.Addr(), "ann").Join("7")
}
