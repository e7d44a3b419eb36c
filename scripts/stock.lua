-- Everything that a world has before your own script runs.
require("enemies.fallbacks")
require("enemies.default")
require("enemies.zombie")
require("enemies.soldier")
require("enemies.demon")
require("enemies.serpent")
require("enemies.crawler")

require("weapons.guns")
require("weapons.holding")
require("weapons.cutting")
require("weapons.sword")
require("weapons.grenade")
require("weapons.cutter")
require("weapons.acid")

require("effects.blood")
require("effects.guts")
require("effects.pools")
require("effects.sounds")

require("glory.stock")
require("bulletcam.stock")
