-- What start.save was made with, and session.rec then played with. It reports nothing that physics decides.
-- luacheck: globals gore
gore.enemy("target", { extends = "zombie", sever_at = { arm = 0.1, head = false, leg = false, chest = false } })

---@param name string
local function report(name)
  local target = gore.state.target
  gore.emit("state", { is = ("%s: %d pieces, arms %s"):format(name, #target:pieces(), tostring(target:has("arm"))) })
end

gore.on("world_restore", function() report("restored") end)

gore.on("input_aim", function()
  gore.state.target:sever("head")
  gore.preload_in_background("soldier")
  report("beheaded")
end)

gore.on("preload", function(event) gore.emit("sent", { name = event.name }) end)

gore.scene(function()
  gore.attacker({ position = { 0, 0, 4 }, forward = { 0, 0, -1 } })
  gore.state.target = gore.spawn("target")
  gore.explode({ position = { 0, 1, 1 }, radius = 10, damage = 40, impulse = 0 })
  gore.wait(0.05)
end)
