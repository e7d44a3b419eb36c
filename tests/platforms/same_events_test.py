"""The same seed and inputs give the same events here as in the machine's own build, to the digit."""
import os
import unittest

from cross import GORE, NATIVE_GORE, ROOT, HostTest

SECONDS = os.environ.get("GORE_SCENE_SECONDS", "4")
PATIENCE = 380

# Events say little of where corpses lie, so this adds every part's place.
WATCHED = """local scene = gore.scene
gore.scene = function(play)
  return scene(function()
    gore.start(function()
      while true do
        gore.wait_unslowed(0.5)
        for _, actor in ipairs(gore.actors()) do
          for _, part in ipairs(actor:parts()) do
            local at = part:position()
            gore.emit("place", { at = ("%%.9g %%.9g %%.9g"):format(at.x, at.y, at.z) })
          end
        end
      end
    end)
    play()
    gore.wait(1000) -- Some only set a stage.
  end)
end
%s"""


# What no stock scene does by itself.
KILLS = """gore.hero({ view = "third" })
gore.scene(function()
  for index, damage_type in ipairs({ "fire", "shock", "frost", "blunt" }) do
    local victim = gore.spawn("soldier", { position = { 3 * index, 0, -5 } })
    victim:damage({ part = "left_thigh", damage = 400, damage_type = damage_type })
  end
  for index, weapon in ipairs({ "knife", "chainsaw", "pistol" }) do
    gore.wield(weapon)
    gore.attacker({ position = { -3 * index, 0, 1.2 }, forward = { 0, 0, -1 } })
    local victim = gore.spawn("zombie", { position = { -3 * index, 0, 0 } })
    victim:stagger()
    assert(gore.glory_kill({ victim = victim }))
    while gore.glory.playing() do gore.wait() end
  end
end)"""


class SameEvents(HostTest):
    def expect_same(self, source, *flags):
        self.write("scene.lua", WATCHED % source)
        run = ["run", "scene.lua", "--seed", "7", *flags]
        expected = self.command(NATIVE_GORE, *run).splitlines()
        self.assertTrue(any('"place"' in line for line in expected))
        got = self.command(GORE, *run, timeout=PATIENCE).splitlines()
        for ours, native in zip(got, expected):
            self.assertEqual(ours, native)
        self.assertEqual(len(got), len(expected))

    def test_every_stock_scene(self):
        scenes = sorted((ROOT / "scripts/scenes").glob("*.lua"))
        self.assertGreater(len(scenes), 5)
        for scene in scenes:
            with self.subTest(scene.name):
                self.expect_same(scene.read_text(), "--seconds", SECONDS)

    def test_elements_and_a_heros_kills_on_both_back_ends(self):
        for physics in "wide", "bullet":
            with self.subTest(physics):
                self.expect_same(KILLS, "--seconds", "7", "--physics", physics)


if __name__ == "__main__":
    unittest.main()
