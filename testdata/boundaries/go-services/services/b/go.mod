module x/b
go 1.22
