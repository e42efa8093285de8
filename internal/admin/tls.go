package admin

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"net/http"
	"os"
	"strings"
)

// trusting accepts the very certificate in the file, whatever it names. It also accepts a valid one for the host or,
// without a host, for the file's own name, since the file may have been renewed after the server started.
func trusting(certFile, host string) (*tls.Config, error) {
	chain, err := os.ReadFile(certFile)
	if err != nil {
		return nil, fmt.Errorf("TLSCert: %w", err)
	}
	own, err := firstCertificate(chain)
	if err != nil {
		return nil, fmt.Errorf("TLSCert: %w", err)
	}
	roots, err := x509.SystemCertPool()
	if err != nil {
		return nil, err
	}
	roots.AppendCertsFromPEM(chain)
	verify := func(state tls.ConnectionState) error {
		shown := state.PeerCertificates[0]
		if shown.Equal(own) {
			return nil
		}
		options := x509.VerifyOptions{DNSName: cmp.Or(host, nameIn(own)), Roots: roots, Intermediates: x509.NewCertPool()}
		for _, issuer := range state.PeerCertificates[1:] {
			options.Intermediates.AddCert(issuer)
		}
		if _, err := shown.Verify(options); err != nil {
			return fmt.Errorf("its certificate is not the one in TLSCert, and %w", err)
		}
		return nil
	}
	return &tls.Config{InsecureSkipVerify: true, VerifyConnection: verify}, nil
}

func firstCertificate(chain []byte) (*x509.Certificate, error) {
	for block, rest := pem.Decode(chain); block != nil; block, rest = pem.Decode(rest) {
		if block.Type == "CERTIFICATE" {
			return x509.ParseCertificate(block.Bytes)
		}
	}
	return nil, errors.New("the file holds no PEM certificate")
}

// nameIn is never empty, which would let a certificate for any name pass.
func nameIn(certificate *x509.Certificate) string {
	switch {
	case len(certificate.DNSNames) > 0:
		return strings.Replace(certificate.DNSNames[0], "*", "any", 1)
	case len(certificate.IPAddresses) > 0:
		return certificate.IPAddresses[0].String()
	}
	return "localhost"
}

// Unexpected explains an answer that is not one of Mapweave's.
func Unexpected(base string, response *http.Response) error {
	// This is how Go's server answers plain HTTP on a TLS port.
	if response.StatusCode == http.StatusBadRequest && response.TLS == nil && response.ProtoMinor == 0 {
		return fmt.Errorf("the server at %s speaks HTTPS: put its TLSCert in the settings that this command reads", base)
	}
	return fmt.Errorf("%s answered with status %d, and not as Mapweave would", base, response.StatusCode)
}
