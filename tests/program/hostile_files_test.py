"""Models past the limits, read under a cap on memory and time; and names that look like code."""
import base64
import json
import resource
import struct
import unittest

from harness import GORE, ROOT, UNDER_WINE, ProgramTest, named

NASTY = 'a"]] os.exit() --[[\\ %s%n\nv 1 2 3\r\no b\t\x1b é'


def cap_resources():
    if "release" in GORE and not UNDER_WINE:  # Wine and the sanitizers reserve far more.
        resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
        resource.setrlimit(resource.RLIMIT_CPU, (20, 20))


def rigged_model():
    glb = (ROOT / "tests/fuzz/cases/gltf/rigged.glb").read_bytes()
    (length,) = struct.unpack_from("<I", glb, 12)
    model = json.loads(glb[20 : 20 + length])
    data = base64.b64encode(glb[28 + length :]).decode()
    model["buffers"][0]["uri"] = "data:application/octet-stream;base64," + data
    return model


class HostileFiles(ProgramTest):
    def refuses(self, content, cause, name="model.gltf"):
        path = self.folder / name
        if content is not None:
            self.write(name, content if isinstance(content, str) else json.dumps(content))
        done = self.gore("inspect", str(path), preexec_fn=cap_resources)
        self.assertEqual(done.returncode, 1, done.stderr)
        self.assertIn(name, done.stderr)
        self.assertRegex(done.stderr, cause)

    def test_a_file_past_each_limit_is_refused_within_a_gigabyte(self):
        with open(self.folder / "huge.glb", "wb") as file:
            file.truncate(600 << 20)
        self.refuses(None, "the limit is", "huge.glb")
        self.refuses("[" * 100000, "not valid glTF JSON")
        self.refuses("[" + "0," * 9000000 + "0]", "JSON values; the limit")
        self.refuses(rigged_model() | {"nodes": [{}] * 300000}, "nodes; the limit")
        model = rigged_model()
        model["accessors"].append({"type": "VEC3", "componentType": 5126, "count": 5000000})
        model["meshes"][0]["primitives"][0]["attributes"]["POSITION"] = len(model["accessors"]) - 1
        self.refuses(model, "vertices; the limit")

    def test_a_small_file_that_unpacks_without_end_is_refused(self):
        model = rigged_model()
        first = len(model["accessors"])
        for kind in ("SCALAR", "VEC3"):
            model["accessors"].append({"type": kind, "componentType": 5126, "count": 12000000})
        channel = {"sampler": 0, "target": {"node": 0, "path": "translation"}}
        clip = {"samplers": [{"input": first, "output": first + 1}], "channels": [channel]}
        self.refuses(model | {"animations": [clip] * 1000}, "the limit of|out of memory")

    def test_endless_spawning_is_refused(self):
        scene = self.write(
            "a.lua", 'gore.scene(function() while true do gore.spawn("zombie") end end)'
        )
        done = self.gore("run", scene, preexec_fn=cap_resources)
        self.assertRegex(done.stderr, r"a\.lua:1: .*8192")

    def test_names_stay_text_in_json_obj_and_generated_lua(self):
        model = rigged_model()
        model["materials"] = [{}]
        model["meshes"][0]["primitives"][0]["material"] = 0
        for kind in ("nodes", "meshes", "materials", "animations"):
            for index, item in enumerate(model[kind]):
                item["name"] = f"{NASTY}{index}"
        path = self.write("model.gltf", json.dumps(model))
        report = self.gore("inspect", path, "--json").stdout
        self.assertIn(json.dumps(NASTY)[1:-1], json.dumps(json.loads(report)))

        name = "".join(f"\\{byte:03}" for byte in NASTY.encode())
        source = f'gore.enemy("{name}", {{ model = "model.gltf" }})\n'
        events = self.events(
            source + f'gore.scene(function() gore.spawn("{name}") end)', "--export", "out.obj"
        )
        self.assertEqual(named(events, "spawn")[0]["enemy"], NASTY)
        lines = (self.folder / "out.obj").read_text().splitlines()
        self.assertEqual(sum(line.startswith("o ") for line in lines), 1)
        self.assertNotIn("v 1 2 3", lines)

        self.assertEqual(self.gore("new", "game", "--model", path).returncode, 0)
        done = self.gore("check", *map(str, (self.folder / "game").glob("*.lua")))
        self.assertEqual(done.returncode, 0, done.stderr)


if __name__ == "__main__":
    unittest.main()
