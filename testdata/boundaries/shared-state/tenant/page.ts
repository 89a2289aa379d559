import { basket, db, format, getMargin, labels, prices, session, useMenu } from "../shared";

export function page() {
  basket.push("tea");
  return [useMenu((menu) => menu.costs), prices.get("tea"), session.user, getMargin(), labels.open, db.plan, format()];
}
