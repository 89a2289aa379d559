CREATE TABLE orgs (id TEXT PRIMARY KEY);
CREATE TABLE boards (id TEXT PRIMARY KEY, org_id TEXT REFERENCES orgs (id), state TEXT);
CREATE TABLE cards (id TEXT PRIMARY KEY, org_id TEXT REFERENCES orgs (id), board_id TEXT REFERENCES boards (id), state TEXT);
