package typescript

// SyntaxErrors counts the places in a file's scripts that do not parse.
func (Frontend) SyntaxErrors(file string, src []byte) (int, error) {
	tree, err := parse(file, src)
	if err != nil {
		return 0, err
	}
	return tree.Errors(), nil
}
