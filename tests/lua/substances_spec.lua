-- Substances: what a body is made of, part by part, and what that leaves inside it.
local spec = require("spec")

gore.substance("cheese", { layers = { { pattern = "sponge", color = "#e0c040" } }, sounds = { splat = false } })
gore.enemy("cyborg", {
  extends = "zombie",
  substance = { "cheese", arm = "stone", left_arm = "machine", left_hand = "bone", head = "slime" },
  blood_color = { 0, 0, 1 },
})
gore.enemy("golem", { extends = "zombie", substance = "stone" })
gore.substance("paper", { organs = { heart = { model = "scorch.png" } } }) -- a picture is a flat model
gore.enemy("puppet", { extends = "zombie", substance = "paper" })

---@return table<string, boolean> names of all that a bullet passes on its way through the part
local function passes(victim, part)
  local at, names = victim:part(part):position(), {}
  for _, aside in ipairs({ -0.04, 0, 0.04 }) do
    local line = at + { aside, 0.03, 0 }
    for _, hit in ipairs(gore.shoot({ from = line + { 0, 0, 2 }, to = line, damage = 1 })) do
      for _, name in ipairs(hit.through) do names[name] = true end
    end
  end
  return names
end

spec.case("the narrowest place wins, by name or by point, on pieces too", function()
  local victim = gore.spawn("cyborg")
  local expected = { chest = "cheese", right_hand = "stone", left_forearm = "machine", left_hand = "bone" }
  for part, name in pairs(expected) do
    spec.equal(victim:substance(part).name, name)
    spec.equal(victim:substance(victim:part(part):position()).name, name)
  end
  spec.equal(victim:sever("left_upper_arm"):substance().name, "machine")
  victim:remove()
  spec.equal(victim:substance().name, "cheese")
end)

spec.case("a substance inherits from flesh, and the enemy's blood is its main substance's", function()
  local victim = gore.spawn("cyborg")
  local cheese = victim:substance("chest")
  spec.holds(cheese.guts and cheese.sounds.splat == false)
  spec.equal(cheese.blood.color[3], 1)
  spec.holds(victim:substance("head").blood.color[2] > 0.3, "slime is still green")
  spec.equal(victim:substance("right_hand").blood, false)
end)

spec.case("bones and organs are only where their substance has them", function()
  local victim = gore.spawn("cyborg")
  local head = passes(victim, "head")
  spec.holds(head.head and not head.skull and not head.brain)
  spec.holds(passes(victim, "chest").right_lung)
  victim:remove()
  local golem = gore.spawn("golem")
  for name in pairs(passes(golem, "chest")) do spec.holds(golem:has(name), name .. " is in the stone") end
  spec.fails('no organ or slice "heart"', golem.rip_out, golem, "heart")
  spec.holds(#golem:gib() > 10)
end)

spec.case("an organ whose model encloses nothing can be ripped out", function()
  local heart = gore.spawn("puppet"):rip_out("heart", { velocity = { 3, 0, 4 } }) -- clear of the falling body
  gore.wait(2)
  spec.near(heart:position().y, 0, 0.15)
end)

spec.case("frost makes flesh ice, where it lies, and leaves stone stone", function()
  local victim = gore.spawn("cyborg")
  victim:coat("frost", { part = "arm" })
  victim:coat("char", { part = "leg" })
  spec.equal(victim:substance("left_forearm").name, "ice")
  spec.equal(victim:substance("right_forearm").name, "stone")
  spec.equal(victim:substance("left_shin").name, "charcoal")
  spec.equal(victim:substance("chest").name, "cheese")
end)
