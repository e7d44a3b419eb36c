-- A LÖVE game: click to shoot, right-click for a grenade, and press space for another enemy.
-- Edit rules.lua while it runs.
--
--     love FOLDER [--demo PICTURE.png SECONDS]
--
-- With --demo it plays by itself, prints its events, and saves the last frame as a PNG or TGA.
local gore = require("gore")
local painter = require("painter")

local eye = gore.vector(0, 1.5, 2.2)
local world = gore.world()
local score, notice = 0, ""
local enemy ---@type gore.Actor
local demo = false
local sources = {} -- of the sounds that are playing, by voice

local function spawn() enemy = world:spawn("ghoul", { position = { 0, 0, 0 } }) end

---@param seconds number
local function advance(seconds)
  world:watch()
  world:update(seconds)
  for event in world:events() do
    if event.type == "script_error" then notice = event.message end
    if event.type == "reload" then notice = "rules.lua was reloaded" end
    if demo then print(event.type, event.part or event.message or "") end
  end
  for cue in world:cues() do
    local file = love.audio and not demo and io.open(cue.path, "rb")
    if file then
      local source = love.audio.newSource(love.filesystem.newFileData(file:read("*a"), cue.path), "static")
      file:close()
      if sources[cue.voice] then sources[cue.voice]:stop() end
      sources[cue.voice] = source
      source:setVolume(math.min(cue.volume, 1))
      source:setPitch(cue.pitch)
      source:setLooping(cue.loop)
      source:play()
    end
  end
  for id, source in pairs(sources) do
    local voice = world:voice(id)
    if voice then source:setVolume(math.min(voice.volume, 1)) end
    if voice and voice.stopped or not voice and source:isLooping() then source:stop() end
    if not source:isPlaying() then sources[id] = nil end
  end
end

--- Shoots an arm off, and then the body in two.
---@param picture string
---@param seconds number
local function play_alone(picture, seconds)
  local targets = { [10] = "torso", [30] = "left_forearm", [70] = "torso" }
  for frame = 1, seconds * 60 do
    if targets[frame] then
      world:shoot({ from = eye, to = enemy:part(targets[frame]):position(), damage = frame < 70 and 25 or 120 })
    end
    advance(1 / 60)
  end
  print("score", score)
  love.graphics.captureScreenshot(function(image)
    local file = assert(io.open(picture, "wb"))
    file:write(image:encode(picture:match("%a+$")):getString())
    file:close()
    love.event.quit()
  end)
end

function love.load(arguments)
  demo = arguments[1] == "--demo"
  if demo then love.errorhandler = print end -- with nobody to read an error screen
  world:define("score", function(points) score = score + points end)
  local loaded, problem = world:load(love.filesystem.getSource() .. "/rules.lua")
  assert(loaded, problem)
  world:box({ position = { 0, 1.5, -1.6 }, size = { 8, 3, 0.4 }, color = "#a8a49c" })
  world:attacker({ position = { eye.x, 0, eye.z }, eye = eye, forward = { 0, -0.32, -1 } })
  spawn()
  if demo then play_alone(arguments[2], tonumber(arguments[3]) or 3) end
end

function love.update(seconds)
  if not demo then advance(seconds) end
end

function love.draw()
  love.graphics.clear(0.1, 0.11, 0.14)
  local camera = world:camera()
  painter.draw(world:batches(camera), camera)
  love.graphics.print(("Score %d\n%s"):format(score, notice), 12, 12)
end

function love.mousepressed(x, y, button)
  local camera = world:camera()
  local width, height = love.graphics.getDimensions()
  local reach = 2 * math.tan(math.rad(camera.field_of_view) / 2) / height
  local aim = camera.forward + camera.forward:cross(camera.up) * ((x - width / 2) * reach)
    + camera.up * ((height / 2 - y) * reach)
  local target = camera.position + aim * 100
  if button == 1 then return world:shoot({ from = camera.position, to = target, damage = 50 }) end
  local hit = world:cast({ from = camera.position, to = target })
  if hit then world:explode({ position = hit.point + hit.normal * 0.2 }) end
end

function love.keypressed(key)
  if key == "space" then spawn() end
  if key == "escape" then love.event.quit() end
end
