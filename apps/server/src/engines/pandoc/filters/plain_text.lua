-- Keeps in plain text what Pandoc's writer would drop or leave as TeX.
local stringify = pandoc.utils.stringify
local formulas = require("formulas")
local tables = require("tables")

-- These mean the same on the line.
local NEEDS_NO_RAISING = pandoc.List({ "st", "nd", "rd", "th", "er", "re", "ère", "ème", "®", "™", "©", "*", "†", "‡" })

local function superscript(element)
  local text = stringify(element)
  if NEEDS_NO_RAISING:includes(text) or text:match("^%[%w+%]$") then return element.content end
end

-- The author of a text file typed its addresses, so they are listed after the text.
local addresses, is_listed = pandoc.List(), {}

local function link(element)
  local address, label = element.target, stringify(element)
  local is_shown = address:sub(-#label) == label and address:sub(1, -#label - 1):match("^%a*:?/*$")
  if address:match("^#") or label == "" or is_shown or is_listed[label .. address] then return nil end
  is_listed[label .. address] = true
  addresses:insert(pandoc.Inlines(label .. ": " .. address))
end

local function list_addresses(document)
  if #addresses > 0 then document.blocks:insert(pandoc.LineBlock(addresses)) end
  return document
end

local has_formulas = false
local pass = {
  Superscript = superscript,
  SmallCaps = function(element) return element.content end,
  Math = function() has_formulas = true end,
  Table = function(grid) return tables.simplify(grid, false, function(paragraph) return paragraph end) end,
}
if os.getenv("SOURCE") == "md" then pass.Link, pass.Pandoc = link, list_addresses end

-- A walk over every line is slow, and few documents need it.
local function spell_formulas(document) return has_formulas and document:walk({ Inlines = formulas }) or nil end

return { pass, { Pandoc = spell_formulas } }
