-- Readies a document for its writer, so that nothing is fetched and nothing is dropped unseen.
-- It prints the code of each warning.
local stringify = pandoc.utils.stringify
local source, target = os.getenv("SOURCE"), os.getenv("TARGET")
local pictures = os.getenv("PICTURES")
local shows_title = pandoc.List({ "docx", "pptx", "epub", "html", "tex", "docbook" }):includes(target)

local saved = 0

-- Writers take seconds for each megabyte of a data address, so pictures reach them as files.
local function as_file(media_type, bytes)
  saved = saved + 1
  local name = "picture-" .. saved .. "." .. media_type:gsub("^.*[/-]", ""):match("%w*")
  local file = assert(io.open(name, "wb"))
  assert(file:write(bytes))
  file:close()
  return name
end

local function as_data_address(media_type, bytes)
  return "data:" .. media_type .. ";base64," .. pandoc.pipe("base64", {}, bytes):gsub("\n", "")
end

local function content_of(address)
  local media_type, encoded = address:match("^data:(image/[%w.+-]+);base64,(.*)")
  if not encoded then return pandoc.mediabag.lookup(address) end
  local is_decoded, bytes = pcall(pandoc.pipe, "base64", { "-d" }, (encoded:gsub("%%%x%x", ""):gsub("%s", "")))
  return media_type, is_decoded and bytes
end

local function place_picture(image)
  if pictures == "drop" then
    print("illustrations_lost")
    return image.caption
  end
  if target == "md" then image.attr = pandoc.Attr() end
  local address = image.src
  local is_inline = address:match("^data:")
  if target == "ipynb" or (is_inline and pictures ~= "embed") then return image end
  local media_type, bytes = content_of(address)
  if bytes then
    image.src = (pictures == "embed" and as_file or as_data_address)(media_type, bytes)
  elseif pictures == "embed" and not is_inline then
    print("linked_pictures_lost")
    return image.caption
  end
  return image
end

local function read_html(raw)
  if raw.format:match("^html") then return pandoc.read(raw.text, "html").blocks end
end

local function read_inline_html(raw)
  local blocks = read_html(raw)
  if not blocks then return nil end
  return raw.text:match("^<br") and pandoc.LineBreak() or pandoc.utils.blocks_to_inlines(blocks)
end

-- Without widths, word processors give a column of digits as much room as one of prose.
local function size_columns(grid)
  if grid.colspecs[1] == nil or grid.colspecs[1][2] then return nil end
  local lengths, total = {}, 0
  for _, part in ipairs({ grid.head, table.unpack(grid.bodies) }) do
    for _, row in ipairs(part.rows or part.body) do
      for column, cell in ipairs(row.cells) do
        local length = utf8.len(stringify(cell.contents)) + 4
        lengths[column] = math.max(lengths[column] or 0, math.min(length, 44))
      end
    end
  end
  for column in ipairs(grid.colspecs) do total = total + (lengths[column] or 4) end
  for column, spec in ipairs(grid.colspecs) do
    grid.colspecs[column] = { spec[1], (lengths[column] or 4) / math.max(total, 60) }
  end
  return grid
end

local function title_blocks(meta)
  local blocks = pandoc.List()
  if meta.title then blocks:insert(pandoc.Header(1, stringify(meta.title))) end
  for _, key in ipairs({ "subtitle", "author", "date", "abstract" }) do
    local value = meta[key] or pandoc.List()
    for _, line in ipairs(pandoc.utils.type(value) == "List" and value or { value }) do
      blocks:insert(pandoc.Para(stringify(line)))
    end
  end
  return blocks
end

local function set_title(document)
  -- Other keys, such as css and cover-image, name files to read.
  local meta = {}
  for _, key in ipairs({ "title", "subtitle", "author", "date", "abstract", "lang", "dir", "jupyter" }) do
    meta[key] = document.meta[key]
  end
  local title = meta.title and stringify(meta.title) or ""
  if title == "" then title, meta.title = os.getenv("FALLBACK_TITLE"), nil end
  -- A page's or a book's title is no part of its text.
  if source == "html" or source == "epub" then meta = { lang = meta.lang } end
  if target == "html" then meta.pagetitle = title end
  if target == "epub" then meta.title = meta.title or title end
  if shows_title then return pandoc.Pandoc(document.blocks, meta) end
  return pandoc.Pandoc(title_blocks(meta) .. document.blocks, { jupyter = meta.jupyter })
end

local function unwrap(element) return element.content end

local last_pass = { Image = place_picture }
if target == "docx" then last_pass.Table = size_columns end
if target == "md" then last_pass.Div, last_pass.Span = unwrap, unwrap end

-- These keep raw HTML, and a pass less saves a seventh of the time.
if target == "html" or target == "md" then return { { Pandoc = set_title }, last_pass } end
return { { Pandoc = set_title }, { RawBlock = read_html, RawInline = read_inline_html }, last_pass }
