function love.conf(settings)
  settings.window.title = "Gore in LÖVE"
  settings.window.width, settings.window.height = 960, 540
  settings.window.depth = 24
  settings.modules.physics = false
end
