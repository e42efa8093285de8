package admin

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/mapweave/mapweave/internal/config"
)

// issue makes a certificate for the names, which signs itself if there is no authority.
func issue(t *testing.T, authority *tls.Certificate, names ...string) *tls.Certificate {
	public, private, _ := ed25519.GenerateKey(rand.Reader)
	template := &x509.Certificate{DNSNames: names, NotAfter: time.Now().Add(time.Hour), IsCA: authority == nil, BasicConstraintsValid: true}
	if authority == nil {
		authority = &tls.Certificate{Leaf: template, PrivateKey: private}
	}
	signed, err := x509.CreateCertificate(rand.Reader, template, authority.Leaf, public, authority.PrivateKey)
	if err != nil {
		t.Fatal(err)
	}
	leaf, _ := x509.ParseCertificate(signed)
	return &tls.Certificate{Certificate: [][]byte{signed}, Leaf: leaf, PrivateKey: private}
}

func TestLocalCommandsUnderTLS(t *testing.T) {
	authority := issue(t, nil)
	named, nameless := issue(t, authority, "*.example.com"), issue(t, nil)
	for name, c := range map[string]struct {
		served *tls.Certificate
		file   []*tls.Certificate
		want   string
	}{
		"a host name":             {named, []*tls.Certificate{named}, ""},
		"no name at all":          {nameless, []*tls.Certificate{nameless}, ""},
		"renewed since the start": {issue(t, authority, "*.example.com"), []*tls.Certificate{named, authority}, ""},
		"another site's":          {issue(t, authority, "example.org"), []*tls.Certificate{named, authority}, "not the one in TLSCert"},
		"signed by a stranger":    {issue(t, nil, "*.example.com"), []*tls.Certificate{named, authority}, "not the one in TLSCert"},
		"only the unit knows":     {named, nil, "speaks HTTPS"},
	} {
		site := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "{}") }))
		site.TLS, site.Config.ErrorLog = &tls.Config{Certificates: []tls.Certificate{*c.served}}, log.New(io.Discard, "", 0)
		site.StartTLS()
		t.Cleanup(site.Close)
		cfg := config.Config{Host: "0.0.0.0", HTTPPort: site.Listener.Addr().(*net.TCPAddr).Port, AdminToken: "only-for-this-test"}
		var chain []byte
		for _, certificate := range c.file {
			chain = append(chain, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate.Leaf.Raw})...)
			cfg.TLSCert = filepath.Join(t.TempDir(), "chain.pem")
			if err := os.WriteFile(cfg.TLSCert, chain, 0o600); err != nil {
				t.Fatal(err)
			}
		}
		client, err := NewClient(cfg, "")
		if err == nil {
			err = client.Call(t.Context(), Request{Method: http.MethodGet, Path: "maps"}, new(any))
		}
		if (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: %v", name, err)
		}
	}
}
