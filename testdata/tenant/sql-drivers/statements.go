package boards

const (
	selectCards = `SELECT id, state FROM cards`
	ownCards    = selectCards + ` WHERE org_id = $1`
	openCards   = selectCards + ` WHERE state = 'open'`
)
