-- Prepares each picture for the writer, so that nothing is fetched. It prints the code of each warning.
local target, policy = os.getenv("TARGET"), os.getenv("PICTURES")
local saved = 0
local EXTENSIONS = { ["image/vnd.microsoft.icon"] = "ico", ["image/x-icon"] = "ico" }

-- Writers take seconds for each megabyte of a data URL, so they get pictures as files.
local function as_file(media_type, bytes)
  saved = saved + 1
  local name = "picture-" .. saved .. "." .. (EXTENSIONS[media_type] or media_type:gsub("^.*[/-]", ""):match("%w*"))
  local file = assert(io.open((os.getenv("SIDE_FILES") or ".") .. "/" .. name, "wb"))
  assert(file:write(bytes))
  file:close()
  return name
end

local function as_data_address(media_type, bytes)
  return "data:" .. media_type .. ";base64," .. pandoc.pipe("base64", {}, bytes):gsub("\n", "")
end

local function as_side_file(media_type, bytes) return "side-file:" .. as_file(media_type, bytes) end

local STORES = { embed = as_file, files = as_side_file, ["embed or link"] = as_data_address }

local function saved_by_page_reader(address)
  local number, media_type = address:match("^saved:(%d+):(image/[%w.+-]+)$")
  local folder = os.getenv("SAVED_PICTURES")
  local file = number and folder and io.open(folder .. "/picture-" .. number, "rb")
  if not file then return nil end
  local bytes = file:read("a")
  file:close()
  return media_type, bytes
end

local function content_of(address)
  if address:match("^saved:") then return saved_by_page_reader(address) end
  local media_type, encoded = address:match("^data:(image/[%w.+-]+);base64,(.*)")
  if not encoded then
    local text_type, text = address:match("^data:(image/svg%+xml)[^,]*,(.*)")
    if not text or address:match("^[^,]*;base64,") then return pandoc.mediabag.lookup(address) end
    return text_type, (text:gsub("%%(%x%x)", function(code) return string.char(tonumber(code, 16)) end))
  end
  local is_decoded, bytes = pcall(pandoc.pipe, "base64", { "-d" }, (encoded:gsub("%%%x%x", ""):gsub("%s", "")))
  return media_type, is_decoded and bytes
end

return function(image)
  if policy == "drop" then print("illustrations_lost") end
  if policy == "drop" or policy == "omit" then return image.caption end
  if target == "md" then image.attr = pandoc.Attr() end
  local address = image.src
  local is_inline = address:match("^data:")
  if (target == "ipynb" and not address:match("^saved:")) or (is_inline and policy == "embed or link") then
    return image
  end
  local media_type, bytes = content_of(address)
  if bytes then
    image.src = STORES[policy](media_type, bytes)
  elseif policy == "embed" and not is_inline then
    print("linked_pictures_lost")
    return image.caption
  end
  return image
end
