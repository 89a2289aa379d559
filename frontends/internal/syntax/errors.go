package syntax

// Errors counts the text that the grammar could not place, and the marks that it
// had to assume.
func (t *Tree) Errors() int {
	if !t.HasError {
		return 0
	}
	count := 0
	t.Root().Walk(func(n Node) bool {
		if n.Kind() == Error || n.Text() == "" {
			count++
		}
		return true
	})
	return max(count, 1)
}
