CREATE TABLE orgs (id TEXT PRIMARY KEY);
CREATE TABLE users (id TEXT PRIMARY KEY);
CREATE TABLE members (org_id TEXT REFERENCES orgs (id), user_id TEXT REFERENCES users (id));
CREATE TABLE colours (name TEXT PRIMARY KEY);
CREATE TABLE boards (id TEXT PRIMARY KEY, org_id TEXT REFERENCES orgs (id), colour TEXT REFERENCES colours (name));
CREATE TABLE cards (id TEXT PRIMARY KEY, org_id TEXT REFERENCES orgs (id), board_id TEXT REFERENCES boards (id), state TEXT);
CREATE TABLE card_labels (card_id TEXT REFERENCES cards (id), label TEXT);
