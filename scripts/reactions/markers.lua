-- What the markers on any enemy's clips do. A marker's name is a word and its arguments, such as
-- "sever head". Give your enemy its own "marker" handler to replace this, or use gore.on to add to it.
local actions = {
  sound = function(actor, name) gore.play_sound(name, { position = actor:position() }) end,
  attack = function(actor) actor:attack() end,
  sever = function(actor, part) actor:sever(part) end,
  burst = function(actor, part) actor:burst(part) end,
  cut = function(actor, part) actor:cut({ point = actor:part(part):position(), normal = { 0, 1, 0 }, reach = 0.2 }) end,
  drop = function(actor) actor:ragdoll() end,
}

gore.enemy("default"):on("marker", function(actor, event)
  local word, argument = (event.name or ""):match("^(%S+)%s*(.*)$")
  -- A glory kill's clips have no `cause`, and the kill acts on their markers itself.
  local action = event.cause and actions[word]
  if action and (argument ~= "" or word == "attack" or word == "drop") then action(actor, argument) end
end)
