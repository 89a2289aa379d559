// Command duda-vet runs duda's rules under go vet:
//
//	go vet -vettool="$(command -v duda-vet)" ./...
package main

import (
	"crypto/sha256"
	"fmt"
	"os"
	"slices"

	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/duda/duda/internal/text"
	"github.com/duda/duda/lint"
)

func main() {
	if !slices.Equal(os.Args[1:], []string{"-V=full"}) {
		unitchecker.Main(lint.Analyzers()...)
	}
	id, err := buildID()
	if err != nil {
		fmt.Fprintln(os.Stderr, text.EscapeBlock(err.Error()))
		os.Exit(2)
	}
	fmt.Printf("duda-vet version devel buildID=%x\n", id)
}

// buildID is what go vet adds to its cache key. Were it only this program's, a
// result would outlive a change to the policy or to another package on the chain.
func buildID() ([]byte, error) {
	digest, err := lint.Digest(".")
	if err != nil {
		return nil, err
	}
	path, err := os.Executable()
	if err != nil {
		return nil, err
	}
	program, err := os.ReadFile(path)
	hash := sha256.New()
	hash.Write(program)
	hash.Write([]byte(digest))
	return hash.Sum(nil), err
}
