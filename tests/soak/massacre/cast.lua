-- Who is killed, and by whom. Each version of the script changes some of them under the living and the dead.
require("substances.samples")
require("weapons.darts")

local shield = { model = "weapons/shield.glb", hand = "left", health = 40 }
local greaves = { covers = "leg", health = 30, protection = 0.5 }
local tank = { bone = "chest", offset = { 0, 0.1, 0.15 }, radius = 0.2, health = 10, glow = { 1, 1, 1 } }

---@param version integer
return function(version)
  gore.hero({})
  gore.enemy("zombie", { health = 60 + version % 90, dangle_chance = 0.8 })
  gore.enemy("knight", { extends = "zombie", armor = { shield = shield }, weak_points = { tank = tank } })
  -- Only this one's saves may lose something, since only its body changes.
  gore.enemy("changeling", {
    extends = "zombie",
    height = version % 12 >= 6 and 2.3 or nil,
    substance = ({ "flesh", "slime", { "stone", arm = "machine" } })[version % 3 + 1],
    armor = { greaves = version % 2 == 0 and greaves, shield = version % 4 < 2 and shield },
  })
end
