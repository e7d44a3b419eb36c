"""The commands, their flags and their exit statuses."""
import json
import math
import os
import resource
import shutil
import signal
import struct
import subprocess
import unittest

from harness import GORE, ROOT, UNDER_WINE, ProgramTest, named

KILLS = """gore.scene(function()
  for name in pairs({ ant = 1, bee = 1, cat = 1 }) do
    local zombie = gore.spawn("zombie", { position = { name:byte() - 97, 0, math.random() } })
    gore.shoot({ from = { 0, 1.5, 6 }, to = zombie:part("torso"):position(), damage = 150 })
    gore.wait(1)
    gore.emit("rest", { at = zombie:position() })
  end
end)"""


class Usage(ProgramTest):
    def test_help_and_version_succeed(self):
        self.assertRegex(self.gore("--version").stdout, r"^gore \d+\.\d+\.\d+\n$")
        for command in ("play", "run", "render", "inspect", "check"):
            self.assertIn(command, self.gore("--help").stdout)
            done = self.gore(command, "--help")
            self.assertEqual(done.returncode, 0)
            self.assertIn(f"usage: gore {command}", done.stdout)

    def test_misuse_exits_with_2(self):
        for arguments in (
            [],
            ["dance"],
            ["run"],
            ["run", "a.lua", "b.lua"],
            ["run", "a.lua", "--seed"],
            ["run", "a.lua", "--seed", "-3"],
            ["run", "a.lua", "--json"],
            ["render", "a.lua"],
            ["render", "a.lua", "--out", "a.png", "--size", "0x5"],
        ):
            done = self.gore(*arguments)
            self.assertEqual((done.returncode, done.stdout), (2, ""), arguments)
            self.assertIn("usage", done.stderr)

    def test_a_missing_file_is_named_and_exits_with_1(self):
        for arguments in (["run", "no.lua"], ["play", "no.lua"], ["inspect", "no.glb"]):
            done = self.gore(*arguments)
            self.assertEqual(done.returncode, 1)
            self.assertIn(arguments[1], done.stderr)


class FullDisk(ProgramTest):
    """Every write to /dev/full fails as on a full disk."""

    def setUp(self):
        super().setUp()
        self.write("a.lua", 'gore.scene(function() gore.spawn("soldier") end)')

    def test_a_file_that_cannot_all_be_written_is_named_and_exits_with_1(self):
        small = ["--size", "16x16", "--quality", "low"]
        for name, arguments in {
            "a.png": ["render", "a.lua", *small, "--out"],
            "a.gif": ["render", "a.lua", *small, "--out"],
            "a.obj": ["run", "a.lua", "--export"],
        }.items():
            (self.folder / name).symlink_to("/dev/full")
            done = self.gore(*arguments, name)
            self.assertEqual(done.returncode, 1, name)
            self.assertRegex(done.stderr, f"{name}: .*No space left")

    def test_a_project_that_cannot_all_be_written_exits_with_1(self):
        def limit_files():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (200, 200))

        done = self.gore("new", "game", preexec_fn=limit_files)
        self.assertEqual((done.returncode, done.stdout), (1, ""))
        self.assertIn("cannot write it", done.stderr)

    def test_output_that_is_lost_exits_with_1(self):
        self.write("a.rec", "gore-recording 1\nload a.lua\nscene\nupdate 0.1\n")
        self.write("a_spec.lua", 'require("spec").case("passes", function() end)')
        for arguments in (
            ["--version"],
            ["run", "--help"],
            ["run", "a.lua"],
            ["replay", "a.rec"],
            ["inspect", "soldier"],
            ["odds", "--shots", "1"],
            ["test"],
        ):
            with open("/dev/full", "w") as full:
                done = subprocess.run(
                    [GORE, *arguments], cwd=self.folder, stdout=full, stderr=subprocess.PIPE
                )
            self.assertEqual(done.returncode, 1, arguments)
            self.assertIn(b"standard output: cannot write it", done.stderr)


class Odds(ProgramTest):
    def test_an_enemy_that_one_shot_cannot_kill_is_judged_by_the_last_shot(self):
        self.write(
            "a.lua",
            'gore.enemy("boss", { extends = "zombie", health = 1e6 })',
        )
        done = self.gore("odds", "a.lua", "--enemy", "boss", "--shots", "60")
        self.assertIn("kills the boss at full health", done.stdout, done.stderr)
        self.assertRegex(done.stdout, r"(?m)^torso .*\d%")


class SearchPath(ProgramTest):
    def test_a_stock_scene_runs_from_any_folder_that_lacks_its_own(self):
        scene = "scripts/scenes/layers.lua"
        self.assertIn('"spawn"', self.gore("run", scene, "--seconds", "0.05").stdout)
        self.write(scene, 'gore.scene(function() gore.emit("mine") end)')
        self.assertIn('"mine"', self.gore("run", scene, "--seconds", "0.05").stdout)

    def test_the_last_of_many_folders_is_searched(self):
        self.write("500/far.lua", 'return "found"')
        self.write("a.lua", 'local far = require("far") gore.scene(function() gore.emit(far) end)')
        folders = (";" if UNDER_WINE else ":").join(map(str, range(1, 501)))
        done = self.gore("run", "a.lua", env=dict(os.environ, GORE_PATH=folders))
        self.assertIn('"found"', done.stdout, done.stderr)


