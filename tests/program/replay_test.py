"""Recordings as files, and pictures. window_test.py records real play."""
import json
import os
import struct
import unittest

from harness import ProgramTest, named

SCRIPT = """gore.enemy("target", { extends = "zombie", health = %d })
gore.scene(function() gore.spawn("target") end)"""

FALL = """gore.scene(function()
  local body = gore.spawn("zombie")
  body:ragdoll()
  gore.wait(0.9)
  gore.emit("lies", { at = body:position() })
end)"""

SHOT = """gore-recording 1
seed 0000000000000007
load game.lua
scene
attacker 0 0 4 0 1.2 4 0 0 -1
wield pistol
trigger
update 0.25
"""


class Replay(ProgramTest):
    def replay(self, recording, *flags):
        return self.gore("replay", self.write("takes/shot.rec", recording), *flags)

    def test_it_plays_its_inputs_with_the_script_beside_it_or_another(self):
        self.write("takes/game.lua", SCRIPT % 5)
        tough = self.write("tough.lua", SCRIPT % 5000)
        saved_on_windows = "\ufeff" + SHOT.replace("\n", "\r\n") + "upda"
        for recording, flags, deaths in (saved_on_windows, [], 1), (SHOT, ["--script", tough], 0):
            done = self.replay(recording, *flags)
            self.assertEqual((done.returncode, done.stderr), (0, ""))
            events = [json.loads(line) for line in done.stdout.splitlines()]
            self.assertEqual((len(named(events, "hit")), len(named(events, "death"))), (1, deaths))

    def test_it_says_what_differs(self):
        self.write("takes/game.lua", SCRIPT % 5)
        zero = "0" * 16
        done = self.replay(SHOT + f"build {zero} 0.0.0\nfile {zero} game.lua\ncheck {zero}\n")
        self.assertEqual(done.returncode, 1)
        self.assertRegex(done.stderr, r"shot.rec:9: warning: .* another build \(of version 0.0.0")
        self.assertIn("shot.rec:10: warning: game.lua differs", done.stderr)
        self.assertIn("shot.rec:11: the events differ from the recording's", done.stderr)

    def test_version_2_keeps_the_moment_at_which_a_preload_became_usable(self):
        self.write(
            "takes/game.lua",
            """gore.on("preload", function(event) gore.spawn(event.name) end)
            gore.scene(function() gore.preload_in_background("soldier") end)""",
        )
        recording = "gore-recording 2\nload game.lua\nscene\n%s\npreloaded\nupdate 0.1\n"
        for seconds in 0.1, 0.25:
            done = self.replay(recording % f"update {seconds}")
            self.assertEqual((done.returncode, done.stderr), (0, ""))
            events = [json.loads(line) for line in done.stdout.splitlines()]
            story = [(event["event"], event["t"]) for event in events]
            self.assertEqual(story, [("preload", seconds), ("spawn", seconds)])

    def test_it_plays_on_the_physics_that_it_names(self):
        script = self.write("takes/game.lua", FALL)
        runs = {
            name: self.gore("run", script, "--physics", name).stdout for name in ("wide", "bullet")
        }
        self.assertNotEqual(*runs.values())
        for name, events in runs.items():
            recording = f"gore-recording 2\nphysics {name}\nload game.lua\nscene\n"
            self.assertEqual(self.replay(recording + "update 0.25\n" * 4).stdout, events)

    def test_a_bad_line_is_named_before_anything_plays(self):
        for recording, message in {
            "": "1: this is not a recording",
            "gore-recording 3\n": "1: this recording has version 3",
            SHOT + "jump\n": "9: this line starts with an unknown word",
            SHOT + "update nan\n": '9: "update" takes 1 number from 0 to 1',
            SHOT + "attacker 1 2 3\n": '9: "attacker" takes 9 numbers',
            SHOT + "seed 7\n": "9: expected 16 hexadecimal digits",
            SHOT + "physics jolt\n": '9: "physics" takes wide or bullet',
            SHOT + "scene again\n": "9: this line has too much",
            SHOT + "send a\\\n": "9: a backslash must",
            SHOT + "send " + "a" * 1500 + "\n": "9: this text is too long",
        }.items():
            done = self.replay(recording)
            self.assertEqual((done.returncode, done.stdout), (1, ""), message)
            self.assertIn("shot.rec:" + message, done.stderr)


def frames_of(gif):
    """The delay, width and height of each frame, by the GIF89a grammar."""
    frames, at, delay = [], 13, None
    while gif[at] != 0x3B:
        if gif[at] == 0x2C:
            width, height, flags = struct.unpack_from("<HHB", gif, at + 5)
            frames.append((delay, width, height))
            at += 11 + (6 << (flags & 7) if flags & 0x80 else 0)
        else:
            if gif[at + 1] == 0xF9:
                (delay,) = struct.unpack_from("<H", gif, at + 4)
            at += 2
        while gif[at]:
            at += gif[at] + 1
        at += 1
    return frames


class Animation(ProgramTest):
    def test_it_lasts_as_long_as_the_scene_and_stores_only_what_changes(self):
        scene = self.write("empty.lua", "gore.scene(function() gore.wait(0.2) end)")
        flags = "--size", "64x48", "--quality", "low", "--every", "0.0333"
        done = self.gore("render", scene, "--out", "empty.GIF", *flags)
        self.assertEqual(done.returncode, 0, done.stderr)
        gif = (self.folder / "empty.GIF").read_bytes()
        self.assertEqual(gif[:10], b"GIF89a" + struct.pack("<HH", 64, 48))
        self.assertEqual((self.folder / "empty.GIF").stat().st_mode, os.stat(scene).st_mode)
        frames = frames_of(gif)
        self.assertEqual([delay for delay, _, _ in frames], [3, 4, 3, 3, 4, 3, 3])
        self.assertEqual((frames[0][1:], frames[-1][1:]), ((64, 48), (1, 1)))


class Anatomy(ProgramTest):
    def test_an_upright_body_gets_three_panels_side_by_side(self):
        done = self.gore("inspect", "zombie", "--png", "zombie.png")
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertIn("left_forearm", done.stdout)
        png = (self.folder / "zombie.png").read_bytes()
        self.assertEqual(struct.unpack_from(">4sII", png, 12), (b"IHDR", 3 * 780, 720))


if __name__ == "__main__":
    unittest.main()
