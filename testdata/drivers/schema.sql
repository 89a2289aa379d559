CREATE TABLE orgs (id int PRIMARY KEY);
CREATE TABLE orders (id int PRIMARY KEY, total int);
