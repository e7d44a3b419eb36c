-- The stock glory kills, and the key that starts one. Copy any of them to begin your own.
-- Directions are { right, up, ahead } as the attacker stands; distances are in metres.
require("glory.angles")

require("glory.head")
require("glory.torso")
require("glory.limbs")
require("glory.surroundings")
require("glory.animated")

require("glory.knife")
require("glory.sword")
require("glory.guns")
require("glory.chainsaw")

require("glory.zombie")
require("glory.soldier")
require("glory.demon")
require("glory.serpent")

gore.on("input_melee", function()
  local kill, reason = gore.glory_kill()
  if not kill then print("No glory kill: " .. reason) end
end)

gore.on("input_view", function()
  local _, view = gore.hero()
  local switched, reason = pcall(gore.hero, { view = view == "third" and "first" or "third" })
  if not switched then print(reason) end
end)

gore.preload("attacker.glb")
