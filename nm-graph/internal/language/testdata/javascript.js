const fs = require("fs");
const { join, resolve: abs } = require("path");
const { left, right } = pair();
let count = 0;

// A view of one page.
function View(name) { var local = 1; }
View.prototype.render = function render(options) {};
View.create = () => new View();
exports.lookup = function (name) {};
module.exports.VERSION = "1";
module.exports = { open() {}, close: function () {}, View };
class Store extends Base {
  items = [];
  static *keys() {}
}
function* ids() {}
(function () {
  function hidden() {}
  var local = import("./lazy.js");
})();
const Page = () => <div />;
function 로그인() {}
