module x/pkg
go 1.22
