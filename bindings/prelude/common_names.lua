-- The stock names that a script changes just by declaring them again. Under any other name that the stock
-- scripts use, a script's declaration starts afresh unless it `extends` that name. So this list never grows,
-- and a new stock "knife" or "flames" cannot leak into a game that already has its own.
local lists = {
  enemy = "crawler default demon serpent soldier zombie",
  weapon = "acid cutter grenade pistol rifle shotgun sniper_rifle sword",
  substance = "bone charcoal flesh ice machine slime stone",
  particles = [[acid_spit acid_splash blade_drips blood_bubbles blood_drops blood_gouts blood_gush blood_jet
    blood_jet_spray blood_mist blood_spatter blood_splash blood_threads blood_trail dust fire fumes fuse_smoke
    fuse_sparks muzzle_flame plasma smoke sparks]],
  sound = [[body_fall bone_crack death_rattle explosion flesh_hit hiss pain_grunt punch ricochet shot shotgun slice
    splat swing whoosh]],
}

---@type table<string, table<string, true>> by the kind of definition, and then by name
local common = {}
for kind, list in pairs(lists) do
  common[kind] = {}
  for name in list:gmatch("%S+") do common[kind][name] = true end
end
return common
