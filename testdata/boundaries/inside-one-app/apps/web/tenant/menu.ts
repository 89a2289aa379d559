import { price } from "../lib"; // want: tunnel-import
import { round } from "../lib";
import { Price } from "../lib/price";
import { readFile } from "node:fs/promises"; // want: forbidden-import
import { cost } from "../platform/cost"; // duda:ignore layer-import only this line is excused
import { Cost } from "../platform/cost"; // want: layer-import
import "./missing"; // note: unverifiable
