-- Simplifies tables for writers that do not support all their features.
local stringify = pandoc.utils.stringify
local tables = {}

local function rows_of(grid)
  local rows = pandoc.List()
  rows:extend(grid.head.rows)
  local head_count = #rows
  for _, body in ipairs(grid.bodies) do
    rows:extend(body.head)
    rows:extend(body.body)
  end
  rows:extend(grid.foot.rows)
  return rows, head_count
end

-- Returns the blocks by row and column. A merged cell's blocks are in its first position, and the others are empty.
local function unmerge(rows, width)
  local places = {}
  for index in ipairs(rows) do places[index] = {} end
  for index, row in ipairs(rows) do
    local column = 1
    for _, cell in ipairs(row.cells) do
      while places[index][column] do column = column + 1 end
      for down = index, math.min(index + cell.row_span - 1, #rows) do
        for across = column, column + cell.col_span - 1 do
          places[down][across] = { merged_with = down == index and cell.contents or nil }
        end
      end
      places[index][column] = cell.contents
    end
    width = math.max(width, #places[index])
  end
  return places, width
end

-- The blocks of a cell as lines of text, with the labels of their lists.
local function lines_of(blocks, lines)
  for _, block in ipairs(blocks) do
    local kind = block.t
    if kind == "Plain" or kind == "Para" or kind == "Header" then
      lines:insert(block.content)
    elseif kind == "BulletList" or kind == "OrderedList" then
      for index, item in ipairs(block.content) do
        local first = #lines + 1
        lines_of(item, lines)
        local label = kind == "BulletList" and "•" or tables.label_of(block, index)
        lines[first] = pandoc.List({ pandoc.Str(label), pandoc.Space() }) .. (lines[first] or {})
      end
    elseif kind == "CodeBlock" then
      for line in block.text:gmatch("[^\n]+") do lines:insert({ pandoc.Code(line) }) end
    elseif kind == "Div" or kind == "BlockQuote" then
      lines_of(block.content, lines)
    elseif kind == "Table" then
      for _, row in ipairs((rows_of(block))) do
        local line = pandoc.List()
        for column, cell in ipairs(row.cells) do
          if column > 1 then line:extend({ pandoc.Str(";"), pandoc.Space() }) end
          line:extend(pandoc.utils.blocks_to_inlines(cell.contents, { pandoc.Space() }))
        end
        lines:insert(line)
      end
    elseif kind == "RawBlock" then
      lines:insert({ pandoc.RawInline(block.format, (block.text:gsub("\n", " "))) })
    else
      lines:insert(pandoc.utils.blocks_to_inlines({ block }))
    end
  end
  return lines
end

local function as_one_paragraph(blocks)
  local inlines = pandoc.List()
  for _, line in ipairs(lines_of(blocks, pandoc.List())) do
    if #inlines > 0 then inlines:insert(pandoc.LineBreak()) end
    inlines:extend(line)
  end
  return #inlines > 0 and { pandoc.Plain(inlines) } or {}
end

local ROMAN_VALUES = { 1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1 }
local ROMAN_NUMERALS = { "m", "cm", "d", "cd", "c", "xc", "l", "xl", "x", "ix", "v", "iv", "i" }
local DELIMITERS = { OneParen = "%s)", TwoParens = "(%s)" }

-- The label of an item in a numbered list.
function tables.label_of(list, index)
  local number, style = list.start + index - 1, list.style
  local text = tostring(number)
  if style:match("Alpha") and number > 0 then
    text = string.char(97 + (number - 1) % 26):rep((number - 1) // 26 + 1)
  elseif style:match("Roman") and number > 0 then
    text = ""
    for at, value in ipairs(ROMAN_VALUES) do
      text, number = text .. ROMAN_NUMERALS[at]:rep(number // value), number % value
    end
  end
  return (DELIMITERS[list.delimiter] or "%s."):format(style:match("Upper") and text:upper() or text)
end

-- The rows that name the columns, if there are several: a cell on top is merged over columns that have names of their own.
local function head_depth(rows, head_count)
  local depth, has_group = head_count, false
  for _, cell in ipairs(rows[1] and #rows[1].cells > 1 and rows[1].cells or {}) do
    depth, has_group = math.max(depth, cell.row_span), has_group or cell.col_span > 1
  end
  return has_group and depth < #rows and depth or 1
end

-- Joins those rows into one, in which each column has all the texts above it, as in "Q1 / Units".
local function join_head(places, depth, width)
  local head = {}
  for column = 1, width do
    local inlines = pandoc.List()
    for index = 1, depth do
      local blocks = places[index][column] or {}
      if index < depth then blocks = blocks.merged_with or blocks end
      if #blocks > 0 and #inlines > 0 then inlines:extend({ pandoc.Space(), pandoc.Str("/"), pandoc.Space() }) end
      if #blocks > 0 then inlines:extend(pandoc.utils.blocks_to_inlines(blocks, { pandoc.Space() })) end
    end
    head[column] = #inlines > 0 and { pandoc.Plain(inlines) } or {}
  end
  for _ = 2, depth do table.remove(places, 1) end
  places[1] = head
end

-- Rebuilds a table with no merged cells, one paragraph in each cell and at most one header row.
function tables.simplify(grid, needs_head)
  local rows, head_count = rows_of(grid)
  local places, width = unmerge(rows, #grid.colspecs)
  local depth = needs_head and head_depth(rows, head_count) or 1
  if depth > 1 then join_head(places, depth, width) end
  local alignments, widths, simple_rows = {}, {}, pandoc.List()
  for column = 1, width do
    alignments[column], widths[column] = (grid.colspecs[column] or { "AlignDefault" })[1], 0
  end
  for index, row in ipairs(places) do
    local cells, has_content = {}, false
    for column = 1, width do
      cells[column] = as_one_paragraph(row[column] or {})
      has_content = has_content or #cells[column] > 0
    end
    if has_content or #simple_rows > 0 then simple_rows:insert(cells) elseif index <= head_count then head_count = 0 end
  end
  local blocks = pandoc.List(grid.caption.long):map(function(block)
    return block.t == "Plain" and pandoc.Para(block.content) or block
  end)
  if #simple_rows == 0 then return blocks end
  local head = (needs_head or (head_count > 0 and #simple_rows > 1)) and simple_rows:remove(1) or {}
  blocks:insert(pandoc.utils.from_simple_table(pandoc.SimpleTable({}, alignments, widths, head, simple_rows)))
  return blocks
end

-- Without widths, word processors make a column of digits as wide as a column of sentences.
function tables.size_columns(grid)
  if grid.colspecs[1] == nil or grid.colspecs[1][2] then return nil end
  local lengths, total = {}, 0
  for _, row in ipairs((unmerge((rows_of(grid)), 0))) do
    for column, blocks in ipairs(row) do
      local length = #blocks > 0 and utf8.len(stringify(blocks)) + 4 or 4
      lengths[column] = math.max(lengths[column] or 0, math.min(length, 44))
    end
  end
  for column in ipairs(grid.colspecs) do total = total + (lengths[column] or 4) end
  for column, spec in ipairs(grid.colspecs) do
    grid.colspecs[column] = { spec[1], (lengths[column] or 4) / math.max(total, 60) }
  end
  return grid
end

return tables
