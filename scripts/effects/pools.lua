-- Corpses and pieces bleed out, so that every kill leaves a spreading pool.
--
-- To change how much, edit the table that this module returns; `false` turns a case off:
--
--   local pools = require("effects.pools")
--   pools.corpse.share = 0.6
--   pools.piece = false

---@type table<string, gore.Drain|false>
local pools = {
  corpse = { share = 0.3, seconds = 10 },
  stump = { share = 0.15, seconds = 7 }, -- a body that has lost a part, each time
  piece = { share = 0.4, seconds = 4 }, -- the part that it lost
  melting = { share = 0.8, seconds = 5 },
}

local opens_no_wound = { fire = true, shock = true, frost = true }

---@param actor? gore.Actor
---@param how gore.Drain|false
local function drain(actor, how)
  -- It may have been removed since the event.
  if how and actor and actor:exists() then actor:drain(how) end
end

---@param event gore.Event
local function on_parting(event)
  drain(event.actor, pools.stump)
  drain(event.piece, pools.piece)
end

---@param event gore.Event
local function bleed_out(event)
  local actor = event.actor
  if not actor or event.hit and opens_no_wound[event.hit.damage_type] then return end
  actor.data.pool_is_due = true -- in case it is saved meanwhile
  gore.wait(0.7) -- so that the pool starts where it falls
  if actor.data.pool_is_due then drain(actor, pools.corpse) end
  actor.data.pool_is_due = nil
end

gore.on("death", bleed_out)
gore.on("actor_restore", function(event)
  if event.actor and event.actor.data.pool_is_due then bleed_out(event) end
end)
gore.on("melt", function(event) drain(event.actor, pools.melting) end)
gore.on("sever", on_parting)
gore.on("cut", on_parting)

gore.on("gib", function(event)
  local actor = event.actor
  if not actor or not actor:exists() then return end
  if not actor:is_piece() then drain(actor, pools.piece) end
  for _, piece in ipairs(actor:pieces()) do drain(piece, pools.piece) end
end)

return pools
