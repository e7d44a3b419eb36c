-- The stock sounds, and the events that play them. To change them from your own script:
--
--   gore.sound("shot", { files = { "my_shot.wav" } })        -- other files
--   gore.sound("ricochet", { volume = 0 })                    -- silence one sound
--   require("effects.sounds").on.land = nil                   -- drop or replace one reaction
--   require("effects.sounds").shots.my_gun = { sound = "shotgun", pitch = 0.7 }
local soft_armor = require("effects.soft_armor")
local turns = require("effects.turns")

local sounds = {}

---@param name string
---@param fields gore.SoundFields
local function declare(name, fields)
  fields.files = { name .. "_1.wav", name .. "_2.wav", name .. "_3.wav" }
  gore.sound(name, fields)
end

declare("shot", { reach = 15, volume = 0.7 })
declare("shotgun", { reach = 20 })
declare("explosion", { reach = 25 })
declare("ricochet", { volume = 0.4, interval = 0.12 })
declare("swing", {})
declare("whoosh", { slows = false })
declare("saw", { reach = 10, interval = 0.26, pitch_variation = 0.02 })
declare("flesh_hit", { reach = 8 })
declare("punch", {})
declare("clang", { reach = 10, interval = 0.05 })
declare("bone_crack", { reach = 6, interval = 0.1, gory = true })
declare("slice", { reach = 6, gory = true })
declare("splat", { reach = 6, interval = 0.1, gory = true })
declare("body_fall", { interval = 0.15 })
declare("pain_grunt", { interval = 0.4, pitch_variation = 0.12 })
declare("death_rattle", { interval = 0.4, pitch_variation = 0.12 })
declare("hiss", { reach = 8, interval = 0.4 })
declare("metal_hit", { reach = 8 })
declare("metal_break", { reach = 8, interval = 0.1 })
declare("power_down", { interval = 0.4 })
declare("stone_hit", { reach = 8 })
declare("crumble", { reach = 8, interval = 0.1 })
declare("shatter", { reach = 8, interval = 0.1 })
declare("clatter", { reach = 6, interval = 0.08 })

--- Plays a sound of flesh, or what the actor's substance has in its place.
---@param actor? gore.Actor
---@param name string
---@param options { position: gore.Vector, pitch?: number, volume?: number }
function sounds.play_from(actor, name, options)
  local own = actor and actor:substance(options.position).sounds[name]
  if own ~= false then gore.play_sound(own or name, options) end
end

--- By weapon. Any other plays "shot".
---@type table<string, { sound?: string, pitch?: number }>
sounds.shots = {
  rifle = { pitch = 1.15 },
  shotgun = { sound = "shotgun" },
  sniper_rifle = { sound = "shotgun", pitch = 1.25 },
  cutter = { sound = "swing", pitch = 2.2 },
  acid = { sound = "hiss", pitch = 1.8 },
}

--- By enemy. Any other plays "pain_grunt" and "death_rattle".
---@type table<string, { pain?: string, death?: string, pitch?: number }>
sounds.voices = {
  zombie = { pitch = 0.85 },
  demon = { pitch = 0.6 },
  serpent = { pain = "hiss", death = "hiss" },
}

local heavy_landing_speed = 5 -- m/s

--- What each event sounds like.
---@type table<string, fun(event: gore.Event)?>
sounds.on = {}

function sounds.on.shot(event)
  local shot = sounds.shots[event.weapon] or {}
  gore.play_sound(shot.sound or "shot", { position = event.point, pitch = shot.pitch })
end

function sounds.on.impact(event)
  if not event.actor then gore.play_sound("ricochet", { position = event.point }) end
end

function sounds.on.explosion(event) gore.play_sound("explosion", { position = event.point }) end

function sounds.on.swing(event) gore.play_sound("swing", { position = event.point }) end

local strikes_no_flesh = { fire = true, shock = true, frost = true }

---@param name? string
local function sound_of_armor(name) return soft_armor[name] and "punch" or "clang" end

function sounds.on.hit(event)
  local hit = event.hit
  if not hit or hit.damage_type == "poison" then return end
  if hit.armor then
    gore.play_sound(sound_of_armor(hit.armor), { position = hit.point })
    return
  end
  if not strikes_no_flesh[hit.damage_type] then
    sounds.play_from(event.actor, hit.damage_type == "blade" and "slice" or "flesh_hit", { position = hit.point })
  end
  if hit.lethal or not hit.on_living then return end
  local voice = sounds.voices[event.actor.enemy] or {}
  sounds.play_from(event.actor, voice.pain or "pain_grunt", { position = hit.point, pitch = voice.pitch })
end

function sounds.on.death(event)
  local actor = event.actor
  if not actor or not actor:exists() then return end
  local position, voice = actor:position(), sounds.voices[actor.enemy] or {}
  -- The low thud is what tells a kill from a hit.
  if event.hit then sounds.play_from(actor, "punch", { position = position, pitch = 0.7 }) end
  sounds.play_from(actor, voice.death or "death_rattle", { position = position, pitch = voice.pitch })
end

function sounds.on.sever(event)
  sounds.play_from(event.actor, "bone_crack", { position = event.point })
  sounds.play_from(event.actor, "splat", { position = event.point })
end

sounds.on.cut = sounds.on.sever
sounds.on.gib = sounds.on.sever

function sounds.on.armor_break(event)
  gore.play_sound(sound_of_armor(event.name), { position = event.point, pitch = 0.6 })
end

sounds.on.weak_point_break = sounds.on.sever

function sounds.on.land(event)
  local volume = math.min(event.speed / heavy_landing_speed, 1)
  sounds.play_from(event.actor, "body_fall", { position = event.point, volume = volume })
end

---@param event gore.Event
local function react(event)
  if sounds.on[event.type] then sounds.on[event.type](event) end
end

for _, name in ipairs({
  "shot", "impact", "explosion", "swing", "hit", "death", "land", "armor_break", "weak_point_break",
}) do
  gore.on(name, react)
end
for _, name in ipairs({ "sever", "cut", "gib" }) do turns.on(name, react) end

return sounds
