"""Plays in a real window, on a display of its own, with the mouse and keys."""
import json
import math
import os
import struct
import subprocess
import time
import unittest
from pathlib import Path

from harness import PATIENCE, UNDER_WINE, ProgramTest, named

# The zombie is 4 m ahead and 2 m to the right, so the player must turn to hit it.
SCRIPT = """local target = gore.enemy("target", { extends = "zombie", health = 20 })
target:on("death", function(victim, hit)
  %s
  gore.wait(0.2)
  gore.emit("result", { limp = victim:limp(), pieces = gore.counts().pieces })
end)
gore.scene(function()
  gore.attacker({ eye = { 0, 1.3, 4 }, position = { 0, 0, 4 }, forward = { 0, 0, -1 } })
  local victim = gore.spawn("target", { position = { 2, 0, 0 } })
  while true do
    gore.wait_unslowed(0.1)
    local player = gore.attacker()
    gore.emit("player", { at = player.eye, forward = player.forward, chest = victim:part("torso"):position(),
      view = select(2, gore.hero()) })
  end
end)"""

ERROR_BAND = 0x9E2B22
# X's numbers for the places that have these letters on a US keyboard.
KEY_R, KEY_S, KEY_F, KEY_V = 27, 39, 41, 55


class Window(ProgramTest):
    def setUp(self):
        super().setUp()
        self.screen_folder = Path(os.environ.get("GORE_WINE_SCREEN", self.folder))
        if UNDER_WINE:  # Wine keeps to the display that it started on.
            self.environment = dict(os.environ, SDL_AUDIODRIVER="dummy")
            return
        server = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-screen", "0", "640x480x24", "-nolisten", "tcp"]
            + ["-noreset", "-fbdir", self.folder],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        self.addCleanup(server.communicate)
        self.addCleanup(server.terminate)
        self.environment = dict(
            os.environ,
            DISPLAY=f":{server.stdout.readline().strip()}",
            SDL_VIDEODRIVER="x11",
            SDL_AUDIODRIVER="dummy",
        )

    def send(self, *arguments):
        command = ["xdotool", *map(str, arguments)]
        subprocess.run(command, env=self.environment, check=True, timeout=PATIENCE)

    def play(self, *flags):
        script = self.write("game.lua", SCRIPT % "victim:ragdoll({ impulse = hit.impulse })")
        self.game = self.start(
            "play", script, "--size", "320x240", "--events", *flags, env=self.environment
        )
        self.game.until("player")
        self.send("search", "--sync", "--name", "^Gore$", "windowfocus", "--sync")

    def latest(self, holds):
        """Waits for the player's state to be as `holds` wants it."""
        deadline = time.monotonic() + PATIENCE
        while not holds(player := self.game.until("player")):
            self.assertLess(time.monotonic(), deadline, player)
        return player

    def aim_at_the_chest(self):
        for _ in range(40):
            player = self.game.until("player")
            x, y, z = (to - at for to, at in zip(player["chest"], player["at"]))
            fx, fy, fz = player["forward"]
            right = math.atan2(x, -z) - math.atan2(fx, -fz)
            down = math.asin(fy) - math.atan2(y, math.hypot(x, z))
            if math.hypot(right, down) < 0.012:
                return
            self.send("mousemove_relative", "--", round(right * 350), round(down * 350))
            self.game.skip_backlog()  # Steering by stale reports would overshoot.
            for _ in range(4):
                self.game.until("player")
        self.fail("the mouse did not turn the view onto the zombie")

    def kill(self):
        self.aim_at_the_chest()
        self.send("key", "1", "click", "1")
        self.assertEqual(self.game.until("death")["enemy"], "target")
        return self.game.until("result")

    def shows(self, color):
        """Whether a long run of this colour is on the screen, which Xvfb keeps as an XWD file."""
        screen = (self.screen_folder / "Xvfb_screen0").read_bytes()
        return any(struct.pack("<I", color | top << 24) * 100 in screen for top in (0, 255))

    def wait_until(self, holds):
        deadline = time.monotonic() + PATIENCE
        while not holds():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.1)

    def test_a_recording_that_starts_in_a_saved_world_replays_alike(self):
        start = self.write("start.lua", "gore.scene(function() gore.spawn('zombie') end)")
        self.assertEqual(self.gore("run", start, "--save", "start.save").returncode, 0)
        self.game = self.start(
            *("play", start, "--size", "320x240", "--events"),
            *("--restore", "start.save", "--record", "play.rec"),
            env=self.environment,
        )
        self.game.until("world_restore")
        self.wait_until(lambda: "\nupdate" in (self.folder / "play.rec").read_text())
        replay = self.gore("replay", "play.rec")
        self.assertEqual((replay.returncode, replay.stderr), (0, ""))

    def test_a_save_repeats_the_kill_and_a_recording_replays_it(self):
        self.play("--record", "play.rec")
        self.send("key", "grave", "type", "target:stagger()")
        self.send("key", "Return", "key", "Escape")
        self.game.until("stagger")
        self.aim_at_the_chest()
        self.send("key", "1", "click", "1")
        death = self.game.until("death")
        self.assertEqual(self.game.until("result")["pieces"], 0)
        replay = self.gore("replay", "play.rec")
        self.assertEqual((replay.returncode, replay.stderr), (0, ""))
        self.assertEqual(named(map(json.loads, replay.stdout.splitlines()), "death"), [death])

        self.write("game.lua", SCRIPT % "victim:gib(")
        self.wait_until(lambda: self.shows(ERROR_BAND))
        self.write("game.lua", SCRIPT % "victim:gib()")
        self.assertEqual(self.game.until("death"), dict(death, repeat=1))
        self.assertGreaterEqual(self.game.until("result", repeat=1)["pieces"], 21)
        self.wait_until(lambda: not self.shows(ERROR_BAND))

        self.send("key", "k")
        self.assertEqual(self.game.until("death"), dict(death, repeat=2))
        self.send("key", "Escape")
        self.game.until("player")

    def test_walk_shoot_edit_and_shoot_again(self):
        self.play()
        self.send("keydown", "w")
        self.latest(lambda player: player["at"][2] < 3.8)
        self.send("keyup", "w")
        first = self.kill()
        self.assertEqual((first["limp"], first["pieces"]), (True, 0))

        self.write("game.lua", SCRIPT % "victim:gib()")
        self.game.until("reload")
        self.send("key", "r")
        self.game.until("spawn")
        self.assertGreaterEqual(self.kill()["pieces"], 21)

        self.send("key", "t")
        times = []
        self.latest(
            lambda p: times.append(p["t"]) or len(times) > 1 and times[-1] - times[-2] < 0.05
        )

        self.send("key", "Escape", "key", "Escape")
        self.assertEqual(self.game.process.wait(PATIENCE), 0)

    @unittest.skipIf(UNDER_WINE, "Wine guesses a key's place from its letter")
    def test_keys_keep_their_places_on_other_layouts(self):
        def use_layout(*layout):
            subprocess.run(["setxkbmap", *layout], env=self.environment, check=True)

        # Colemak has its R where one walks backwards. A restart would put the player back.
        use_layout("us", "-variant", "colemak")
        self.play()
        self.send("keydown", KEY_S)
        start = self.latest(lambda player: player["at"][2] > 4.5)
        self.send("keyup", KEY_S, "keydown", KEY_S)
        places = [start["at"][2]]
        self.latest(lambda player: places.append(player["at"][2]) or places[-1] > 5.5)
        self.send("keyup", KEY_S)
        self.assertEqual(places, sorted(places))

        use_layout("ru")
        self.send("key", KEY_F)
        self.assertIn("No glory kill", self.game.until("log")["message"])
        self.send("key", KEY_V)
        self.game.until("player", view="third")
        self.send("key", KEY_R)
        self.game.until("spawn")


if __name__ == "__main__":
    unittest.main()
