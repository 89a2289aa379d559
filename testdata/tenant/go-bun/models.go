package boards

import "github.com/uptrace/bun"

type Board struct {
	bun.BaseModel `bun:"table:boards,alias:b"`

	ID    string `bun:",pk"`
	OrgID string
}

type Card struct {
	bun.BaseModel `bun:"table:cards,alias:c"`

	ID      string `bun:",pk"`
	OrgID   string
	BoardID string
	State   string
}
