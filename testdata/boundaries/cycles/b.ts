import "./c";
import "./a";
