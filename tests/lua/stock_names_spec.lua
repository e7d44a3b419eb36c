local spec = require("spec")

gore.weapon("knife", { damage = 7 })
gore.weapon("club", { extends = "club", damage = 8 })
gore.weapon("chainsaw", { extends = "chainsaw" })
gore.weapon("sword", { damage = 9 })
gore.weapon("plain", { damage = 7 })

local function hit_with(weapon)
  return gore.spawn("zombie"):damage({ part = "chest", weapon = weapon })
end

local function offered(weapon)
  gore.attacker({ position = { 0, 0, 1.2 }, forward = { 0, 0, -1 } })
  gore.wield(weapon)
  local victim, names = gore.spawn("zombie"), {}
  victim:stagger(5)
  for _, option in ipairs(gore.glory.explain({ victim = victim })) do
    if option.chance > 0 then table.insert(names, option.name) end
  end
  victim:remove()
  return table.concat(names, " ")
end

spec.case("a script's own weapon takes nothing from a rarer stock one of its name", function()
  spec.equal(hit_with("knife").damage_type, "bullet")
  spec.equal(offered("knife"), offered("plain"))
  spec.holds(offered("chainsaw") ~= offered("plain"))
end)

spec.case("a common name, or one that extends itself, changes the stock weapon", function()
  spec.equal(hit_with("club").damage_type, "blunt")
  spec.equal(hit_with("sword").damage_type, "blade")
end)
