-- Flesh that tears, breaks and dangles: `gore play scripts/scenes/tearing.lua`. These zombies outlive their limbs.
-- The pistol breaks an arm or a jaw, and the shotgun tears an arm off. Compare its stump with the sword's.
gore.enemy("brittle_zombie", {
  extends = "zombie",
  health = 1000,
  fracture_at = 0.03,
  sever_at = { arm = 0.08, leg = 0.15 },
  dangle_chance = 1,
})

--- Each is done to one of them, to begin with.
---@type fun(victim: gore.Actor)[]
local samples = {
  function(victim) victim:sever("left_forearm", { clean = true }) end,
  function(victim) victim:sever("left_forearm") end,
  function(victim) victim:fracture("left_forearm") end,
  function(victim) victim:fracture("jaw") end,
  function(victim)
    local arm = victim:sever("left_upper_arm")
    if arm then arm:dangle(8) end
  end,
}

gore.scene(function(restored)
  if restored then return end
  gore.ground({ surface = "concrete", color = "#6a625a" })
  gore.attacker({ position = { 0, 0, 3 }, forward = { 0, 0, -1 } })
  gore.wield("pistol")
  local row = {}
  for index = 1, #samples do row[index] = gore.spawn("brittle_zombie", { position = { 1.2 * (index - 3), 0, 0 } }) end
  for index, sample in ipairs(samples) do
    gore.wait(0.6)
    if row[index]:exists() then sample(row[index]) end
  end
end)
