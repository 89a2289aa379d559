import { hq } from "../lib"; // want: tunnel-import
import { Cost } from "../lib"; // want: tunnel-import
import d from "../lib";
import { T } from "../lib";
import { money, local } from "../lib";
import { price } from "../lib/cjs"; // want: tunnel-import
import { cost } from "../lib/cjs2"; // want: tunnel-import
import { money as m } from "../lib/effect"; // want: tunnel-import
import { load } from "../lib/lazy"; // want: tunnel-import
import x from "../lib/def"; // want: tunnel-import
import { money as m2 } from "../lib/def";
import { Cost as C } from "../lib/loop1"; // want: tunnel-import
import { money as m3 } from "../lib/loop1";
import { type Cost as D, money as m4 } from "../lib";
export * from "../lib"; // want: tunnel-import
export { money as mm } from "../lib";
const { money: m5 } = require("../lib");
const { Cost: m6 } = await import("../lib"); // want: tunnel-import
const m7 = require("../lib").money;
type Z = import("../platform/cost").T; // want: layer-import
import data from "../platform/data.json"; // want: layer-import
