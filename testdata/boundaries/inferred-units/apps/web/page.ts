import { router } from "api";
import { today } from "../../libs/dates";
export const page = router + today;
