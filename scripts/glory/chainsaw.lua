-- Glory kills with the chainsaw. The body parts along the way that the bar has really gone.
local anyone = gore.enemy("default")
local favoured = 20 -- over the bare-handed kills, which weigh 1

---@param name string
---@param aim string[]
---@param way number[] the way that the bar goes through the middle of the torso
local function sawing(name, aim, way)
  anyone:glory_kill(name, {
    weapon = "chainsaw", weight = favoured, aim = aim, needs = { "torso" },
    run = function(kill)
      kill:align("torso", { facing = 28, distance = 0.8, rise = 0.28, field_of_view = 68 })
      local middle = kill:position("torso")
      kill:camera({ look = middle + kill:direction(way) * 0.3, roll = way[1] * 8, seconds = 1.4 }) -- follow the bar
      kill:saw("torso", { way = way, along = { -0.53, 0, 1 } }) -- from the side, so that the bar is seen
      kill:slow(0.4, 0.2)
      kill:camera({ by = { 0, 0, -0.3 }, look = kill:floor(middle):lerp(middle, 0.5), roll = 0, seconds = 0.35 })
      kill:brandish({ 0.32, -0.4, 0.3 }, { forward = { 0.1, 0.5, 1 }, wait = false })
      kill:drop({ 0, 0, 0.5 })
      kill:wait(0.25)
    end,
  })
end

sawing("chainsaw_split", { "head", "neck", "torso" }, { 0, -1, 0 })
sawing("chainsaw_sash", { "torso", "arm", "leg", "tail", "wing" }, { -0.75, -0.65, 0 })
