-- What the rules for deaths, glory kills and cams share with the workbench: their recent choices, the
-- reasons for the latest, and any choice that the workbench forces.

---@class prelude.Decision
---@field enemy? string
---@field chosen? string
---@field options? { name: string, chance: number, reason?: string }[] of a death or a glory kill
---@field handler? prelude.Definition whose "death" handler ran
---@field verdict? gore.ShotExplanation of a bullet-cam
---@field hit? gore.Hit

local decisions = {
  --- Recent choices, so that none is made twice running.
  history = {
    deaths = {}, ---@type table<string, string> the death that each kind of enemy died last
    cams = {}, ---@type gore.PastBulletcam[]
  },
  latest = {}, ---@type table<"hit"|"death"|"glory"|"cam"|"cameras", prelude.Decision?>
  --- A cam is forced by the name of an angle, or by one of the two below.
  forced = {}, ---@type table<string, string?> by "death", "glory" and "cam"
  any_cam = "(always)",
  no_cam = "(never)",
  --- Where each candidate's camera would travel, as far as it was tried.
  paths = setmetatable({}, { __mode = "k" }), ---@type table<gore.AngleAnswer, gore.BulletcamView[]>
  picked = setmetatable({}, { __mode = "k" }), ---@type table<gore.AngleAnswer, boolean>
}

--- The "death" handler to run: the enemy's, unless one of its deaths is forced.
---@param load prelude.Load
---@param victim gore.Actor
---@param hit gore.Hit
---@return function?
function decisions.death_handler(load, victim, hit)
  local handler, depth = load.enemies:handler(victim.enemy, "death")
  local definition, forced = load.enemies:find(victim.enemy), decisions.forced.death
  decisions.latest.death = { enemy = victim.enemy, handler = definition and definition.layers[depth] }
  if not forced then return handler end
  local deaths = load.environment.gore.deaths
  for _, death in ipairs(deaths.explain(victim, hit)) do
    if death.name == forced then
      decisions.latest.death.handler = nil
      return function() deaths.play(victim, hit, forced) end
    end
  end
  return handler
end

return decisions
