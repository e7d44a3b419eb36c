"""Installs from a clone and from the archive, removes the checkout, and uses what is left."""
import json
import os
import re
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path
from unittest import mock

from harness import ROOT, named
from hosts import BUILD, HostTest

BUILD_PATIENCE = 380  # seconds, for a machine with no compiler cache

CMAKE_PROJECT = """cmake_minimum_required(VERSION 3.13)
project(game C)
find_package(gore 0.1 REQUIRED)
add_executable(shared ${gore_DATA_DIR}/examples/minimal.c)
target_link_libraries(shared gore::gl)
add_executable(static ${gore_DATA_DIR}/examples/minimal.c)
target_link_libraries(static gore::static)
"""
PREMAKE_WORKSPACE = """workspace = workspace or solution
workspace("game")
configurations({ "debug" })
dofile("gore/premake5.lua")
project("game")
kind("ConsoleApp")
language("C")
files({ "gore/bindings/examples/minimal.c" })
use_gore()
"""
SHOW_SETTINGS = """settings:
\t@echo '$(COMPILERS)'; env | grep -E '^(CCACHE_.*|WARNING_OPTIONS|DEPENDENCY_OPTIONS)='
"""


def clean_environment():
    """Without what an outer make passes down. The clone's sources are compiled through the cache
    that the first build filled, which answers only where source and options are the same."""
    kept = {
        k: v for k, v in os.environ.items() if not re.match(r"MAKE|MFLAGS|GORE|CONFIG|COMPILERS", k)
    }
    if kept.get("CCACHE_DIR") == str(ROOT / "build/cache"):
        del kept["CCACHE_DIR"]
    return mock.patch.dict(os.environ, kept, clear=True)


