package main

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

func TestPanicDoesNotBlockTheAgent(t *testing.T) {
	if os.Getenv("DUDA_TEST_PANIC") != "" {
		neverBlock()
		go panic("on purpose")
		select {}
	}
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	child := exec.Command(self, "-test.run=^"+t.Name()+"$")
	child.Dir, child.Env = t.TempDir(), append(os.Environ(), "DUDA_TEST_PANIC=1")
	said, _ := child.CombinedOutput()
	if code := child.ProcessState.ExitCode(); code == 0 || code == 2 || !strings.Contains(string(said), "panic: on purpose") {
		t.Errorf("exit status %d after:\n%.500s", code, said)
	}
}
