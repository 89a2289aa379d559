-- name: ListCards :many
SELECT * FROM cards; -- want: tenant-query warning

-- name: GetCard :one
SELECT * FROM cards WHERE id = $1; -- note: tenant-query

-- name: GetOwnCard :one
SELECT * FROM cards WHERE id = @id AND org_id = sqlc.arg(org_id);
