-- Tables in a fixed order. LuaJIT's own order differs between processes, which would break replays.
local order = {}

local ranks = { number = 1, string = 2, boolean = 3, actor = 4, part = 5 }

--- Other keys have nothing to be ordered by but when they were first seen here.
local serials, serial_count = setmetatable({}, { __mode = "k" }), 0

---@param key any
---@return integer rank
---@return number|string value comparable within its rank
local function place(key)
  local kind = type(key) == "userdata" and getmetatable(key) or type(key)
  local rank = ranks[kind]
  if kind == "boolean" then return rank, key and 1 or 0 end
  if kind == "actor" then return rank, key.id end
  if kind == "part" then return rank, ("%010d %s"):format(key.actor.id, key.name) end
  if rank then return rank, key end
  if not serials[key] then
    serial_count = serial_count + 1
    serials[key] = serial_count
  end
  return 6, serials[key]
end

---@param a any
---@param b any
---@return boolean
local function precedes(a, b)
  local a_rank, a_value = place(a)
  local b_rank, b_value = place(b)
  if a_rank ~= b_rank then return a_rank < b_rank end
  return a_value < b_value
end

--- Numbers, then strings, then booleans, then actors, each in rising order.
---@param subject table
---@return any[]
function order.keys(subject)
  local keys, kind, mixed = {}, nil, false
  for key in next, subject do
    keys[#keys + 1] = key
    kind = kind or type(key)
    mixed = mixed or type(key) ~= kind
  end
  local plain = not mixed and (kind == "number" or kind == "string")
  table.sort(keys, not plain and precedes or nil)
  return keys
end

---@generic K, V
---@param subject table<K, V>
---@return fun(): K, V
function order.pairs(subject)
  if type(subject) ~= "table" then error("pairs needs a table, not " .. type(subject)) end
  local keys, index = order.keys(subject), 0
  return function()
    repeat
      index = index + 1
    until keys[index] == nil or rawget(subject, keys[index]) ~= nil
    if keys[index] ~= nil then return keys[index], rawget(subject, keys[index]) end
  end
end

---@param subject table
---@param after? any
---@return any key, any value
function order.next(subject, after)
  local least
  for key in next, subject do
    if (after == nil or precedes(after, key)) and (least == nil or precedes(key, least)) then
      least = key
    end
  end
  if least == nil then return nil end
  return least, rawget(subject, least)
end

return order
