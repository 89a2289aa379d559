package boards

import (
	"context"

	"github.com/uptrace/bun"
)

type Store struct{ db *bun.DB }

func (s *Store) Card(ctx context.Context, orgID, id string) (*Card, error) {
	card := new(Card)
	err := s.db. // want: tenant-query error
			NewSelect().
			Model(card).
			Where("id = ?", id).
			Scan(ctx)
	return card, err
}

func (s *Store) Remove(ctx context.Context, orgID, id string) error {
	_, err := s.db.NewDelete().Model(&Card{ID: id}).WherePK().Exec(ctx) // want: tenant-query error
	return err
}

func (s *Store) Count(ctx context.Context, orgID string) (int, error) {
	return s.db.NewSelect().Model((*Card)(nil)).Count(ctx) // want: tenant-query error
}

func (s *Store) MineOrOpen(ctx context.Context, orgID string) (cards []Card, err error) {
	err = s.db.NewSelect().Model(&cards).Where("org_id = ?", orgID).WhereOr("state = 'open'").Scan(ctx) // want: tenant-query warning
	return cards, err
}

func (s *Store) InSteps(ctx context.Context, orgID, state string) ([]Card, error) {
	var cards []Card
	query := s.db.NewSelect().Model(&cards)
	if state != "" {
		query = query.WhereGroup(" AND ", func(q *bun.SelectQuery) *bun.SelectQuery {
			return q.Where("state = ?", state).WhereOr("state = 'new'")
		})
	}
	query.Where("c.org_id = ?", orgID)
	return cards, query.Scan(ctx)
}

func (s *Store) Joined(ctx context.Context, orgID string) ([]Card, error) {
	var cards []Card
	err := s.db.NewSelect().Model(&cards).Join("JOIN boards AS b").JoinOn("b.id = c.board_id").Where("b.org_id = ?", orgID).Scan(ctx)
	return cards, err
}

func (s *Store) Save(ctx context.Context, orgID string, card *Card) error {
	_, err := s.db.NewUpdate().Model(card).WherePK().Exec(ctx)
	return err
}

func (s *Store) BoardOf(ctx context.Context, orgID, id string) (*Board, error) {
	card, board := new(Card), new(Board)
	if err := s.db.NewSelect().Model(card).Where("id = ? AND org_id = ?", id, orgID).Scan(ctx); err != nil {
		return nil, err
	}
	return board, s.db.NewSelect().Model(board).Where("id = ?", card.BoardID).Scan(ctx)
}
