import type { Router } from "../apps/api/router"; // note: app-import
import { page } from "../apps/web/page"; // want: app-import error
export const job: Router = page;
