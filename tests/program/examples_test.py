"""The example hosts, and the module for Lua hosts."""
import json
import re
import shutil
import struct
import unittest

from harness import ROOT, named
from hosts import BUILD, HostTest

EXAMPLES = ROOT / "bindings/examples"
LUA = {"LUA_CPATH": f"{BUILD}/lua/?.so;;"}
NO_DISPLAY = {"SDL_VIDEODRIVER": "offscreen", "ALSOFT_DRIVERS": "null"}


def blood_share(red, green, blue):
    return sum(r > 45 and r > 3 * max(g, b) for r, g, b in zip(red, green, blue)) / len(red)


class CHosts(HostTest):
    def test_the_minimal_host_kills_a_zombie(self):
        events = [
            json.loads(line) for line in self.command(BUILD / "examples/minimal").splitlines()
        ]
        self.assertEqual(len(named(events, "death")), 1)
        self.assertTrue(named(events, "land"))

    def test_the_host_in_the_manual_ends_with_a_corpse_on_the_floor(self):
        page = (ROOT / "docs/hosts/embedding.md").read_text()
        self.write("rules.lua", re.search(r"^```lua\n(.*?)^```", page, re.M | re.S)[1])
        source = self.write("game.c", re.search(r"^```c\n(.*?)^```", page, re.M | re.S)[1])
        printed = self.command(self.compile(source, "-Wall", "-Werror"))
        self.assertIn("sever", printed)
        self.assertLess(float(re.search(r"([\d.]+) m up", printed)[1]), 0.4)

    def test_the_sdl_host_hands_over_its_dummy_and_draws_the_blood(self):
        def play(seconds):
            host, rules = BUILD / "examples/sdl_host", EXAMPLES / "sdl_host/rules.lua"
            # The graphics driver leaks.
            printed = self.command(
                host, rules, "shot.bmp", seconds, ASAN_OPTIONS="detect_leaks=0", **NO_DISPLAY
            )
            picture = (self.folder / "shot.bmp").read_bytes()
            pixels = picture[struct.unpack_from("<I", picture, 10)[0] :]
            hips = float(re.search(r"([\d.]+) m up", printed)[1])
            return printed, hips, blood_share(pixels[2::3], pixels[1::3], pixels[0::3])

        _, hips, blood = play(0.2)
        self.assertEqual((hips, blood), (0.9, 0))
        printed, hips, blood = play(5)
        self.assertIn("dummy lost its head", printed)
        self.assertIn("score 100;", printed)
        self.assertLess(hips, 0.4)
        self.assertGreater(blood, 0.005)


class BulletHost(HostTest):
    def play(self, *words):
        """On each back end: the columns of the game's momentum, Gore's, and a height."""
        for physics in ("wide", "bullet"):
            printed = self.command(BUILD / "examples/bullet_host", *words, "--physics", physics)
            rows = [[float(word) for word in line.split()] for line in printed.splitlines()[1:]]
            yield list(zip(*rows))[1:]

    def test_momentum_crosses_the_boundary_to_within_a_tenth(self):
        for scene in ("crates", "car"):
            for own, gores, _ in self.play(scene, "--ice", "--report", 1.2):
                crossed = abs(own[-1] - own[0])
                self.assertGreater(crossed, 0.2 * (own[0] + gores[0]))
                for one, other in zip(own, gores):
                    self.assertAlmostEqual(one + other, own[0] + gores[0], delta=0.1 * crossed)

    def test_a_thrown_corpse_topples_the_crates(self):
        for _, _, top in self.play("crates", "--report", 2):
            self.assertAlmostEqual(top[10], 1.75, delta=0.02)
            self.assertLess(top[-1], 0.8)

    def test_the_car_is_slowed_by_the_crowd_and_bumps_over_the_fallen(self):
        for own, _, wheel in self.play("car", "--report", 3):
            self.assertAlmostEqual(own[25], own[0], delta=0.01 * own[0])
            self.assertLess(own[70], 0.8 * own[0])
            self.assertAlmostEqual(wheel[25], 0.4, delta=0.02)
            self.assertGreater(max(wheel), 0.5)


class LuaHosts(HostTest):
    def setUp(self):
        super().setUp()
        self.need_plain_build()

    def check(self, name):
        checks = ROOT / "tests/hosts/module_checks.lua"
        return self.command("luajit", checks, name, self.folder, **LUA)

    def test_a_kill_leaves_the_hosts_own_state_alone(self):
        self.check("kill")

    def test_hosts_and_scripts_call_each_other(self):
        self.check("talk")

    def test_a_saved_script_is_reloaded(self):
        self.check("reload")

    def test_a_world_and_an_actor_are_saved_and_restored(self):
        self.check("saving")

    def test_mistakes_are_explained(self):
        self.check("mistakes")

    def test_batches_are_copied_only_when_they_change(self):
        self.check("batches")

    def test_a_host_keeps_its_own_enemies_health_and_origin(self):
        self.check("own")

    def test_models_and_poses_come_from_arrays(self):
        self.check("arrays")

    def test_the_annotations_describe_a_worlds_methods(self):
        text = (ROOT / "bindings/annotations/module/gore.lua").read_text()
        described = re.findall(r"^function World:(\w+)", text, re.M)
        described += re.findall(r"^---@field (\w+) fun\(self", text, re.M)
        self.assertCountEqual(self.check("names").split(), described)

    def test_the_host_in_the_manual_runs(self):
        page = (ROOT / "docs/hosts/lua-hosts.md").read_text()
        source = self.write("game.lua", re.search(r"^```lua host\n(.*?)^```", page, re.M | re.S)[1])
        self.assertIn("death", self.command("luajit", source, **LUA))

    def test_the_love_game_shows_its_enemy_coming_apart(self):
        printed = self.command(
            "love", EXAMPLES / "love", "--demo", "shot.tga", 3, **LUA, **NO_DISPLAY
        )
        for line in ("sever\tleft_forearm", "death", "sever\tchest", "score\t25"):
            self.assertIn(line, printed)
        pixels = (self.folder / "shot.tga").read_bytes()[18:]
        self.assertGreater(blood_share(pixels[2::4], pixels[1::4], pixels[0::4]), 0.005)

    def test_the_love_game_reloads_its_rules(self):
        game = shutil.copytree(EXAMPLES / "love", self.folder / "game")
        # The game's own watch sees this save, which comes once it has loaded.
        with open(game / "main.lua", "a") as main:
            main.write(SAVE_DURING_PLAY)
        printed = self.command("love", game, "--demo", "shot.tga", 1.5, **LUA, **NO_DISPLAY)
        self.assertIn("reload", printed)
        self.assertIn("score\t32\n", printed)


SAVE_DURING_PLAY = """
local advance_as_usual, frames = advance, 0
function advance(seconds)
  frames = frames + 1
  if frames == 40 then
    local file = assert(io.open(love.filesystem.getSource() .. "/rules.lua", "a"))
    file:write('gore.on("death", function() gore.host.score(7) end)')
    file:close()
  end
  advance_as_usual(seconds)
end
"""


if __name__ == "__main__":
    unittest.main()
