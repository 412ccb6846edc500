-- Corrects the output of Pandoc's Markdown writer where GitHub would parse it differently.
local stringify = pandoc.utils.stringify
local tables = require("tables")

local TAGS = { Strong = "strong", Emph = "em", Strikeout = "del" }
local GAPS = { Space = true, SoftBreak = true, LineBreak = true }

local function raw(text) return pandoc.RawInline("markdown", text) end
local function html(text) return pandoc.RawInline("html", text) end
local function escape_all(text) return (text:gsub("[\\`*_%[%]<>|~$#&]", "\\%0")) end

local function is_letter(character)
  local code = character and utf8.codepoint(character) or 0
  if code < 0x80 then return string.char(code):match("%w") ~= nil end
  local is_sign = code < 0xC0 or code == 0xD7 or code == 0xF7 or (code >= 0x2000 and code <= 0x303F)
  return not (is_sign or (code >= 0xFE30 and code <= 0xFF65) or code >= 0x1F000 or code == 0x60C or code == 0x964)
end

local FIRST, LAST = "^" .. utf8.charpattern, utf8.charpattern .. "$"

-- An asterisk marks emphasis only if it has a letter on the inside, or a space or punctuation on the outside.
local function can_delimit(inside, inner_edge, outside, outer_edge)
  if inside == nil or GAPS[inside.t] or (inside.t == "Str" and inside.text:match(inner_edge) == "\u{a0}") then
    return false
  end
  if outside == nil or GAPS[outside.t] then return true end
  if TAGS[outside.t] then return false end
  if inside.t == "Str" and is_letter(inside.text:match(inner_edge)) then return true end
  return outside.t == "Note" or (outside.t == "Str" and (outside.text:match(outer_edge) or ""):match("^%p") ~= nil)
end

local function touches_word(neighbour, edge) return neighbour and neighbour.t == "Str" and neighbour.text:find(edge) end

