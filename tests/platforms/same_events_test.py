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
  end)
end
%s"""


class SameEvents(HostTest):
    def test_every_stock_scene(self):
        scenes = sorted((ROOT / "scripts/scenes").glob("*.lua"))
        self.assertGreater(len(scenes), 5)
        for scene in scenes:
            with self.subTest(scene.name):
                self.write(scene.name, WATCHED % scene.read_text())
                run = ["run", scene.name, "--seed", "7", "--seconds", SECONDS]
                expected = self.command(NATIVE_GORE, *run).splitlines()
                self.assertTrue(any('"place"' in line for line in expected))
                got = self.command(GORE, *run, timeout=PATIENCE).splitlines()
                for ours, native in zip(got, expected):
                    self.assertEqual(ours, native)
                self.assertEqual(len(got), len(expected))


if __name__ == "__main__":
    unittest.main()
