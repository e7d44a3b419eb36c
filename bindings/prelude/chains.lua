---@type prelude.Feature
return {}
