-- The stock characters, made of each substance inside and out. It returns their names.
gore.substance("plated", { extends = "machine", skin = "layer" })
gore.substance("bare_bone", { extends = "bone", skin = "none" })
gore.substance("statue", { extends = "stone", skin = "layer" })
gore.substance("jelly", { extends = "slime", skin = "layer" })

gore.enemy("robot", { extends = "soldier", substance = "plated", armor = { helmet = false, vest = false } })
gore.enemy("skeleton", { extends = "zombie", substance = "bare_bone" })
gore.enemy("gargoyle", { model = "demon.glb", substance = "statue", height = 1.9 })
gore.enemy("ooze", { extends = "zombie", substance = "jelly" })
gore.enemy("cyborg", { extends = "soldier", substance = { "flesh", left_arm = "plated", right_leg = "plated" } })
gore.preload("zombie")

return { "zombie", "robot", "skeleton", "gargoyle", "ooze", "cyborg" }
