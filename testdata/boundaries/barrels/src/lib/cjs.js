const { cost } = require("../platform/cost");
module.exports = { price: () => cost };
