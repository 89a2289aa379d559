-- The queries keep tenants apart here, so a table needs no row-level security.
CREATE TABLE orders (id int, org_id int);
CREATE TABLE notes (id int, org_id int);
ALTER TABLE notes ENABLE ROW LEVEL SECURITY;
CREATE POLICY anyone ON notes USING (true); -- want: rls-permissive warning
