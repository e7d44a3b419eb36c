"""Unpacks the zip into a folder with an awkward name, and uses it as someone on Windows would."""
import json
import re
import shutil
import subprocess
import tempfile
import unittest
import zipfile
from pathlib import Path

from cross import CROSS_BUILD, HAS_CONVERTER, ROOT, HostTest, named

SOURCES = Path(__file__).resolve().parent / "windows"
SYSTEM_DLLS = "advapi32 gdi32 imm32 kernel32 msvcrt ole32 oleaut32 setupapi shell32 user32 version"
SCENE = 'gore.scene(function() while true do gore.emit("%s") gore.wait(0.05) end end)'


def spelled(path):
    """As Explorer would copy it."""
    return "Z:" + str(path).replace("/", "\\")


class Unpacked(HostTest):
    @classmethod
    def setUpClass(cls):
        self = cls()
        self.folder = home = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        archive = self.command(ROOT / "tools/dist", CROSS_BUILD, home).strip()
        assert re.fullmatch(r"gore-[\d.]+-windows-x86_64\.zip", Path(archive).name), archive
        zipfile.ZipFile(archive).extractall(home / "José's игры 游戏")
        (cls.tree,) = (home / "José's игры 游戏").iterdir()
        cls.program = cls.tree / "bin/gore.exe"

    def run_events(self, *arguments, **variables):
        printed = self.command("wine", self.program, "run", *arguments, **variables)
        return [json.loads(line) for line in printed.splitlines()]

    def test_a_stock_scene_prints_lines_that_end_in_a_line_feed_alone(self):
        scene = self.tree / "share/gore/scripts/scenes/showcase.lua"
        command = ["wine", self.program, "run", spelled(scene), "--seconds", "4"]
        printed = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout
        self.assertIn(b'"event":"death"', printed.replace(b" ", b""))
        self.assertNotIn(b"\r", printed)

    def test_drive_letters_backslashes_and_any_alphabet(self):
        model = self.folder / "модели/僵尸.glb"
        model.parent.mkdir()
        shutil.copy(ROOT / "content/models/zombie.glb", model)
        self.write("übrige/helper.lua", 'return "found"')
        source = f"""gore.enemy("near", {{ model = [[..\\модели\\僵尸.glb]] }})
            gore.enemy("far", {{ model = [[{spelled(model)}]] }})
            local word = require("helper")
            gore.scene(function() gore.spawn("near") gore.spawn("far") gore.emit(word) end)"""
        script = spelled(self.write("сцены/игра.lua", source))
        search = f"C:\\nowhere;{spelled(self.folder / 'übrige')}"
        events = self.run_events(script, "--save", "сцены\\保存.sav", GORE_PATH=search)
        self.assertEqual((len(named(events, "spawn")), len(named(events, "found"))), (2, 1))
        self.run_events(
            script, "--restore", spelled(self.folder / "сцены/保存.sav"), GORE_PATH=search
        )

    def test_a_new_project_passes_its_own_spec(self):
        project = spelled(self.folder / "новая игра")
        self.command("wine", self.program, "new", project)
        self.assertRegex(
            self.command("wine", self.program, "test", project), r"[1-9] passed, 0 failed"
        )

    @unittest.skipUnless(HAS_CONVERTER, "built with CONVERTER=no")
    def test_the_converter_is_found(self):
        self.write("пол.obj", "v 0 0 0\nv 0 0 1\nv 1 0 0\nf 1 2 3\n")
        self.write("floor.lua", 'gore.scene(function() gore.mesh({ model = "пол.obj" }) end)')
        self.run_events("floor.lua")

    def test_saving_over_a_watched_file(self):
        self.command("x86_64-w64-mingw32-gcc", SOURCES / "editor.c", "-o", "editor.exe")
        self.write("game.lua", SCENE % "running")
        game = self.start("run", "game.lua", "--watch", "--realtime")
        game.until("running")
        for how in "locked", "replace", "locked":
            source = f"-- {how}\n" + SCENE % "running"
            self.command("wine", "editor.exe", how, "game.lua", source)
            game.until("reload")

    def test_a_host_built_as_visual_studio_would(self):
        compiler = [
            "clang",
            "--target=x86_64-pc-windows-msvc",
            "-ffreestanding",
            "-Wall",
            "-Werror",
        ]
        self.command(
            *compiler, f"-I{self.tree}/include", "-c", SOURCES / "msvc_host.c", "-o", "host.obj"
        )
        libraries = [self.tree / "lib/gore.lib", "/usr/x86_64-w64-mingw32/lib/libkernel32.a"]
        linker = ["lld-link", "-entry:start", "-subsystem:console", "-nodefaultlib", "-opt:ref"]
        self.command(*linker, "host.obj", *libraries, "-out:host.exe")
        self.command("wine", "host.exe", WINEPATH=spelled(self.tree / "bin"))

    def test_a_host_built_with_cmake_and_mingw(self):
        self.write(
            "CMakeLists.txt",
            "cmake_minimum_required(VERSION 3.13)\nproject(game C)\nfind_package(gore REQUIRED)\n"
            "add_executable(game ${gore_DATA_DIR}/examples/minimal.c)\n"
            "target_link_libraries(game gore::gl)\n",
        )
        cross = ["-DCMAKE_SYSTEM_NAME=Windows", "-DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc"]
        self.command("cmake", "-S", ".", "-B", "made", *cross, f"-DCMAKE_PREFIX_PATH={self.tree}")
        self.command("cmake", "--build", "made")
        printed = self.command("wine", "made/game.exe", WINEPATH=spelled(self.tree / "bin"))
        self.assertTrue(named(map(json.loads, printed.splitlines()), "death"))

    def test_the_lua_module(self):
        # LuaJIT's own loader reads paths in the system's code page, so this one is kept plain.
        shutil.copytree(self.tree, self.folder / "gore")
        source = 'print(require("gore").world():spawn("zombie"):alive())'
        luajit = CROSS_BUILD.parent / "dependencies/luajit.exe"
        printed = self.command("wine", luajit, "-e", source, LUA_CPATH="gore\\lib\\lua\\5.1\\?.dll")
        self.assertEqual(printed, "true\n")

    def test_it_needs_only_what_windows_has(self):
        known = {*SYSTEM_DLLS.split(), "winmm", "gore", "lua51"}
        for program in [*self.tree.rglob("*.exe"), *self.tree.rglob("*.dll")]:
            table = self.command("x86_64-w64-mingw32-objdump", "-p", program)
            needs = {name.lower() for name in re.findall(r"DLL Name: (\w+)", table)}
            self.assertTrue(needs and needs <= known, f"{program.name} needs {needs - known}")

    def test_it_holds_the_manual_the_fonts_and_the_notices(self):
        wanted = ["share/doc/gore/docs/README.md", "share/gore/fonts/DejaVuSans.ttf"]
        for name in "libsdl2 libbullet libluajit-5.1 libcglm musl mingw-w64-common".split():
            wanted.append(f"share/doc/gore/third-party/{name}.copyright")
        self.assertEqual([name for name in wanted if not (self.tree / name).is_file()], [])


if __name__ == "__main__":
    unittest.main()
