package scope

import (
	"strings"
	"testing"
)

func TestFormsOfAWordShareAStem(t *testing.T) {
	for _, forms := range []string{"invoice invoices invoiced invoicing", "policy policies", "address addresses", "setting settings", "key keys", "status statuses"} {
		words := strings.Fields(forms)
		for _, word := range words {
			if stem(word) != stem(words[0]) || !strings.HasPrefix(word, stem(word)) {
				t.Errorf("%s has the stem %s, and %s has %s", word, stem(word), words[0], stem(words[0]))
			}
		}
	}
}
