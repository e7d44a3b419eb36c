"""`gore new` and `gore test`."""
import json
import shutil
import struct
import unittest

from harness import ROOT, UNDER_WINE, ProgramTest

SOLDIER = ROOT / "content/models/soldier.glb"


def split_glb(path):
    """A GLB's document and its buffer."""
    data = path.read_bytes()
    (length,) = struct.unpack_from("<I", data, 12)
    return json.loads(data[20 : 20 + length]), data[28 + length :]


class New(ProgramTest):
    def succeeds(self, *arguments):
        done = self.gore(*arguments)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stdout

    def test_a_project_checks_tests_and_has_completion(self):
        self.succeeds("new", "deep/game")
        game = self.folder / "deep/game"
        self.succeeds("check", "deep/game/main.lua", "deep/game/main_spec.lua")
        self.assertIn("2 passed, 0 failed", self.succeeds("test"))
        (library,) = json.loads((game / ".luarc.json").read_text())["workspace.library"]
        for path in (ROOT / "bindings/annotations").glob("*.lua"):
            copy = game / library / "annotations" / path.name
            self.assertEqual(copy.read_text(), path.read_text())

    def test_a_model_comes_with_its_files_and_its_names_stay_text(self):
        document, buffer = split_glb(SOLDIER)
        document["buffers"][0]["uri"] = "data/body.bin"
        for number, clip in enumerate(document["animations"]):
            clip["name"] += f'" ]] \\\r\nerror("ran {number}") --[['
        self.write("art/data/body.bin", buffer)
        quote = "'" if UNDER_WINE else '"'  # No name on Windows can hold the second.
        model = self.write(f"art/Old {quote}Guard{quote} 2.gltf", json.dumps(document))
        self.succeeds("new", "game", "--model", model)
        shutil.rmtree(self.folder / "art")
        script = (self.folder / "game/main.lua").read_text()
        self.assertIn('gore.enemy("old_guard_2"', script)
        self.assertIn("ran 0", script)
        self.assertIn("2 passed", self.succeeds("test", "game"))

    def test_a_model_that_is_in_the_folder_stays_where_it_is(self):
        self.write("guard.glb", SOLDIER.read_bytes())
        self.succeeds("new", ".", "--model", "guard.glb")
        self.assertIn('model = "guard.glb"', (self.folder / "main.lua").read_text())
        self.assertFalse((self.folder / "models").exists())

    def test_a_model_with_a_stock_enemys_name_leaves_that_enemy_alone(self):
        self.write("Soldier.glb", SOLDIER.read_bytes())
        said = self.succeeds("new", "game", "--model", "Soldier.glb")
        self.assertIn('"soldier" is a stock enemy', said)
        script = (self.folder / "game/main.lua").read_text()
        self.assertIn('gore.enemy("my_soldier"', script)
        self.assertNotIn('gore.enemy("soldier"', script)

    def test_a_doubt_is_told_by_inspect_check_and_new_until_its_line_is_given(self):
        document, buffer = split_glb(SOLDIER)
        document["buffers"][0]["uri"] = "giant.bin"
        scene = document["scenes"][0]
        document["nodes"].append({"scale": [2, 2, 2], "children": scene["nodes"]})
        scene["nodes"] = [len(document["nodes"]) - 1]
        self.write("giant.bin", buffer)
        self.write("giant.gltf", json.dumps(document))
        self.assertIn("height = 1.8", self.succeeds("inspect", "giant.gltf"))
        self.assertIn("height = 1.8", self.gore("new", "game", "--model", "giant.gltf").stderr)
        self.assertIn("-- Warning: it stands", (self.folder / "game/main.lua").read_text())
        for fields, warned in (("", True), ("height = 1.8", False)):
            self.write("a.lua", f'gore.enemy("giant", {{ model = "giant.gltf", {fields} }})')
            done = self.gore("check", "a.lua")
            self.assertEqual(
                (done.returncode, "warning: " in done.stderr), (0, warned), done.stderr
            )

    def test_the_bone_map_that_inspect_prints_can_be_pasted_and_changed(self):
        self.write("guard.glb", SOLDIER.read_bytes())
        report = self.succeeds("inspect", "guard.glb")
        start = report.index("bones = {")
        bones = report[start : report.index("}", start) + 1]
        bones = bones.replace('left_hand = "hand.L"', "left_hand = false")
        self.write("a.lua", f'gore.enemy("guard", {{ model = "guard.glb", {bones} }})')
        report = json.loads(self.succeeds("inspect", "guard", "--script", "a.lua", "--json"))
        hands = [part["name"] for part in report["parts"] if part["name"].endswith("hand")]
        self.assertEqual(hands, ["right_hand"])
        self.assertEqual(report["humanoid"]["right_lower_leg"], "shin.R")

    def test_nothing_is_overwritten_or_left_half_made(self):
        self.write("game/main.lua", "-- mine")
        self.assertEqual(self.gore("new", "game").returncode, 1)
        self.assertEqual(
            [path.read_text() for path in (self.folder / "game").iterdir()], ["-- mine"]
        )
        done = self.gore("new", "other", "--model", self.write("bad.glb", "not a model"))
        self.assertEqual(done.returncode, 1)
        self.assertIn("bad.glb", done.stderr)
        self.assertFalse((self.folder / "other").exists())


SPEC = """local spec = require("spec")
require("rules")
spec.case("leaves a wall", function() gore.box({ position = { 0, 1, 0 }, size = { 1, 1, 1 } }) end)
spec.case("finds none", function() spec.equal(gore.cast({ from = { 0, 1, 5 }, to = { 0, 1, -5 } }), nil) end)
spec.case("is wrong", function() spec.equal(1 + 1, 3) end)
spec.case("upsets a handler", function() gore.emit("upset") end)
spec.case("never ends", function() gore.wait(1e6) end)
spec.case("spins", function() while true do end end)
spec.case("comes last", function() end)
"""


class Test(ProgramTest):
    def test_each_case_stands_alone_and_each_failure_is_explained(self):
        self.write("rules.lua", 'gore.on("upset", function() error("oops") end)')
        self.write("tests/rules_spec.lua", SPEC)
        done = self.gore("test", "--seconds", "1")
        self.assertEqual(done.returncode, 1)
        marks = [line.split()[0] for line in done.stdout.splitlines()[1:-1]]
        self.assertEqual(marks, ["ok", "ok", "FAIL", "FAIL", "FAIL", "FAIL", "ok"], done.stdout)
        self.assertIn("3 passed, 4 failed", done.stdout)
        for words in (
            "tests/rules_spec.lua:5: expected 3, got 2",
            "\nrules.lua:1: oops",
            "has not ended after 1 s",
            "this has run for too long",
        ):
            self.assertIn(words, done.stderr)

    def test_it_never_passes_for_want_of_cases(self):
        self.assertEqual(self.gore("test").returncode, 1)
        for source in ("", "gore.scene(function() gore.wait(1e6) end)", "not lua"):
            self.assertEqual(self.gore("test", self.write("a_spec.lua", source)).returncode, 1)


if __name__ == "__main__":
    unittest.main()
