"""A host that was compiled against shorter structs keeps working."""
import re
import shutil
import unittest

from harness import ROOT
from hosts import BUILD, HEADERS, SANITIZERS, HostTest
from public_api import DEFAULTS, STRUCTS


class Compatibility(HostTest):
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


if __name__ == "__main__":
    unittest.main()
