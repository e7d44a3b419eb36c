-- The modules that add to the API (see prelude.Feature), in the order they are installed.
---@type string[]
return {
  "rules.deaths",
  "rules.glory",
  "rules.bulletcam",
  "rules.glory_camera",
  "prelude.fallbacks",
  "prelude.hero",
  "prelude.held_weapon",
  "prelude.saw",
  "prelude.preload",
  "prelude.particles",
  "prelude.sounds",
  "prelude.host_calls",
  "prelude.saving",
  "prelude.host_definitions",
  "module.world_side",
  "workbench.commands",
}
