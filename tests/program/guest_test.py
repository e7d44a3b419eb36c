"""Gore in a host that has its own libraries, heap, floating-point state and locale."""
import re
import shlex
import shutil
import subprocess
import unittest
from pathlib import Path

from harness import ROOT
from hosts import BUILD, HEADERS, SANITIZERS, HostTest
from public_api import DEFAULTS, FUNCTIONS

SOURCES = ROOT / "tests/hosts"
SHARED = [f"-L{BUILD}", "-lgore"]
STATIC = [BUILD / "libgore.a", *(BUILD.parent / "generated/gore.needs").read_text().split()]
FLOOR = "v 0.5 0 0\nv 0 0 1.5\nv 1.5 0 0\nf 1 2 3\n"

# "IDLE" is lost in a Turkish locale if it is lowered there, and 1.5 is "1,5".
SCENE = """gore.scene(function()
  gore.mesh({ model = "floor.obj" })
  for i = 1, 40 do gore.spawn("soldier", { position = { i % 8, 0, -i / 8 } }) end
  gore.explode({ position = { 3.5, 0.5, -2.5 }, radius = 6, damage = 120 })
  gore.host.ping()
  print(("IDLE"):lower(), 0 / 0 ~= 0 / 0, 1e308 * 10, 2 ^ -1060 > 0, 1 / 3, ("%.2f"):format(1.5))
  gore.wait(0.5)
  for _, actor in ipairs(gore.actors()) do gore.emit("at", { position = actor:position() }) end
end)"""

LUA_HOST = """local ffi = require("ffi")
ffi.cdef("int fesetround(int); int fegetround(void);")
local gore, upward = require("gore"), tonumber(arg[1])
ffi.C.fesetround(upward)
local world = gore.world()
world:define("ping", function() assert(ffi.C.fegetround() == upward) io.write("pinged ") end)
assert(world:load("scene.lua"))
world:start_scene()
while world:scene_is_running() do world:tick() end
assert(not pcall(world.spawn, world, "nobody"))
assert(ffi.C.fegetround() == upward)
ffi.C.fesetround(0)
for _, actor in ipairs(world:actors()) do print(("%a"):format(actor:position().x)) end
"""


