"""Rules about the source tree itself."""
import re
import subprocess
import unittest
from collections import Counter
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path

from harness import GORE, ROOT

BUILD = Path(GORE).parent
SUFFIXES = {".c", ".h", ".cpp", ".hpp"}
SOURCES = {
    path.relative_to(ROOT)
    for top in ("runtime", "bindings")
    for path in (ROOT / top).rglob("*")
    if path.suffix in SUFFIXES
}


def within(parent, names):
    return [f"{parent}/{name}" for name in names.split()]


# Each folder uses only itself and those before it.
LAYERS = [
    "runtime/platform/locale",
    *within("runtime", "base platform physics model animation anatomy assets body"),
    *within("runtime/body", "props posing ragdolls chains knockdown wounds attachments"),
    *within("runtime/body", "lifetime pieces level crowds step"),
    *within("runtime", "combat effects camera world draw"),
    *within("runtime/features", "level projectiles bulletcam blood hero weapons glory"),
    *within("runtime/features", "horde chains"),
    *within("runtime/features", "coats tears particles effects sound"),
    "runtime/api",
    *within("bindings", "vm api rules check workbench"),
    "bindings",
    "bindings/module",
    "runtime/converter",
]
# These stand outside the library, and reach it through its public headers. Ours use the platform too.
HOSTS = ["runtime/render", "runtime/app", "bindings/examples"]


@cache
def includes(path):
    return re.findall(r'^#include ["<](.+?)[">]', (ROOT / path).read_text(), re.MULTILINE)


@cache
def source_of(header):
    return next((at for at in (Path("runtime") / header, Path(header)) if at in SOURCES), None)


@cache
def layer_of(path):
    folders = [folder for folder in (*LAYERS, *HOSTS) if Path(folder) in path.parents]
    return max(folders, key=len, default=None)


def may_use(user, owner):
    if user in HOSTS or owner in HOSTS:
        return user == owner or (owner == "runtime/platform" and user != "bindings/examples")
    return LAYERS.index(owner) <= LAYERS.index(user)


def linked_symbols():
    """Yields (source, symbol, whether it is defined there) for each object of the library."""
    for project in ("gore-base", "gore-physics", "gore-runtime"):
        listing = (ROOT / "build/generated" / f"{project}.sources").read_text().split()
        sources = {Path(source).stem: Path(source) for source in listing}
        archive = BUILD / f"lib{project}.a"
        table = subprocess.check_output(["nm", "-gAP", archive], text=True)
        for member, symbol, kind in re.findall(r"\[(\w+)\.o\]: (\S+) ([UTDRB])", table):
            if member in sources:
                yield sources[member], symbol, kind != "U"


