-- What bodies can be made of. An enemy chooses with `substance = "machine"`, or part by part:
--
--   gore.enemy("cyborg", { extends = "soldier", substance = { "flesh", left_arm = "machine" } })
--   gore.substance("statue", { extends = "stone", skin = "layer" })    -- stone outside as well
--   gore.substance("slime", { blood = { color = "#a030ff" } })         -- change a stock one
require("substances.particles")
require("substances.flesh")
require("substances.machine")
require("substances.minerals")
require("substances.slime")
