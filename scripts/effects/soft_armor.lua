-- The names of armour that gives a thud and a puff of dust, where the rest rings and sparks. To add your own:
--
--   require("effects.soft_armor").coat = true

---@type table<string, boolean>
return { vest = true }
