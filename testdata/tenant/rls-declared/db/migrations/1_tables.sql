CREATE TABLE orders (id int, org_id int);
CREATE TABLE notes (id int, org_id int);
CREATE TABLE late (id int); -- want: rls-missing error
CREATE TABLE reopened (id int, org_id int); -- want: rls-missing error
CREATE TABLE templates (id int, org_id int);
-- duda:ignore rls-missing emptied every night
CREATE TABLE imports (id int, org_id int);
CREATE TABLE broken (id int, org_id int; -- want: not-analyzed

ALTER TABLE orders ENABLE ROW LEVEL SECURITY;
ALTER TABLE notes ENABLE ROW LEVEL SECURITY;
ALTER TABLE reopened ENABLE ROW LEVEL SECURITY;

CREATE POLICY anyone ON orders USING (1 = 1); -- want: rls-permissive error
CREATE POLICY either ON orders USING (org_id = me() OR (SELECT true)); -- want: rls-permissive error
CREATE POLICY itself ON orders USING (org_id = orders.org_id); -- want: rls-permissive error
CREATE POLICY moves ON orders FOR UPDATE USING (org_id = me()) WITH CHECK ('t'::boolean); -- want: rls-permissive error
CREATE POLICY mixed ON orders TO service_role, anon USING (true); -- want: rls-permissive error
CREATE POLICY both_sides ON orders USING (true AND org_id = me());
CREATE POLICY nobody ON orders USING (false);
CREATE POLICY narrows ON orders AS RESTRICTIVE USING (true);
CREATE POLICY repaired ON orders USING (true);
CREATE POLICY loosened ON orders USING (org_id = me());
CREATE POLICY everyone ON templates USING (true);

-- The restrictive policy holds the other back, but only for reads.
CREATE POLICY fence ON notes AS RESTRICTIVE FOR SELECT USING (org_id = me());
CREATE POLICY reads ON notes FOR SELECT USING (true);
CREATE POLICY deletes ON notes FOR DELETE USING (true); -- want: rls-permissive error
