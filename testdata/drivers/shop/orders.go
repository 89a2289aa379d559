package shop

type DB interface {
	Exec(query string, args ...any) (any, error)
}

func DeleteOrder(db DB, orgID, id int) error {
	_, err := db.Exec("DELETE FROM orders WHERE id = $1", id)
	return err
}
