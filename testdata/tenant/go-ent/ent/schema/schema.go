package schema

import (
	"entgo.io/ent"
	"entgo.io/ent/schema/edge"
	"entgo.io/ent/schema/field"
)

type Board struct{ ent.Schema }

func (Board) Fields() []ent.Field { return []ent.Field{field.Int("org_id")} }

func (Board) Edges() []ent.Edge { return []ent.Edge{edge.To("cards", Card.Type)} }

type Card struct{ ent.Schema }

func (Card) Fields() []ent.Field { return []ent.Field{field.Int("org_id"), field.String("state")} }

func (Card) Edges() []ent.Edge {
	return []ent.Edge{edge.From("board", Board.Type).Ref("cards").Unique()}
}
