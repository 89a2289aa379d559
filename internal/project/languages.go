package project

import (
	"github.com/duda/duda/frontends"
	"github.com/duda/duda/frontends/golang"
	"github.com/duda/duda/frontends/python"
	"github.com/duda/duda/frontends/typescript"
)

var languages = []frontends.Frontend{
	typescript.Frontend{},
	python.Frontend{},
	golang.Frontend{},
}

// Frontend returns the language of a source file, or nil for any other file.
func Frontend(path string) frontends.Frontend {
	for _, language := range languages {
		if language.Handles(path) {
			return language
		}
	}
	return nil
}
