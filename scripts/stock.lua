-- Everything that a world has before your own script runs.
require("enemies.default")
require("enemies.zombie")
require("weapons.guns")
require("weapons.cutter")
require("weapons.acid")
