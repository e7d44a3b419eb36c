-- The stock bullet-cam: when it fires, where the camera may stand, and what happens.
require("bulletcam.rules")
require("bulletcam.angles")
require("bulletcam.sequence")

gore.on("input_skip", gore.bulletcam.skip)
