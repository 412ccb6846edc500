-- Prepares a document for its writer, so that nothing is fetched and nothing is dropped without a warning.
package.path = PANDOC_SCRIPT_FILE:gsub("[^/]*$", "?.lua")

local stringify = pandoc.utils.stringify
local source, target = os.getenv("SOURCE"), os.getenv("TARGET")
local shows_title = pandoc.List({ "docx", "pptx", "epub", "html", "tex", "docbook" }):includes(target)
local is_from_page_reader = os.getenv("SAVED_PICTURES") ~= nil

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

-- In a book, Pandoc copies a heading's attributes to its section. With a class, CSS can select only the heading.
local function align_by_class(heading)
  local side = (heading.attributes.style or ""):match("^text%-align: (%a+)$")
  if not side then return nil end
  heading.attr = pandoc.Attr(heading.identifier, { "align-" .. side })
  return heading
end

local function set_title(document)
  -- Other keys, such as css and cover-image, name files to read.
  local meta = {}
  for _, key in ipairs({ "title", "subtitle", "author", "date", "abstract", "lang", "dir", "jupyter" }) do
    meta[key] = document.meta[key]
  end
  local title = meta.title and stringify(meta.title) or ""
  if title == "" then title, meta.title = os.getenv("FALLBACK_TITLE"), nil end
  -- The title of a web page or a book is not part of its text.
  if source == "html" or source == "epub" then meta = { lang = meta.lang, dir = meta.dir } end
  if target == "html" then meta.pagetitle = title end
  if target == "epub" then meta.title = meta.title or title end
  -- Pandoc would name the server's locale, "C", as the book's language.
  if target == "epub" then meta.lang = meta.lang or "und" end
  if shows_title then return pandoc.Pandoc(document.blocks, meta) end
  return pandoc.Pandoc(title_blocks(meta) .. document.blocks, { jupyter = meta.jupyter })
end

local function first_inline(text, format)
  local block = pandoc.read(text, format).blocks[1]
  return block and block.content and block.content[1]
end

-- The page reader leaves emoji codes and MathML for Pandoc to parse. Each span contains a fallback text.
local function finish_span(span)
  if span.classes:includes("emoji-code") then
    local emoji = first_inline(stringify(span), "gfm")
    return emoji and emoji.t == "Span" and emoji.content or span.content
  end
  local mathml = span.attributes.mathml
  if not mathml then return nil end
  if mathml == "" or target == "txt" then return span.content end
  if target == "html" then return pandoc.RawInline("html", mathml) end
  -- Pandoc drops superscripts and subscripts that come before a symbol.
  local math = not mathml:find("<mmultiscripts") and first_inline(mathml, "html")
  return math and math.t == "Math" and math or span.content
end

-- Writes formulas as text. If Pandoc writes an equation in a slide's table, PowerPoint cannot open the file.
local function formulas_to_text(grid)
  local function as_text(math)
    local line = pandoc.write(pandoc.Pandoc({ pandoc.Plain({ math }) }), "plain")
    return pandoc.Inlines((line:gsub("%s+$", "")))
  end
  return grid:walk({ Inlines = require("formulas") }):walk({ Math = as_text })
end

-- On a slide, Pandoc drops a table inside a list or a quotation. This moves the table after that block.
local function lift_tables(block)
  local lifted = pandoc.List()
  local rest = block:walk({
    Table = function(grid)
      lifted:insert(grid)
      return {}
    end,
  })
  return #lifted > 0 and pandoc.List({ rest }) .. lifted or nil
end

-- A picture's description takes its place, and must not join the word beside it.
local function space_descriptions(inlines)
  local function is_described(inline) return inline.t == "Image" and #inline.caption > 0 end
  for index = #inlines, 2, -1 do
    local before, after = inlines[index - 1], inlines[index]
    local is_touching = is_described(before) and stringify(after):match("^[^%s%p]")
      or is_described(after) and stringify(before):match("[^%s(%[]$")
    if is_touching then inlines:insert(index, pandoc.Space()) end
  end
  return inlines
end

local first_pass = { Pandoc = set_title, Image = require("pictures") }
local passes = pandoc.List({ first_pass })
if is_from_page_reader then
  first_pass.Span = finish_span
  if target == "epub" then first_pass.Header = align_by_class end
elseif source ~= "docx" and target ~= "html" and target ~= "md" then
  passes:insert(1, (require("raw_html")))
end
if os.getenv("PICTURES") == "omit" then passes:insert(1, { Inlines = space_descriptions }) end
if target == "docx" then first_pass.Table = require("tables").size_columns end
if target == "pptx" then
  first_pass.Table = formulas_to_text
  for _, kind in ipairs({ "BlockQuote", "BulletList", "OrderedList" }) do first_pass[kind] = lift_tables end
end
if target == "md" then passes:extend((require("markdown"))) end
if target == "txt" then passes:extend((require("plain_text"))) end
return passes
