package builtin_test

import (
	"testing"

	"footfall/assets/builtin/internal/recipe"
)

func TestEmbeddedFilesAreFresh(t *testing.T) {
	for _, group := range recipe.Groups() {
		t.Run(group.Name, func(t *testing.T) {
			if err := group.Check("."); err != nil {
				t.Error(err)
			}
		})
	}
}