class Run(ProgramTest):
    def test_one_seed_gives_one_story_and_another_seed_another(self):
        first = self.events(KILLS, "--seed", "7")
        self.assertEqual(len(named(first, "death")), 3)
        self.assertEqual(self.events(KILLS, "--seed=7", "--threads", "2"), first)
        self.assertNotEqual(self.events(KILLS, "--seed", "8"), first)

    def test_custom_events_nest_and_keep_their_place(self):
        events = self.events(
            r"""gore.scene(function()
  local zombie = gore.spawn("zombie")
  gore.wait(0.5)
  gore.emit("note", { who = zombie, deep = { at = gore.vector(1, 2, 3), list = { true, "a\"\n" } } })
  print("said", 2)
  zombie:ragdoll()
end)"""
        )
        self.assertEqual([event["event"] for event in events], ["spawn", "note", "log", "death"])
        deep = {"at": [1, 2, 3], "list": [True, 'a"\n']}
        self.assertEqual(events[1], {"t": 0.5, "event": "note", "who": 1, "deep": deep})
        self.assertEqual(events[2]["message"], "said\t2")

    def test_seconds_ends_an_endless_scene(self):
        source = 'gore.scene(function() while true do gore.wait(1) gore.emit("beat") end end)'
        self.assertEqual(len(self.events(source, "--seconds", "3.5")), 3)

    def test_export_has_one_object_for_each_piece(self):
        source = 'gore.scene(function() gore.spawn("zombie"):sever("left_forearm") end)'
        self.events(source, "--export", "out.obj")
        lines = (self.folder / "out.obj").read_text().splitlines()
        self.assertEqual(sum(line.startswith("o ") for line in lines), 2)
        self.assertTrue(any(line.startswith("usemtl gore_cap") for line in lines))
        heights = [float(line.split()[2]) for line in lines if line.startswith("v ")]
        self.assertAlmostEqual(min(heights), 0, delta=0.03)

    def test_export_has_the_armour_of_a_model_while_that_is_on(self):
        def top(action: str) -> float:
            source = f'gore.scene(function() gore.spawn("soldier"):{action}("helmet") end)'
            self.events(source, "--export", "out.obj")
            lines = (self.folder / "out.obj").read_text().splitlines()
            return max(float(line.split()[2]) for line in lines if line.startswith("v "))

        self.assertAlmostEqual(top("wears") - top("detach"), 0.035, delta=0.025)

    def test_a_five_line_script_with_its_own_model_gets_the_showcase(self):
        shutil.copy(ROOT / "content/models/soldier.glb", self.folder / "my guard é.glb")
        events = self.events(
            """local guard = gore.enemy("guard", { model = "my guard é.glb" })
guard:on("death", function(victim, hit) gore.emit("mine", { zone = hit.zone }) end)"""
        )
        self.assertEqual({event["enemy"] for event in named(events, "spawn")}, {"guard"})
        self.assertTrue(named(events, "mine"))


class OtherCommands(ProgramTest):
    def test_inspect_reports_parts_and_roles(self):
        report = json.loads(self.gore("inspect", "zombie.glb", "--json").stdout)
        self.assertIn("left_forearm", [part["name"] for part in report["parts"]])
        self.assertEqual(report["roles"]["walk"], "walk")
        self.assertGreaterEqual(len(report["slices"]), 22)
        self.assertIn("left_forearm", self.gore("inspect", "zombie.glb").stdout)

    def test_inspect_applies_an_enemys_overrides(self):
        script = self.write("a.lua", 'gore.enemy("giant", { extends = "zombie", height = 3 })')
        report = json.loads(self.gore("inspect", "giant", "--script", script, "--json").stdout)
        self.assertTrue(math.isclose(report["height"], 3, abs_tol=0.01))

    def test_check_reports_every_bad_file(self):
        self.write("good.lua", 'gore.enemy("a", { extends = "zombie" })')
        self.write("one.lua", "\nlocal = 1")
        self.write("two.lua", 'gore.enemy("b", { helth = 1 })')
        self.assertEqual(self.gore("check", "good.lua").returncode, 0)
        done = self.gore("check", "one.lua", "good.lua", "two.lua")
        self.assertEqual(done.returncode, 1)
        self.assertRegex(done.stderr, r"^one.lua:2: .*\ntwo.lua:1: .*\n$")

    def test_render_writes_a_sheet_of_the_asked_size(self):
        flags = ["--size", "64x48", "--sheet", "3x2", "--quality", "low"]
        done = self.gore("render", self.write("a.lua", KILLS), "--out", "a.png", *flags)
        self.assertEqual(done.returncode, 0, done.stderr)
        header = (self.folder / "a.png").read_bytes()[:24]
        self.assertEqual(header[:4], b"\x89PNG")
        self.assertEqual(struct.unpack(">II", header[16:]), (192, 96))

    @unittest.skipIf(UNDER_WINE, "`make run` builds for this machine")
    def test_with_no_display_make_run_draws_the_showcase(self):
        (self.folder / "build").mkdir()
        (self.folder / "scripts").symlink_to(ROOT / "scripts")
        done = subprocess.run(
            [ROOT / "tools/play", GORE],
            cwd=self.folder,
            env={"PATH": "/usr/bin:/bin", "HOME": str(ROOT / "build")},
            capture_output=True,
            text=True,
        )
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertIn("build/showcase.png", done.stdout)
        self.assertGreater((self.folder / "build/showcase.png").stat().st_size, 100_000)


if __name__ == "__main__":
    unittest.main()
