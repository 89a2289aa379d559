// A store of state is no layer.
import { users } from "../admin/users";
export const slice = users;
