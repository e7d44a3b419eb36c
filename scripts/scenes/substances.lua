-- One body of each substance, to be shot and cut. Each is replaced a while after it dies.
local samples = require("substances.samples")

local spacing, respawn_seconds = 1.5, 6

gore.scene(function(restored)
  if not restored then
    gore.attacker({ position = { 0, 0, 4 }, forward = { 0, -0.1, -1 } })
    gore.state.samples = {}
  end
  local standing = gore.state.samples
  while true do
    for index, enemy in ipairs(samples) do
      if not (standing[index] and standing[index]:alive()) then
        standing[index] = gore.spawn(enemy, { position = { (index - (#samples + 1) / 2) * spacing, 0, 0 } })
      end
    end
    gore.wait(respawn_seconds)
  end
end)
