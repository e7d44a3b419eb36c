"""Rules about the source tree itself."""
import re
import unittest

from harness import ROOT

LAYERS = (
    "base platform physics model animation anatomy assets body combat effects camera world".split()
)
SOURCES = [
    path for path in (ROOT / "runtime").rglob("*") if path.suffix in {".c", ".h", ".cpp", ".hpp"}
]


def includes(path):
    return re.findall(r'^#include ["<](.+?)[">]', path.read_text(), re.MULTILINE)


def folder_of(path):
    return path.relative_to(ROOT / "runtime").parts[0]


class Layers(unittest.TestCase):
    def test_a_folder_includes_only_those_before_it(self):
        ours = {*LAYERS, "render", "app", "bindings"}
        for path in SOURCES:
            folder = folder_of(path)
            allowed = LAYERS[: LAYERS.index(folder) + 1] if folder in LAYERS else [folder]
            # The renderer exports definitions of its own, with the macro that the runtime uses.
            for header in set(includes(path)) - {"base/defaults.h"}:
                owner = header.split("/")[0]
                self.assertTrue(owner not in ours or owner in allowed, f"{path} includes {header}")

    def test_each_library_stays_in_its_own_folder(self):
        homes = {
            r"lua|lauxlib": [],
            r"Bullet|LinearMath|bt": ["physics"],
            r"SDL": ["app"],
            r"epoxy": ["render", "app"],
        }
        for path in SOURCES:
            self.assertTrue(path.suffix in {".c", ".h"} or folder_of(path) == "physics", path)
            for header in includes(path):
                for pattern, folders in homes.items():
                    if re.match(pattern, header):
                        self.assertIn(folder_of(path), folders, f"{path} includes {header}")

    def test_public_headers_need_only_the_c_library(self):
        for path in (ROOT / "runtime/include/gore").rglob("*.h"):
            for header in includes(path):
                self.assertRegex(header, r"^(gore/|std)", path)


if __name__ == "__main__":
    unittest.main()