class Guest(HostTest):
    def setUp(self):
        super().setUp()
        self.write("floor.obj", FLOOR)
        self.write("scene.lua", SCENE)
        self.flags = [f"-I{HEADERS}", "-pthread", *SANITIZERS.get(BUILD.name, [])]

    def link(self, compiler, *inputs):
        self.command(compiler, *self.flags, *inputs, "-lm", f"-Wl,-rpath,{BUILD}", "-o", "host")

    def symbols(self, *arguments):
        """(name, kind) for each line of nm."""
        return re.findall(r"^(\S+) (\w) ", self.command("nm", "-P", *arguments), re.M)

    def test_the_libraries_take_only_the_languages_runtimes_from_the_process(self):
        self.need_plain_build()
        runtime = r".*@(GLIBC|GLIBCXX|CXXABI|GCC)_.*"
        for library, allowed in {
            "libgore.so": runtime,
            "libgore-gl.so": runtime + "|gore_.*",
            "lua/gore.so": runtime + "|lua(L|JIT|open)?_.*",
        }.items():
            imports = [name for name, kind in self.symbols("-D", BUILD / library) if kind == "U"]
            self.assertGreater(len(imports), 10)
            self.assertEqual([name for name in imports if not re.fullmatch(allowed, name)], [])
            self.assertNotIn("fork", [name.split("@")[0] for name in imports])
        self.assertEqual(STATIC[1:], ["-lstdc++", "-lm", "-lpthread", "-ldl"])

    def test_every_public_function_and_nothing_else_is_exported_through_an_entry_point(self):
        declared = {f.name for f in FUNCTIONS} | {f"{name}_fill" for name in DEFAULTS.values()}
        symbols = self.symbols(BUILD / "libgore.a", BUILD / "libgore-gl.a")
        self.assertEqual({name for name, kind in symbols if kind in "ABCDRTVWiu"}, declared)
        # The function that does the work has the same name, and is local.
        self.assertEqual(declared - {name for name, kind in symbols if kind == "t"}, set())

    def test_a_host_with_its_own_lua_bullet_stb_and_heap(self):
        def flags(kind):
            return shlex.split(self.command("pkg-config", kind, "lua5.4", "bullet-float64"))

        self.command("c++", *self.flags, *flags("--cflags"), "-c", SOURCES / "own_libraries.cpp")
        for gore in SHARED, STATIC:
            self.link("c++", "own_libraries.o", "-rdynamic", *flags("--libs"), *gore)
            alone = self.command("./host")
            self.assertIn('"death"', alone)
            self.assertEqual(self.command("./host", "with its own"), alone)

    def test_a_host_with_traps_rounding_and_a_locale(self):
        self.command("localedef", "-i", "tr_TR", "-f", "ISO-8859-9", self.folder / "tr_TR")
        self.link("cc", SOURCES / "strict_floats.c", *SHARED)
        plain = self.command("./host", "scene.lua", "own")
        self.assertIn("log 0 idle\ttrue\tinf\ttrue\t0.33333333333333\t1.50\n", plain)
        self.assertIn("pinged", plain)
        self.assertIn('"death"', plain)
        for threads in "own", "scheduled":
            strict = self.command("./host", "scene.lua", threads, "tr_TR", LOCPATH=self.folder)
            self.assertEqual(strict, plain)

    @unittest.skipIf(Path("/usr/local/libexec/gore").exists(), "it would find the installed one")
    def test_a_shipped_game_finds_the_converter_or_says_what_is_wrong(self):
        game = self.folder / "games/mine/bin"
        game.mkdir(parents=True)
        self.command("cc", *self.flags, SOURCES / "load_mesh.c", *STATIC, "-o", game / "game")

        def complaint(*stock_folder):
            command = [game / "game", "floor.obj", *stock_folder]
            return subprocess.run(command, cwd=self.folder, capture_output=True, text=True).stderr

        self.assertIn("floor.obj: reading this format needs the program gore-convert", complaint())
        elsewhere = self.folder / "elsewhere"
        (elsewhere / "share/gore").mkdir(parents=True)
        (elsewhere / "libexec/gore").mkdir(parents=True)
        shutil.copy(BUILD / "gore-convert", elsewhere / "libexec/gore")
        self.assertEqual(complaint(elsewhere / "share/gore"), "")
        for script, message in ("exit", "did not start"), ("echo 9999 >&0", "another version"):
            self.write(game / "gore-convert", f"#!/bin/sh\n{script}\n")
            self.assertIn("Permission denied", complaint())
            (game / "gore-convert").chmod(0o755)
            self.assertIn(message, complaint())
        shutil.copy(BUILD / "gore-convert", game)
        self.assertEqual(complaint(), "")

    def test_a_lua_host_loads_in_the_background(self):
        self.need_plain_build()
        source = """local world = require("gore").world({ background_loading = true })
        world:preload_in_background("soldier")
        local event
        repeat world:tick() event = world:events()() until event
        print(event.type, event.cause, world:spawn(event.name):alive())"""
        printed = self.command("luajit", "-e", source, LUA_CPATH=BUILD / "lua/?.so")
        self.assertEqual(printed, "preload\tready\ttrue\n")

    def test_a_lua_host_that_rounds_upwards(self):
        self.need_plain_build()
        self.write("upward.c", "#include <fenv.h>\nupward FE_UPWARD")
        upward = self.command("cc", "-E", "-P", "upward.c").split()[-1]
        self.write("host.lua", LUA_HOST)
        plain, rounded = (
            self.command("luajit", "host.lua", mode, LUA_CPATH=BUILD / "lua/?.so")
            for mode in ("0", upward)
        )
        self.assertRegex(plain, r"^pinged -?0x")
        self.assertEqual(rounded, plain)


if __name__ == "__main__":
    unittest.main()
