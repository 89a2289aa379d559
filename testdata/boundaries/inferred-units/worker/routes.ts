import { Router } from "../apps/api/router"; // note: app-import
export type Routes = Router[];