local function emphasis(inline, before, after)
  local content = inline.content
  if #content == 0 then return {} end
  local is_doubled = (content[1].t == inline.t or content[#content].t == inline.t)
  -- Asterisks in the middle of a word would read as a product, as in 2*x*3.
  local is_inside_word = inline.t ~= "Strikeout" and touches_word(before, "%w$") and touches_word(after, "^%w")
  local can_open = not is_doubled and not is_inside_word and can_delimit(content[1], FIRST, before, LAST)
  if can_open and can_delimit(content[#content], LAST, after, FIRST) then return nil end
  local tag = TAGS[inline.t]
  return pandoc.List({ html("<" .. tag .. ">") }) .. content .. { html("</" .. tag .. ">") }
end

local function text(value, before, after)
  -- A backslash inside a bare URL would become a part of the URL.
  local lead, address, rest = value:match("^(%p?)(https?://[^%s<>|]*[%w/=])(%p*)$")
  if address and address:match("[_*~$#%[%]\\`&]") then
    return { pandoc.Str(lead), raw("<" .. address .. ">"), pandoc.Str(rest) }
  end
  local escaped = escape_all(value)
  local plain = escaped
  if value:match(":[%l%d_+-]+:") and not value:match("^%(?%w[%w:]*%w%p?$") then escaped = escaped:gsub(":", "\\:") end
  if (before or after or {}).t == "LineBreak" then
    escaped = escaped:gsub("^[-+=:]", "\\%0"):gsub("^(%d+)([.)])$", "%1\\%2")
  elseif before == nil then
    escaped = escaped:gsub("^%-%-+$", "\\%0")
  elseif before.t == "Note" then
    escaped = escaped:gsub("^[(:]", "\\%0")
  end
  if after and (after.t == "Link" or after.t == "Note") then escaped = escaped:gsub("!$", "\\!") end
  -- Pandoc 3 does not escape a single tilde, which GitHub reads as strikethrough. It also drops a symbol that follows a
  -- backslash.
  if escaped ~= plain or value:match("&#?%w+;") or value:find("[~\\]") then return { raw(escaped) } end
end

local function formula(math, before, after)
  local tex = math.text:gsub("^%s+", ""):gsub("%s+$", ""):gsub("\\$", "")
  if math.mathtype == "DisplayMath" then return { pandoc.Math("DisplayMath", (tex:gsub("%s*\n%s*", " "))) } end
  local is_free = (before == nil or GAPS[before.t] or stringify(before):match("%($"))
    and (after == nil or GAPS[after.t] or after.t == "Str" and after.text:match("^[.,;:!?)-]"))
  tex = tex:gsub("%s*\n%s*", " ")
  return { raw(is_free and "$" .. tex .. "$" or "$`" .. tex .. "`$") }
end

-- Looking at each word from Lua is slow, and most paragraphs are plain prose.
local function is_plain_prose(inlines)
  local words = stringify(inlines)
  if words:find("[&~\\]") or words:find(":%S") then return false end
  local is_plain = true
  local function found() is_plain = false end
  inlines:walk({
    Strong = found, Emph = found, Strikeout = found, Math = found, LineBreak = found, Link = found, Note = found,
  })
  return is_plain
end

local function correct_inlines(inlines)
  if #inlines > 20 and is_plain_prose(inlines) then return nil end
  local result, is_changed = pandoc.List(), false
  for index, inline in ipairs(inlines) do
    local kind, before, after = inline.t, inlines[index - 1], inlines[index + 1]
    local new
    if kind == "Str" then
      local value = inline.text
      if value:find("[-+=:&!.)(~\\]") then new = text(value, before, after) end
    elseif TAGS[kind] then
      new = emphasis(inline, before, after)
    elseif kind == "Math" then
      new = formula(inline, before, after)
    elseif kind == "LineBreak" and (before == nil or before.t == "LineBreak") then
      -- An empty line would end the paragraph.
      new = { html("<br>") }
    end
    if new then result:extend(new) else result:insert(inline) end
    is_changed = is_changed or new ~= nil
  end
  return is_changed and result or nil
end

local function unwrap(element) return element.content end

local function span(element)
  local is_place = element.classes:includes("place")
  return is_place and html('<a id="' .. element.identifier .. '"></a>') or element.content
end

local function escape_address(address)
  return (address:gsub("[ ()<>|]", function(sign) return ("%%%02X"):format(sign:byte()) end))
end

local function picture(element)
  element.src = escape_address(element.src)
  return element
end

local function link(element)
  local address = element.target
  -- It held only a picture, which was left out.
  if #element.content == 0 then return {} end
  if stringify(element) == address and address:match("^https?://[^%s<>|]+$") then return raw("<" .. address .. ">") end
  element.content = element.content:walk({
    Str = function(word) return word.text:match("https?://") and raw(escape_all(word.text)) or nil end,
  })
  element.attr = pandoc.Attr()
  element.target = escape_address(element.target)
  return element
end

-- Markdown lists are numbered only with digits, so other labels become text.
local function numbered_list(list)
  if not (list.style:match("Alpha") or list.style:match("Roman")) then return nil end
  local items = pandoc.List()
  for index, item in ipairs(list.content) do
    local label = pandoc.List({ raw(tables.label_of(list, index)), pandoc.Space() })
    if item[1] and (item[1].t == "Plain" or item[1].t == "Para") then
      item[1] = pandoc[item[1].t](label .. item[1].content)
    else
      item:insert(1, pandoc.Plain(label))
    end
    items:insert(item)
  end
  return pandoc.BulletList(items)
end

local IN_CELL = {
  LineBreak = function() return html("<br>") end,
  SoftBreak = function() return pandoc.Space() end,
  Code = function(code) return pandoc.Code((code.text:gsub("|", "\\|"))) end,
  Math = function(math) return pandoc.Math("InlineMath", (math.text:gsub("|", "\\|"))) end,
  RawInline = function(inline) return pandoc.RawInline(inline.format, (inline.text:gsub("%f[\\|]|", "\\|"))) end,
}

local function pipe_table(grid)
  local blocks = tables.simplify(grid, true)
  -- Starting a walk is slow, so there is one for the table and not one for each cell.
  if #blocks > 0 and blocks[#blocks].t == "Table" then blocks[#blocks] = blocks[#blocks]:walk(IN_CELL) end
  return blocks
end

local MAX_PADDED_WIDTH = 120
local RULES = { AlignLeft = ":--", AlignCenter = ":-:", AlignRight = "--:" }

-- Pandoc pads each cell to the longest of its column, which can make a table many times as large as its text.
local function unpadded(grid)
  local simple = pandoc.utils.to_simple_table(grid)
  local rows, widths, total = pandoc.List({ simple.headers }) .. simple.rows, {}, 0
  for _, row in ipairs(rows) do
    for column, cell in ipairs(row) do
      local width = #cell > 0 and #stringify(cell) or 0
      if width > (widths[column] or 0) then total, widths[column] = total + width - (widths[column] or 0), width end
    end
  end
  if total <= MAX_PADDED_WIDTH then return nil end
  local rule = pandoc.List(simple.aligns):map(function(side) return RULES[side] or "---" end)
  local inlines = pandoc.List()
  for index, row in ipairs(rows) do
    for column, cell in ipairs(row) do
      inlines:insert(raw(column > 1 and " | " or index > 1 and "\n| " or "| "))
      if cell[1] then inlines:extend(cell[1].content) end
    end
    inlines:insert(raw(index > 1 and " |" or " |\n| " .. table.concat(rule, " | ") .. " |"))
  end
  return pandoc.Para(inlines)
end

local function figure(element) return element.content .. element.caption.long end

return {
  { Div = unwrap, Figure = figure, SmallCaps = unwrap, Span = span, Link = link, Image = picture },
  { Inlines = correct_inlines, Table = pipe_table },
  { OrderedList = numbered_list, Table = unpadded },
}
