"""What was written against a release keeps working, and what a release stored keeps opening.

Each folder in tests/releases/ is a release's record, and never changes.
"""
import copy
import json
import platform
import re
import shutil
import unittest

import interface
from harness import ROOT, UNDER_WINE, ProgramTest
from hosts import BUILD, HostTest

RELEASES = ROOT / "tests/releases"
FIRST, SECOND = RELEASES / "0.1.0", RELEASES / "0.2.0"


class Interface(HostTest):
    @unittest.skipUnless(platform.architecture()[0] == "64bit", "the records are of 64-bit layouts")
    @unittest.skipIf(UNDER_WINE, "the records are of Linux")
    def test_nothing_that_was_released_has_changed_or_gone(self):
        self.need_plain_build()
        self.command(ROOT / "tools/install", BUILD, self.folder / "installed")
        current = interface.describe(self.folder / "installed")
        records = sorted(RELEASES.glob("*/interface.json"))
        self.assertIn(FIRST / "interface.json", records)
        self.maxDiff = None
        for record in records:
            self.assertEqual(interface.breaks(json.loads(record.read_text()), current), [], record)

    def test_the_comparison_sees_each_kind_of_break(self):
        released = json.loads((FIRST / "interface.json").read_text())

        def breaks_after(section, name, value):
            changed = copy.deepcopy(released)
            changed[section][name] = value
            if value is None:
                del changed[section][name]
            return interface.breaks(released, changed)

        for section, facts in released.items():
            name = max(facts)
            self.assertEqual(breaks_after(section, name, None), [f"{section}: {name} has gone"])
        self.assertTrue(breaks_after("c", "GORE_EVENT_HIT", 99))
        self.assertTrue(breaks_after("commands", "run --watch", "takes a value"))
        # These two ways to grow look harmless: a struct that is passed by value, and into padding.
        self.assertTrue(breaks_after("c", "GoreCamera", {"size": 64}))
        self.assertTrue(breaks_after("c", "GorePlaceDef.added", [5, 1, "bool"]))
        self.assertEqual(breaks_after("c", "GorePlaceDef", {"size": 256}), [])


def inputs_seen(lines):
    """The events that show what the inputs were. Physics and anatomy decide none of this."""
    seen = []
    for event in map(json.loads, lines.splitlines()):
        fields = {
            "began": ["roll"],
            "state": ["is"],
            "sent": ["name"],
            "typed": ["text"],
            "died": ["how"],
            "spawn": ["enemy"],
            "shot": ["weapon", "point", "direction"],
            "reload": [],
        }.get(event["event"])
        if fields is not None:
            seen.append((round(event["t"], 3), event["event"], *(event[key] for key in fields)))
    return seen


class RecordingOfVersion1(ProgramTest):
    """Release 0.1.0 recorded session.rec in its window, and printed session.jsonl on replaying it.
    No event shows the gore level: released_recording_test.c checks that."""

    def setUp(self):
        super().setUp()
        self.recording = (FIRST / "session.rec").read_text()
        shutil.copy(FIRST / "game.lua", self.folder)
        shutil.copy(ROOT / "content/models/soldier.glb", self.folder / "stranger.glb")

    def replay(self, recording):
        return self.gore("replay", self.write("session.rec", recording))

    def test_it_has_every_kind_of_entry(self):
        kinds = """build seed file check load reload scene update attacker wield trigger send input
            time_scale gore_level console force spawn model"""
        used = {line.split()[0] for line in self.recording.splitlines()[1:]}
        self.assertEqual(used, set(kinds.split()))

    def test_every_input_has_the_effect_that_it_had(self):
        done = self.replay(self.recording)
        self.assertEqual(
            inputs_seen(done.stdout), inputs_seen((FIRST / "session.jsonl").read_text())
        )
        expected = r"another build|\.(lua|glb) (differs|was in use)|the events differ"
        self.assertEqual([s for s in done.stderr.splitlines() if not re.search(expected, s)], [])

    def test_its_hashes_are_compared_as_they_were(self):
        start = self.recording[
            : self.recording.index("\n", self.recording.index("\ncheck ") + 1) + 1
        ]
        done = self.replay(start)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertIn("another build (of version 0.1.0;", done.stderr)
        self.assertNotIn("game.lua", done.stderr)

        done = self.replay(re.sub(r"(?m)^(check|file) \w+", r"\1 " + "0" * 16, start))
        self.assertIn("game.lua differs", done.stderr)
        self.assertIn("the events differ", done.stderr)


class RecordingOfVersion2(ProgramTest):
    """Release 0.2.0 recorded session.rec in its window, from start.save, and printed session.jsonl
    on replaying it. It has the entries that version 1 lacks."""

    def test_every_input_has_the_effect_that_it_had(self):
        for name in "game.lua", "start.save", "session.rec":
            shutil.copy(SECOND / name, self.folder)
        used = {line.split()[0] for line in (SECOND / "session.rec").read_text().splitlines()}
        self.assertLessEqual({"physics", "restore", "quick_save", "quick_load", "preloaded"}, used)
        done = self.gore("replay", "session.rec")
        seen = inputs_seen(done.stdout)
        self.assertEqual(seen, inputs_seen((SECOND / "session.jsonl").read_text()))
        self.assertEqual(seen[-1][1:], ("state", "restored: 6 pieces, arms false"))
        expected = r"another build|\.\w+ (differs|was in use)|the events differ"
        self.assertEqual([s for s in done.stderr.splitlines() if not re.search(expected, s)], [])


if __name__ == "__main__":
    unittest.main()
