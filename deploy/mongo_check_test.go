package deploy

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestMongoCheck(t *testing.T) {
	write := func(path, content string) string {
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		return path
	}
	expect := func(version, kernel, volume, refusal string) {
		t.Helper()
		release := write(filepath.Join(t.TempDir(), "osrelease"), kernel+"\n")
		output, err := exec.Command("sh", "mongo-check.sh", version, release, volume).CombinedOutput()
		if (err == nil) != (refusal == "") || !strings.Contains(string(output), refusal) {
			t.Errorf("MongoDB %s on %s: %v: %s", version, kernel, err, output)
		}
	}
	for _, kernel := range []string{"6.19.0", "6.19.14-300.fc44.x86_64", "7.0.0-30-generic", "7.0.4+deb13-amd64", "7.0.13"} {
		expect("8", kernel, t.TempDir(), "MONGO_VERSION=7")
	}
	for _, kernel := range []string{"6.1.0-18-amd64", "6.18.9", "7.0.14", "7.0.130", "7.1.5-arch1"} {
		expect("8.0", kernel, t.TempDir(), "")
	}

	unmarked := t.TempDir()
	write(filepath.Join(unmarked, "WiredTiger"), "")
	expect("7", "7.0.0", unmarked, "Set MONGO_VERSION=8")
	if files, _ := os.ReadDir(unmarked); len(files) != 1 {
		t.Errorf("a refused volume now holds %v", files)
	}

	fresh := t.TempDir()
	expect("7", "7.0.0", fresh, "")
	write(filepath.Join(fresh, "WiredTiger"), "")
	expect("7.0-jammy", "7.0.0", fresh, "")
	expect("8", "7.1.0", fresh, "Set MONGO_VERSION=7")
}