class Layers(unittest.TestCase):
    maxDiff = None

    def test_a_folder_includes_only_those_before_it(self):
        faults = []
        for path in SOURCES:
            if Path("runtime/include") in path.parents:
                continue
            self.assertIsNotNone(layer_of(path), f"{path} is in no layer")
            # The renderer has definitions and callbacks of its own, with the runtime's macros.
            for header in set(includes(path)) - {"base/defaults.h", "base/host_state.h"}:
                found = source_of(header)
                if found and not may_use(layer_of(path), layer_of(found)):
                    faults.append(f"{path} includes {header}")
        self.assertEqual(faults, [])

    def test_a_folder_links_only_to_those_before_it(self):
        symbols = list(linked_symbols())
        owners = {symbol: source for source, symbol, defined in symbols if defined}
        self.assertIn("gore_world_tick", owners)
        faults = [
            f"{source} uses {symbol} from {owners[symbol]}"
            for source, symbol, defined in symbols
            if symbol in owners and not may_use(layer_of(source), layer_of(owners[symbol]))
        ]
        self.assertEqual(faults, [])

    def test_the_sources_of_body_link_in_no_cycle(self):
        symbols = [row for row in linked_symbols() if Path("runtime/body") in row[0].parents]
        owners = {symbol: source for source, symbol, defined in symbols if defined}
        self.assertIn("actor_spawn", owners)
        order = TopologicalSorter()
        for source, symbol, defined in symbols:
            if not defined and symbol in owners:
                order.add(source, owners[symbol])
        order.prepare()  # It raises CycleError, which lists the files.

    def test_the_bindings_do_not_see_inside_a_world(self):
        def reaches(header, seen):
            path = source_of(header)
            if not path or path in seen:
                return False
            seen.add(path)
            return header == "world/world_state.h" or any(reaches(h, seen) for h in includes(path))

        bindings = [path for path in SOURCES if path.parts[0] == "bindings"]
        self.assertEqual([path for path in bindings if reaches(str(path), set())], [])

    def test_only_the_platform_folder_reaches_the_system(self):
        system = re.compile(r"#include <(sys/|unistd|pthread|dirent|dlfcn|fcntl|locale|windows)")
        users = {path.parts[:2] for path in SOURCES if system.search((ROOT / path).read_text())}
        self.assertEqual(users, {("runtime", "platform")})

    def test_no_folder_is_crowded(self):
        sizes = Counter(
            path.parent
            for top in ("runtime", "bindings", "scripts", "tests")
            for path in (ROOT / top).rglob("*")
            if path.suffix in {*SUFFIXES, ".lua", ".glsl", ".py"}
        )
        self.assertEqual({folder: size for folder, size in sizes.items() if size > 32}, {})

    def test_each_user_of_the_seed_has_a_random_stream_of_its_own(self):
        header = (ROOT / "runtime/base/random.h").read_text()
        streams = dict(re.findall(r"(RANDOM_STREAM_\w+) = (\d+)", header))
        self.assertEqual(len(set(streams.values())), header.count("RANDOM_STREAM_"))
        for stream in streams:
            users = {path.parent for path in SOURCES if stream in (ROOT / path).read_text()}
            self.assertEqual(len(users - {Path("runtime/base")}), 1, stream)

    def test_each_library_stays_in_its_own_folder(self):
        homes = {
            r"lua|lauxlib": ("bindings",),
            r"Bullet|LinearMath|bt": ("runtime/physics", "bindings/examples"),
            r"SDL": ("runtime/app", "bindings/examples"),
            r"epoxy": tuple(HOSTS),
            r"sys/|(windows|unistd|dirent|dlfcn|pthread|io|fcntl|locale)\.h": ("runtime/platform",),
        }
        for path in SOURCES:
            layer = layer_of(path) or ""
            # Elsewhere, C++ is only a thin wrapper that gives a C++ library a C header.
            wraps = path.suffix == ".cpp" and path.with_suffix(".h") in SOURCES
            self.assertTrue(
                path.suffix in {".c", ".h"} or layer == "runtime/physics" or wraps, path
            )
            for header in includes(path):
                for pattern, folders in homes.items():
                    if re.match(pattern, header):
                        self.assertTrue(layer.startswith(folders), f"{path} includes {header}")

    def test_names_are_matched_without_the_locale(self):
        """Under tr_TR, the C library's lower case of "I" is not "i". base/ascii.h has its own."""
        for path in SOURCES:
            if layer_of(path) == "runtime/app":  # The app never leaves the C locale.
                continue
            used = re.findall(
                r"\b(to(?:lower|upper)|is(?:alpha|alnum|lower|upper)|str(?:n?casecmp|casestr|coll))\(",
                (ROOT / path).read_text(),
            )
            self.assertEqual(used, [], path)

    def test_the_host_is_called_back_in_its_own_state(self):
        headers = "".join(path.read_text() for path in (ROOT / "runtime/include/gore").glob("*.h"))
        callbacks = "|".join(["call", *re.findall(r"\(\*(\w+)\)\(", headers)])
        call = re.compile(rf"[^;{{]*(?<!thread)(?:\.|->)(?:{callbacks})\(\s*[\w.>-]*context\b")
        statements = [
            (str(path), statement.strip())
            for path in SOURCES
            if layer_of(path) not in ("runtime/app", "bindings/examples")
            for text in (ROOT / path).read_text().split(";")
            if "context" in text
            for statement in call.findall(text)
        ]
        self.assertGreater(len(statements), 8)
        self.assertEqual([found for found in statements if "HOST_CALL(" not in found[1]], [])

    def test_public_headers_need_only_the_c_library(self):
        for path in (ROOT / "runtime/include/gore").rglob("*.h"):
            for header in includes(path):
                self.assertRegex(header, r"^(gore/|std)", path)


if __name__ == "__main__":
    unittest.main()
