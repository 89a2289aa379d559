module x/a
go 1.22
