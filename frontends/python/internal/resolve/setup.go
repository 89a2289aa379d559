package resolve

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/duda/duda/frontends/internal/manifest"
)

func (p *project) readRequirements(file string, text []byte) error {
	for i, line := range strings.Split(string(text), "\n") {
		p.addRequirement(file, line, i+1)
	}
	return nil
}

// readSetupConfig reads setup.cfg, an INI file whose values go on over indented lines.
func (p *project) readSetupConfig(file string, text []byte) error {
	var section, key string
	for i, line := range strings.Split(string(text), "\n") {
		value := strings.TrimSpace(line)
		switch {
		case value == "" || value[0] == '#' || value[0] == ';':
			continue
		case line[0] == '[':
			section, key = strings.Trim(value, "[]"), ""
			continue
		case line[0] != ' ' && line[0] != '\t':
			key, value, _ = strings.Cut(value, "=")
			key, value = strings.TrimSpace(key), strings.TrimSpace(value)
		}
		switch section + "." + key {
		case "metadata.name":
			p.Name, p.installable = cmp.Or(p.Name, normalize(value)), true
		case "metadata.version":
			p.Version = cmp.Or(p.Version, value)
		case "options.install_requires":
			p.addRequirement(file, value, i+1)
		case "options.packages.find.where":
			p.addRoots(value)
		case "options.package_dir":
			if name, dir, ok := strings.Cut(value, "="); ok {
				p.addPackageDir(strings.TrimSpace(name), strings.TrimSpace(dir))
			}
		}
	}
	return nil
}

// The literal arguments of a setup.py, which is never run.
var (
	setupName       = regexp.MustCompile(`(?s)setup\(.*?\bname\s*=\s*["']([\w.-]+)["']`)
	setupPackageDir = regexp.MustCompile(`package_dir\s*=\s*\{\s*["']([\w.]*)["']\s*:\s*["']([^"']+)["']`)
	setupFind       = regexp.MustCompile(`find_(?:namespace_)?packages\(\s*(?:where\s*=\s*)?["']([^"']+)["']`)
	setupRequires   = regexp.MustCompile(`(?s)install_requires\s*=\s*\[(.*?["',\s])\]`)
	quotedText      = regexp.MustCompile(`"[^"\n]*"|'[^'\n]*'`)
)

func (p *project) readSetupScript(file string, text []byte) error {
	p.installable = true
	if match := setupName.FindSubmatch(text); match != nil {
		p.Name = cmp.Or(p.Name, normalize(string(match[1])))
	}
	if match := setupPackageDir.FindSubmatch(text); match != nil {
		p.addPackageDir(string(match[1]), string(match[2]))
	}
	if match := setupFind.FindSubmatch(text); match != nil {
		p.addRoots(string(match[1]))
	}
	if list := setupRequires.FindSubmatchIndex(text); list != nil {
		first := manifest.LineAt(text, list[2])
		for i, line := range strings.Split(string(text[list[2]:list[3]]), "\n") {
			for _, written := range quotedText.FindAllString(line, -1) {
				p.addRequirement(file, written[1:len(written)-1], first+i)
			}
		}
	}
	return nil
}
