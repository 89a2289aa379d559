module.exports = require("../platform/cost");