@unittest.skipUnless(BUILD.name == "release", "it builds a release")
class Installed(HostTest):
    @classmethod
    def setUpClass(cls):
        cls.enterClassContext(clean_environment())
        self = cls()
        self.folder = home = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        origin, checkout = home / "origin.git", home / "checkout"
        git = ["git", f"--git-dir={origin}", f"--work-tree={ROOT}"]
        self.command("git", "init", "--quiet", "--bare", origin)
        self.command(*git, "add", "--all")
        author = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        self.command(*git, *author, "commit", "--quiet", "--message=Test")
        self.command("git", "clone", "--quiet", origin.as_uri(), checkout)

        make = ["make", "-C", checkout, f"CACHE={ROOT}/build/cache"]
        destination = [f"DESTDIR={home}/staged", "PREFIX=/opt/gore"]
        self.command(*make, "install", "dist", *destination, timeout=BUILD_PATIENCE)
        (home / "unpacked").mkdir()
        (archive,) = (checkout / "build").glob("gore-*.tar.gz")
        self.command("tar", "--extract", "--file", archive, "--directory", home / "unpacked")
        shutil.rmtree(checkout)
        cls.prefixes = [home / "staged/opt/gore", *(home / "unpacked").iterdir()]
        cls.origin = origin

    def expect_kill(self, *command, **variables):
        events = [json.loads(line) for line in self.command(*command, **variables).splitlines()]
        self.assertTrue(named(events, "death"))

    def build_with_pkg_config(self, prefix, *options, source="share/gore/examples/minimal.c"):
        found = {"PKG_CONFIG_PATH": prefix / "lib/pkgconfig"}
        flags = shlex.split(self.command("pkg-config", "--cflags", "--libs", *options, **found))
        if "--static" in options:
            flags = [re.sub(r"^-l(gore.*)", r"-l:lib\1.a", flag) for flag in flags]
        self.command("cc", prefix / source, "-o", "host", *flags)
        return self.command("readelf", "--dynamic", "host")

    def test_the_program_runs_a_stock_scene(self):
        for prefix in self.prefixes:
            self.expect_kill(
                prefix / "bin/gore", "run", prefix / "share/gore/scripts/scenes/showcase.lua"
            )

    def test_a_host_builds_with_pkg_config(self):
        for prefix in self.prefixes:
            self.assertIn("[libgore.so.0]", self.build_with_pkg_config(prefix, "gore"))
            self.expect_kill("./host")
        self.assertNotIn("[libgore", self.build_with_pkg_config(prefix, "--static", "gore-gl"))
        self.expect_kill("./host")

    def test_a_host_builds_with_cmake(self):
        self.write("CMakeLists.txt", CMAKE_PROJECT)
        self.command("cmake", "-S", ".", "-B", "made", f"-DCMAKE_PREFIX_PATH={self.prefixes[1]}")
        self.command("cmake", "--build", "made")
        self.expect_kill("made/shared")
        self.expect_kill("made/static")

    def test_luajit_finds_the_module_and_the_module_its_models(self):
        source = 'print(require("gore").world():spawn("zombie"):alive())'
        found = {"LUA_CPATH": self.prefixes[0] / "lib/lua/5.1/?.so"}
        self.assertEqual(self.command("luajit", "-e", source, **found), "true\n")

    def test_every_kind_of_host_finds_the_converter(self):
        self.write("floor.obj", "v 0 0 0\nv 0 0 1\nv 1 0 0\nf 1 2 3\n")
        self.write("floor.lua", 'gore.scene(function() gore.mesh({ model = "floor.obj" }) end)')
        lua = 'require("gore").world():mesh({ model = "floor.obj" })'
        for prefix in self.prefixes:
            self.command(prefix / "bin/gore", "run", "floor.lua")
            self.command("luajit", "-e", lua, LUA_CPATH=prefix / "lib/lua/5.1/?.so")
            for options in ["gore"], ["--static", "gore"]:
                self.build_with_pkg_config(
                    prefix, *options, source=ROOT / "tests/hosts/load_mesh.c"
                )
                self.command("./host", "floor.obj")

    def test_the_archive_runs_in_a_root_with_only_the_c_library(self):
        enter = ["chroot"] if os.geteuid() == 0 else ["unshare", "--map-root-user", "chroot"]
        if subprocess.run([*enter, "/", "true"], capture_output=True).returncode:
            self.skipTest("this user cannot change the root folder")
        root = self.folder / "root"
        shutil.copytree(self.prefixes[1], root / "gore", symlinks=True)
        c_library = r"/\S*/(?:ld-linux|libc\.|libm\.|libgcc_s\.)\S*"
        for path in re.findall(c_library, self.command("ldd", shutil.which("cmake"))):
            (root / path[1:]).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(path, root / path[1:])
        self.write("root/dev/null", "")
        self.write("root/floor.obj", "v 0 0 0\nv 0 0 1\nv 1 0 0\nf 1 2 3\n")
        self.write(
            "root/floor.lua", 'gore.scene(function() gore.mesh({ model = "floor.obj" }) end)'
        )
        # The loader asks /proc where the converter is, and there is none here.
        self.command(
            *enter, root, "/gore/bin/gore", "run", "/floor.lua", LD_ORIGIN_PATH="/gore/libexec/gore"
        )
        self.build_with_pkg_config(root / "gore", "gore")
        shutil.copy(self.folder / "host", root)
        self.expect_kill(*enter, root, "/host", LD_LIBRARY_PATH="/gore/lib")
        for library in "libgore-gl.so", "lua/5.1/gore.so":
            needs = self.command("readelf", "--dynamic", root / "gore/lib" / library)
            self.assertNotRegex(needs, r"NEEDED.*\[(?!ld-linux|lib(c|m|gcc_s|gore)\.)")
        notices = {path.name for path in (root / "gore/share/doc/gore/third-party").iterdir()}
        self.assertLessEqual({"libassimp5.copyright", "libsdl2.copyright", "Apache-2.0"}, notices)

    def test_annotations_are_there_and_private_headers_are_not(self):
        for prefix in self.prefixes:
            self.assertTrue((prefix / "share/gore/annotations/gore.lua").exists())
            self.assertFalse((prefix / "include/gore/internal").exists())

    def test_each_released_page_of_the_manual_leads_to_its_content(self):
        for prefix in self.prefixes:
            docs = prefix / "share/doc/gore/docs"
            for page, heading in [("blades.md", "## Blades"), ("recordings.md", "## Recordings")]:
                for target in re.findall(r"\]\((.+)\)", (docs / page).read_text()) or [page]:
                    self.assertIn(heading, (docs / target).read_text())

    def test_the_links_of_the_installed_manual_lead_to_installed_files(self):
        for prefix in self.prefixes:
            targets = [
                (page.parent / path).resolve()
                for page in (prefix / "share/doc/gore").rglob("*.md")
                for path in re.findall(r"\]\((?!http)([^)#]+)", page.read_text())
            ]
            self.assertIn((prefix / "share/gore/scripts/stock.lua").resolve(), targets)
            self.assertEqual([target for target in targets if not target.exists()], [])

    def test_another_premake_workspace_includes_ours(self):
        self.command("git", "clone", "--quiet", self.origin.as_uri(), "gore")
        self.write("premake5.lua", PREMAKE_WORKSPACE)
        self.command(shutil.which("premake5") or "premake4", "--file=premake5.lua", "gmake")
        # With our own Makefile's compiler and options, it hits the cache.
        self.write("settings.make", SHOW_SETTINGS)
        show = ["make", "-s", "-f", "gore/Makefile", "-f", "settings.make", "settings"]
        shown = self.command(*show, f"CACHE={ROOT}/build/cache").splitlines()
        compilers, settings = shlex.split(shown[0]), dict(line.split("=", 1) for line in shown[1:])
        self.command("make", "-j2", "game", *compilers, timeout=BUILD_PATIENCE, **settings)
        (program,) = [path for path in self.folder.rglob("game") if path.is_file()]
        self.expect_kill(program)


if __name__ == "__main__":
    unittest.main()
