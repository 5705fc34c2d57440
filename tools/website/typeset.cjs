// Each page's formulas in, and their HTML out, both as JSON.
const katex = require("../../adaboost_teach/lecturer/pages/vendor/katex.min.js");
const typesetPage = require("../../adaboost_teach/lecturer/pages/maths.js");
const pages = JSON.parse(require("node:fs").readFileSync(0, "utf8"));
process.stdout.write(JSON.stringify(pages.map((formulas) => typesetPage(katex, formulas))));
