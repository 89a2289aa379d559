package boards

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jmoiron/sqlx"
)

type Card struct{ ID, State string }

const removeCard = `
	DELETE FROM cards
	WHERE id = $1 OR board_id = $1
	RETURNING id`

func Remove(ctx context.Context, conn *pgx.Conn, orgID, id string) error {
	_, err := conn.Exec(ctx, removeCard, id) // want: tenant-query error
	return err
}

func Open(db *sqlx.DB, orgID string) (cards []Card, err error) {
	return cards, db.Select(&cards, openCards) // want: tenant-query warning
}

func Close(db *sqlx.DB, orgID, id string) error {
	_, err := db.NamedExec("UPDATE cards SET state = 'done' WHERE id = :id", map[string]any{"id": id}) // want: tenant-query error
	return err
}

func Page(db *sqlx.DB, orgID, state string, size int) (cards []Card, err error) {
	return cards, db.Select(&cards, "SELECT id FROM cards WHERE state = ? LIMIT ?", state, size) // want: tenant-query warning
}

func Either(db *sqlx.DB, orgID string, mine bool) (cards []Card, err error) {
	query := openCards
	if mine {
		query = ownCards
	}
	return cards, db.Select(&cards, query, orgID) // want: tenant-query
}

func Own(db *sqlx.DB, orgID string) (cards []Card, err error) {
	log.Printf("SELECT id FROM cards WHERE id = %s", orgID)
	return cards, db.Select(&cards, ownCards, orgID)
}

func Joined(ctx context.Context, conn *pgx.Conn, orgID, state string) (pgx.Rows, error) {
	conditions, arguments := []string{"org_id = $1"}, []any{orgID}
	if state != "" {
		arguments = append(arguments, state)
		conditions = append(conditions, fmt.Sprintf("state = $%d", len(arguments)))
	}
	return conn.Query(ctx, fmt.Sprintf("%s WHERE %s", selectCards, strings.Join(conditions, " AND ")), arguments...)
}

func Built(ctx context.Context, conn *pgx.Conn, orgID string) (pgx.Rows, error) {
	var query strings.Builder
	query.WriteString("SELECT id FROM cards WHERE state = 'open'")
	fmt.Fprintf(&query, " AND org_id = $%d", 1)
	return conn.Query(ctx, query.String(), orgID)
}

func Unreadable(ctx context.Context, conn *pgx.Conn, orgID, filter string) (pgx.Rows, error) {
	return conn.Query(ctx, "SELECT id FROM cards WHERE "+filter)
}

func Guarded(ctx context.Context, conn *pgx.Conn, orgID, boardID string) (pgx.Rows, error) {
	var found bool
	err := conn.QueryRow(ctx, "SELECT EXISTS (SELECT 1 FROM boards WHERE id = $1 AND org_id = $2)", boardID, orgID).Scan(&found)
	if err != nil || !found {
		return nil, err
	}
	return conn.Query(ctx, "SELECT id FROM cards WHERE board_id = $1", boardID)
}
