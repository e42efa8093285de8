package cli

import (
	"crypto/tls"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/spf13/cobra"

	"github.com/mapweave/mapweave/internal/admin"
)

func newHealthCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "health",
		Short: "Exit 0 if the server with these settings on this machine is ready",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			cfg, err := loadConfig(cmd)
			if err != nil {
				return err
			}
			// The certificate names the public host, not this address, and the request holds no secret.
			transport := &http.Transport{TLSClientConfig: &tls.Config{InsecureSkipVerify: true}, DisableKeepAlives: true}
			response, err := (&http.Client{Transport: transport, Timeout: 4 * time.Second}).Get(cfg.LocalURL() + "/readyz")
			if err != nil {
				return fmt.Errorf("the server does not answer: %w", err)
			}
			defer response.Body.Close()
			if response.StatusCode == http.StatusServiceUnavailable {
				return errors.New("the server is not ready; its log says why")
			} else if response.StatusCode != http.StatusOK {
				return admin.Unexpected(cfg.LocalURL(), response)
			}
			_, err = fmt.Fprintln(cmd.OutOrStdout(), "ready")
			return err
		},
	}
}
