ALTER TABLE late ADD COLUMN org_id int;
ALTER TABLE reopened DISABLE ROW LEVEL SECURITY;
ALTER POLICY repaired ON orders USING (org_id = me());
ALTER POLICY loosened ON orders USING (true); -- want: rls-permissive error
