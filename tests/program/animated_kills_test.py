"""A kill's clips are reloaded when they are exported again, and a save survives one."""
import unittest

from harness import ROOT, ProgramTest, named

SCRIPT = """gore.enemy("ghoul", { extends = "soldier" }):glory_kill("knee_breaker", {
  clips = "mine.glb",
  run = function(kill) kill:perform({ from = 1.4, to = 1.6 }) end,
})
gore.scene(function(restored)
  if restored then return gore.wait(0.1) end
  gore.attacker({ position = { 0, 0, 1.2 }, forward = { 0, 0, -1 } })
  while true do
    local victim = gore.spawn("ghoul")
    gore.glory_kill({ victim = victim, force = "knee_breaker" })
    gore.wait(0.6)
    victim:remove()
  end
end)"""


class AnimatedKills(ProgramTest):
    def setUp(self):
        super().setUp()
        self.clips = (ROOT / "content/models/kills.glb").read_bytes()
        self.write("mine.glb", self.clips)

    def test_a_new_export_plays_at_once(self):
        game = self.start("run", self.write("game.lua", SCRIPT), "--watch")
        game.until("marker", name="sever head")
        self.write("mine.glb", self.clips.replace(b'"sever head"', b'"burst head"'))
        game.until("marker", name="burst head")

    def test_a_game_that_was_saved_in_the_clips_finishes_the_kill(self):
        self.assertEqual(named(self.events(SCRIPT, "--seconds", "0.1", "--save", "a"), "death"), [])
        source = SCRIPT.replace("gore.wait(0.1)", "print(gore.actors()[1]:limp())")
        logs = named(self.events(source, "--restore", "a"), "log")
        self.assertEqual([log["message"] for log in logs], ["true"])


if __name__ == "__main__":
    unittest.main()
