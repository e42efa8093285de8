package cli

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mapweave/mapweave/internal/admin"
	"github.com/mapweave/mapweave/internal/logging"
)

// exported is what an export to a file did.
type exported struct {
	File  string `json:"file"`
	Bytes int64  `json:"bytes"`
}

func newExportCommand() *cobra.Command {
	cmd := adminCommand("export MAP [FILE]", "Write a map's scene as JSON or glTF, to a file or to standard output", func(r *adminRun) error {
		query, err := r.onMoment("format")
		if err != nil {
			return err
		}
		if ending := strings.ToLower(filepath.Ext(r.args[len(r.args)-1])); len(r.args) > 1 && !query.Has("format") && (ending == ".gltf" || ending == ".glb") {
			query.Set("format", ending[1:])
		}
		body, err := r.client.Open(r.cmd.Context(), admin.Request{Path: "scene", Query: query})
		if err != nil {
			return err
		}
		defer body.Close()
		scene := io.TeeReader(body, r.progress)
		if len(r.args) == 1 || r.args[1] == "-" {
			if logging.IsTerminal(r.cmd.OutOrStdout()) {
				r.progress.stop()
			}
			_, err := io.Copy(r.cmd.OutOrStdout(), scene)
			return err
		}
		if err := admin.WriteFile(r.args[1], scene, 0o644); err != nil {
			return err
		}
		return show(r, exported{r.args[1], r.progress.bytes.Load()}, func(out io.Writer, e exported) {
			fmt.Fprintf(out, "Wrote %s (%d bytes).\n", e.File, e.Bytes)
		})
	})
	addMomentFlags(cmd, "at")
	cmd.Flags().String("format", "", "json, gltf or glb (default by the file's ending, or else json)")
	return cmd
}

func newImportCommand() *cobra.Command {
	cmd := adminCommand("import MAP FILE", "Replace a map's scene with a file's; - reads standard input", func(r *adminRun) error {
		request := admin.Request{Method: http.MethodPut, Path: "scene", Query: r.onMap("owner"), Body: r.cmd.InOrStdin()}
		name := "standard input"
		if r.args[1] != "-" {
			name = r.args[1]
			file, err := os.Open(name)
			if err != nil {
				return err
			}
			defer file.Close()
			info, err := file.Stat()
			if err != nil {
				return err
			}
			if info.IsDir() {
				return fmt.Errorf("%s is a folder, not a scene file", name)
			}
			request.Body, request.Size = file, info.Size()
		}
		request.Body = io.TeeReader(request.Body, r.progress)
		err := callAndShow(r, request, printReport)
		if problem, ok := errors.AsType[*admin.Problem](err); ok && problem.Code != "store" {
			return fmt.Errorf("nothing imported from %s: %w", name, err)
		}
		return err
	})
	cmd.Flags().String("owner", "", "the `user` to whom the map is to belong")
	return cmd
}
