-- The same pistol shot, a hundred times, seen from above. For `gore render`.
local columns, spacing = 10, 2.5

gore.enemy("sample", { extends = "zombie", health = 30 })

gore.scene(function()
  gore.ground({ surface = "plain", color = "#9b978e" })
  gore.camera({ position = { 0, 60, 0 }, target = { 0, 0, -1.2 }, field_of_view = 24.5 })
  for index = 0, columns * columns - 1 do
    local position = gore.vector(index % columns - 4.5, 0, math.floor(index / columns) - 4.5) * spacing
    local victim = gore.spawn("sample", { position = position })
    victim:play("idle", { fade = 0 })
    local chest = victim:part("torso"):position()
    gore.shoot({ from = chest + { 0, 0, 0.8 }, to = chest, weapon = "pistol", penetration = 0.1 })
  end
  gore.wait(5)
end)
