-- The modules that add to the API (see prelude.Feature), in the order they are installed.
---@type string[]
return {
  "rules.deaths",
  "rules.bulletcam",
  "prelude.fallbacks",
  "prelude.hero",
  "rules.glory", -- after the hero, for which it prepares clips
  "rules.glory_camera",
  "prelude.held_weapon",
  "prelude.saw",
  "prelude.preload",
  "prelude.particles",
  "prelude.sounds",
  "prelude.substances",
  "prelude.host_calls",
  "prelude.saving",
  "prelude.host_definitions",
  "module.world_side",
  "workbench.commands",
}
