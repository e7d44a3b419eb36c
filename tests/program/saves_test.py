"""Saved games as files, from one process to another."""
import json
import shutil
import unittest

from harness import ROOT, ProgramTest, named

SCENE = """gore.scene(function(restored)
  if not restored then
    gore.state.ramp = gore.mesh({ model = "level/platform.obj", position = { 5, 0, 0 } })
    gore.state.victim = gore.spawn("zombie")
    gore.state.victim:gib()
    gore.wait(1)
  end
  gore.emit("found", { restored = restored, pieces = #gore.state.victim:pieces(), ramp = gore.state.ramp:position().x })
end)"""


class Saves(ProgramTest):
    def run_scene(self, *arguments):
        done = self.gore("run", *arguments)
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        return [json.loads(line) for line in done.stdout.splitlines()]

    def test_a_save_has_the_same_bytes_from_any_folder_and_opens_in_another(self):
        self.write("here/game.lua", SCENE)
        self.write("here/level/platform.obj", (ROOT / "tests/lua/platform.obj").read_bytes())
        shutil.copytree(self.folder / "here", self.folder / "there")
        (before,) = named(self.run_scene("here/game.lua", "--save", "a.save"), "found")
        self.run_scene(str(self.folder / "there/game.lua"), "--save", "b.save", "--threads", "2")
        self.assertEqual(*((self.folder / name).read_bytes() for name in ("a.save", "b.save")))
        shutil.rmtree(self.folder / "here")
        events = self.run_scene("there/game.lua", "--restore", "a.save")
        self.assertEqual(named(events, "found"), [{**before, "restored": True}])
        self.assertEqual(len(named(events, "actor_restore")), before["pieces"] + 1)

    def test_it_opens_on_either_physics_and_says_if_that_is_the_other(self):
        source = 'gore.scene(function(restored) if not restored then gore.spawn("zombie"):kill() end end)'
        script = self.write("game.lua", source)
        self.run_scene(script, "--physics", "bullet", "--save", "a.save")
        self.run_scene(script, "--physics", "bullet", "--restore", "a.save")
        done = self.gore("run", script, "--restore", "a.save")
        self.assertEqual(done.returncode, 0)
        self.assertIn("actor_restore", done.stdout)
        self.assertIn("warning: it was saved with bullet physics, so with wide", done.stderr)

    def test_a_mirror_keeps_its_speed_its_weightlessness_and_the_impulse_that_it_is_owed(self):
        source = """gore.scene(function(restored)
          if not restored then
            gore.state.crate = gore.box({ mass = 10 })
            gore.state.crate:mirror({ position = { 0, 5, 0 }, velocity = { 2, 0, 0 } })
            return gore.state.crate:push({ impulse = { 0, 0, 30 } })
          end
          gore.wait(0.5)
          local owed, velocity = gore.state.crate:take_impulse(), gore.state.crate:velocity()
          gore.emit("found", { owed = owed, velocity = velocity })
        end)"""
        script = self.write("game.lua", source)
        for physics in "wide", "bullet":
            self.run_scene(script, "--physics", physics, "--save", "a.save")
            events = self.run_scene(script, "--physics", physics, "--restore", "a.save")
            (found,) = named(events, "found")
            self.assertEqual((found["owed"], found["velocity"]), ([0, 0, 30], [2, 0, 3]))

    def test_it_names_a_file_that_it_cannot_use_and_warns_of_losses(self):
        script = self.write("game.lua", "gore.scene(function() end)")
        for path, cause in ("none.save", "no such file"), (script, "not a Gore save"):
            done = self.gore("run", script, "--restore", path)
            self.assertEqual((done.returncode, done.stdout), (1, ""))
            self.assertRegex(done.stderr, f"{path}: .*{cause}")
        done = self.gore("run", script, "--save", "/dev/full")
        self.assertEqual(done.returncode, 1)
        done = self.gore("run", script, "--restore", ROOT / "tests/fuzz/cases/save/world_v1.save")
        self.assertEqual(done.returncode, 0)
        self.assertRegex(done.stderr, "warning: a body is left out: .*platform.obj")

    def test_a_recording_holds_quick_saves_and_the_arena_goes_on_after_them(self):
        def seconds(count):
            return "update 0.25\n" * round(4 * count)

        recording = self.write(
            "play.rec",
            f"gore-recording 2\nload\nscene\nwield grenade\n{seconds(0.5)}"
            "console gore.actors()[1]:gib()\n"
            f"trigger\n{seconds(0.5)}quick_save\n{seconds(0.25)}quick_load\n{seconds(3.5)}",
        )
        done = self.gore("replay", recording)
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        events = [json.loads(line) for line in done.stdout.splitlines()]
        (restore,) = named(events, "world_restore")
        self.assertEqual(restore["t"], 1)
        after = events[events.index(restore) :]
        self.assertEqual(len(named(after, "explosion")), 1)
        self.assertEqual([event["point"] for event in named(after, "spawn")][:1], [[0, 0, 1]])


if __name__ == "__main__":
    unittest.main()
