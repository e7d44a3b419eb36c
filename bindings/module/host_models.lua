-- Checks the table that a Lua host gives to world:define_model. module_models.c reads its arrays.
local native = require("vm.native") ---@type table<string, any>
local vector = require("prelude.vector")

local array = "array"
local model_fields = {
  positions = array, normals = array, uvs = array, indices = array, bone_parents = array, inverse_binds = array,
  vertex_bones = array, vertex_weights = array, bone_names = "table", sections = "table", influences = "count",
  human_bones = "table",
}
local section_fields = {
  name = "string", first_index = "count", index_count = "count", color = "table", roughness = "number",
  metallic = "number", pixels = "string", width = "count", height = "count", alpha_cutoff = "number",
  double_sided = "boolean", rigid = "boolean",
}

---@param given any
---@param kinds table<string, string>
---@return table copy
local function checked(given, kinds)
  if type(given) ~= "table" then native.fail("a model and its sections are tables, not " .. type(given)) end
  local copy = {}
  for name, value in pairs(given) do
    local kind = kinds[name] or native.fail(('unknown field "%s"'):format(tostring(name)))
    if kind == "count" and not (type(value) == "number" and value >= 1 and value < 2 ^ 31 and value % 1 == 0) then
      native.fail(('"%s" must be a whole number from 1 up'):format(name))
    elseif kind ~= "count" and kind ~= array and type(value) ~= kind then
      native.fail(('"%s" must be a %s, not %s'):format(name, kind, type(value)))
    end
    copy[name] = value
  end
  return copy
end

---@param given any
---@return table model as native.define_model takes it
return function(given)
  local model, sections = checked(given, model_fields), {}
  for index, entry in ipairs(model.sections or {}) do
    local section = checked(entry, section_fields)
    if section.color then section.red, section.green, section.blue = vector.components(section.color) end
    sections[index] = section
  end
  model.sections = sections
  return model
end
