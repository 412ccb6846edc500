-- Keeps in plain text what Pandoc's writer would drop or leave as TeX.
local stringify = pandoc.utils.stringify
local tables = require("tables")

-- These mean the same on the line.
local NEEDS_NO_RAISING = pandoc.List({ "st", "nd", "rd", "th", "er", "re", "ère", "ème", "®", "™", "©", "*", "†", "‡" })

local function superscript(element)
  local text = stringify(element)
  if NEEDS_NO_RAISING:includes(text) or text:match("^%[%w+%]$") then return element.content end
end

local function grouped(group)
  local term = group:sub(2, -2):match("^%s*(.-)%s*$")
  return (term:match("^[%d.]+$") or term:match("^\\?%a$")) and term or "(" .. term .. ")"
end

-- The writer spells a formula in Unicode unless it has fractions or roots, so these are put on one line.
local function formula(math)
  local tex = math.text:gsub("\\[dtc]frac", "\\frac"):gsub("\\frac%s*(%w)%s*(%w)", "\\frac{%1}{%2}")
  repeat
    local before = tex
    tex = tex:gsub("(%d?)%s*\\frac%s*(%b{})%s*(%b{})%s*([%w(\\^]?)", function(whole, top, bottom, following)
      local fraction = grouped(top) .. "/" .. grouped(bottom)
      if following ~= "" then fraction = "(" .. fraction .. ")" end
      return whole .. (whole ~= "" and "\\ " or " ") .. fraction .. following
    end, 1)
    tex = tex:gsub("\\sqrt%s*(%b[])%s*(%b{})", function(degree, term)
      return grouped(term) .. "^{1/" .. grouped(degree) .. "}"
    end, 1)
    tex = tex:gsub("\\sqrt%s*(%b{})", function(term) return "\\text{√}" .. grouped(term) end, 1)
  until tex == before
  return pandoc.Math(math.mathtype, tex), tex ~= math.text
end

-- A whole number often stands just outside its fraction, and 2 1/2 is not 21/2.
local function formulas(inlines)
  for index = #inlines, 1, -1 do
    if inlines[index].t == "Math" then
      local line, was_stacked = formula(inlines[index])
      inlines[index] = line
      if was_stacked and index > 1 and stringify(inlines[index - 1]):match("%d$") then
        inlines:insert(index, pandoc.Space())
      end
    end
  end
  return inlines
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
