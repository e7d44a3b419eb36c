"""A host that was compiled against an earlier release keeps working.

tests/hosts/abi.json records the released layouts, constants and prototypes. At a release, run this
file with --record.
"""
import json
import platform
import re
import shutil
import sys
import unittest

from harness import ROOT
from hosts import BUILD, HEADERS, SANITIZERS, HostTest
from public_api import CONSTANTS, DEFAULTS, FUNCTIONS, STRUCTS

RECORD = ROOT / "tests/hosts/abi.json"
# Hosts step through arrays of these, or give Gore one to fill.
HELD_BY_HOSTS = """GoreVertex GoreMeshRange GoreWound GoreStain GoreBlob GoreSplash GoreCloud GoreMat4
    GoreBloodVertex GoreBatchVertex GoreValue GorePieces""".split()


def cannot_grow():
    by_value = [member.type for members in STRUCTS.values() for member in members]
    by_value += [parameter.type for function in FUNCTIONS for parameter in function.parameters]
    return {*by_value, *(function.result for function in FUNCTIONS), *HELD_BY_HOSTS}


def breaks(old, new):
    """What in `new` would break a host that was compiled against `old`."""
    found = [f"{name} has changed or gone" for name in old if old[name] != new.get(name)]
    for name in STRUCTS.keys() & old.keys():
        if name not in cannot_grow() and new[name] > old[name]:
            found.remove(f"{name} has changed or gone")
        # An old host's copy of a definition may have anything in its padding.
        for key in new.keys() - old.keys():
            if name in DEFAULTS and key.startswith(f"{name}.") and new[key][0] < old[name]:
                found.append(f"{key} must start at or after byte {old[name]}")
    return found


class Compatibility(HostTest):
    def measure(self):
        lines = [f'printf("{name} %d\\n", (int){name});' for name in CONSTANTS]
        for name, members in STRUCTS.items():
            lines.append(f'printf("{name} %zu\\n", sizeof({name}));')
            lines += [
                f'printf("{name}.{field} [%zu,%zu]\\n", offsetof({name}, {field}),'
                f" sizeof((({name} *)0)->{field}));"
                for _, field, _ in members
            ]
        source = "#include <gore/gore.h>\n#include <gore/gl.h>\n#include <stdio.h>\n"
        source += "int main(void) {\n" + "\n".join(lines) + "\n}\n"
        printed = self.command(self.compile(self.write("layout.c", source)))
        facts = {key: json.loads(value) for key, value in map(str.split, printed.splitlines())}
        for result, name, parameters, _ in FUNCTIONS:
            facts[name] = f"{result} ({', '.join(parameter.type for parameter in parameters)})"
        return facts

    @unittest.skipUnless(platform.architecture()[0] == "64bit", "the record is of 64-bit layouts")
    def test_nothing_that_was_released_has_moved(self):
        facts = self.measure()
        if RECORDING:
            lines = [f"{json.dumps(key)}: {json.dumps(value)}" for key, value in facts.items()]
            RECORD.write_text("{\n" + ",\n".join(lines) + "\n}\n")
        self.assertEqual(breaks(json.loads(RECORD.read_text()), facts), [])

        # The comparison itself: these two ways to grow are the ones that look harmless.
        older = {key: value for key, value in facts.items() if key != "GorePlaceDef.facing"}
        self.assertIn("GorePlaceDef.facing must start", breaks(older, facts)[0])
        self.assertEqual(
            breaks({**facts, "GoreCamera": 36}, facts), ["GoreCamera has changed or gone"]
        )

    def test_every_definition_starts_with_its_size(self):
        for name, members in STRUCTS.items():
            self.assertEqual(name.endswith("Def"), name in DEFAULTS, name)
            self.assertTrue(name not in DEFAULTS or members[0][:2] == ("uint32_t", "size"), name)

    def test_a_host_with_shorter_structs_sees_the_same_game(self):
        headers = shutil.copytree(HEADERS, self.folder / "include")
        first_unknown = {
            "GoreWorldDef": "gravity",
            "GoreShotDef": "bulletcam",
            "GoreEvent": "point",
            "GoreSectionDef": "roughness",
            "GoreBodyDef": "velocity",
        }
        for path in (headers / "gore").glob("*.h"):
            text = re.sub(r"//.*", "", path.read_text())
            for name, field in first_unknown.items():
                text = re.sub(rf"(struct {name} \{{[^}}]*;)[^;}}]* {field}[,;][^}}]*", r"\1", text)
            path.write_text(text)
        source = ROOT / "tests/hosts/older_host.c"
        today = self.command(self.compile(source)).splitlines()
        # The sanitizer sees any copy that runs off the end of the host's struct.
        watch = [] if BUILD.name in SANITIZERS else ["-fsanitize=address"]
        older = self.command(self.compile(source, *watch, headers=headers)).splitlines()
        for old_size, size in zip(older[0].split(), today[0].split()):
            self.assertLess(int(old_size), int(size))
        self.assertEqual(older[1:], today[1:])
        self.assertIn("second 0.25", older)
        self.assertTrue(any('"land"' in line for line in older))


RECORDING = "--record" in sys.argv

if __name__ == "__main__":
    unittest.main(argv=[word for word in sys.argv if word != "--record"])
