import { page } from "../apps/web/page"; // note: app-import
test("page", () => expect(page).toBe(2));
