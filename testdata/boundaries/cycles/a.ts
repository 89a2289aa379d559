import "./b"; // want: import-cycle
