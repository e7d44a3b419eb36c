-- The same pistol shot, a hundred times; then each corpse from above, for a contact sheet:
--   gore render scripts/scenes/hundred_corpses.lua --out sheet.png --sheet 10x10 --from 5.05 --every 0.1 --size 120x120
require("effects.pools").corpse = false

gore.enemy("sample", { extends = "zombie", health = 30 })

gore.scene(function()
  gore.ground({ surface = "plain", color = "#55544f" })
  gore.camera({ position = { -4, 3, -4 }, target = { 6, 0, 6 } })
  gore.budget({ awake_ragdolls = 100 })
  local victims = {}
  for index = 0, 99 do
    local victim = gore.spawn("sample", { position = { index % 10 * 6, 0, math.floor(index / 10) * 6 } })
    victim:play("idle", { fade = 0 })
    local chest = victim:part("torso"):position()
    gore.shoot({ from = chest + { 0, 0, 0.8 }, to = chest, weapon = "pistol" })
    table.insert(victims, victim)
  end
  gore.wait(5)
  for _, victim in ipairs(victims) do
    local corpse = victim:position()
    gore.camera({ position = corpse + { 0, 4, 0.3 }, target = corpse + { 0, 0, 0.1 }, field_of_view = 30 })
    gore.wait(0.1)
  end
end)
