package store

import (
	"context"

	"example.com/boards/ent"
	"example.com/boards/ent/card"
)

func within(ctx context.Context, query *ent.CardQuery) *ent.CardQuery {
	return query.Where(card.OrgID(OrgIDFromContext(ctx)))
}
