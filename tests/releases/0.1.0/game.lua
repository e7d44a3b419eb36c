-- What session.rec was played with. It reports each input, and nothing that physics decides.
local target = gore.enemy("target", { extends = "zombie", health = 25 })
target:death("forced", {
  when = function() return false end,
  run = function() gore.emit("died", { how = "forced" }) end,
})
target:death("usual", { run = function() gore.emit("died", { how = "usual" }) end })

---@param vector gore.Vector
---@return string
local function text(vector) return ("%.3f %.3f %.3f"):format(vector.x, vector.y, vector.z) end

for _, name in ipairs({ "input_aim", "input_aim_released" }) do
  gore.on(name, function() gore.emit("sent", { name = name }) end)
end

gore.scene(function()
  gore.emit("began", { roll = math.random(1000000) })
  gore.attacker({ position = { 1, 0, 4 }, eye = { 1, 1.3, 4 }, forward = { 0, 0, -1 } })
  gore.wait(0.1)
  gore.spawn("target", { position = { 1, 0, 0 } })
  local before
  while true do
    local attacker = assert(gore.attacker())
    local now = table.concat({
      text(attacker.position), text(attacker.eye), text(attacker.forward),
      gore.input("ahead"), gore.input("right"), gore.wield() or "nothing",
    }, ", ")
    if now ~= before then gore.emit("state", { is = now }) end
    before = now
    gore.wait(0.1)
  end
end)
