-- Remembers what a table holds, and all the tables within it, so that changes can be taken back.

---@param root table
---@return fun(keeps_additions?: boolean) restore it refills the same tables, so references to them still hold
return function(root)
  local copies, waiting = { [root] = {} }, { root }
  local function meet(value)
    if type(value) ~= "table" or copies[value] then return end
    copies[value], waiting[#waiting + 1] = {}, value
  end
  while waiting[1] do
    local subject = table.remove(waiting)
    local copy = copies[subject]
    for key, value in next, subject do
      copy[key] = value
      meet(key)
      meet(value)
    end
  end
  return function(keeps_additions)
    for subject, copy in next, copies do
      for key in next, keeps_additions and copy or subject do rawset(subject, key, copy[key]) end
      for key, value in next, copy do rawset(subject, key, value) end
    end
  end
end
