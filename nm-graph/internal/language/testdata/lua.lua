local util = require("shop.util")
require "shop.boot"
local M = {}
M.limit = 3

--- Adds one.
---@param item table
function M.add(item)
  local count = 1
  local function inner() end
end

function M.Cart:total() end

-- Removes one.
M.remove = function(item) end
local function help() end
local double = function(x) return x * 2 end
M.handlers = {
  open = function() end,
  size = 3,
}
function main() end
return M
