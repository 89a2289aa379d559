import "./s";
