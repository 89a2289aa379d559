import { basket, db, format, labels, prices, setMargin, useMenu } from "../shared";
import * as stores from "../shared/stores";

export function page() {
  const { setCosts } = useMenu();
  setCosts([4]);
  prices.set("tea", 4);
  stores.session.user = "root";
  setMargin(2);
  db.plan.update({});
  return [basket.length, labels.open, format()];
}
