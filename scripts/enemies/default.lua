-- What every enemy does unless it says otherwise. Whatever an enemy declares itself wins.
local default = gore.enemy("default", {
  health = 100,
  tint = { 1, 1, 1 },
  blood_color = { 0.2, 0.004, 0.004 },
  hit_weights = { head = 2.5 },

  -- Thresholds are multiples of full health, in damage before weighting.
  sever_at = { -- summed over every hit on the part
    head = { other = 0.9, blast = 1.2 },
    neck = 1.2,
    arm = 0.7,
    leg = { other = 1.1, blast = 0.9 },
    tail = 0.7,
    wing = 0.7,
  },
  burst_at = { head = { other = 1.4, blast = false, blade = false } }, -- in one hit
  gib_at = { other = 12, blast = 1.2 }, -- in one hit, beyond the health that was left

  vital = { "head", "neck", "torso", "leg", "brain", "heart" }, -- see crawler.lua for a survivor

  stagger_below = 0.35, -- of full health
  stagger_seconds = 4,
  injured_at = 0.2, -- of full health, taken by one limb
  fracture_at = 0.4, -- of full health, in one hit on a limb or the jaw
  dangle_chance = 0.5, -- for what a hit tears off
  writhe_seconds = 4,
  stumble_speed = 0.8, -- metres a second that hits in quick succession would give it
  knock_down_speed = 3, -- metres a second that a blast or a blunt hit would give it
  safe_landing = 6, -- metres a second into a floor or a wall: a fall of 1.8 m
  deadly_landing = 13, -- a fall of 8.6 m
  walk_speed = 1.1, -- metres a second
  attack_time = 0.4, -- seconds into its attack clip
})

require("reactions.hits")
require("reactions.knockdown")
require("reactions.injuries")
require("reactions.tearing")
require("reactions.balance")
require("reactions.level")
require("reactions.markers")
require("reactions.deaths")

default:on("death", function(victim, hit)
  if victim:limp() then return end -- a blast or a vehicle has thrown it already
  gore.deaths.play(victim, hit)
end)
