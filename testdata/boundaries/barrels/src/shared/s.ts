import { money } from "../lib";
import { Cost } from "../lib"; // want: shared-leak
import "../tenant/a"; // want: shared-leak
