"""A script's mistakes are named, with file and line, and never take the program down."""
import unittest

from harness import ProgramTest, named

SCENE = 'gore.scene(function()\n  local a = gore.spawn("zombie")\n  %s\nend)'


class Mistakes(ProgramTest):
    def refuses(self, source, line, *words):
        with self.subTest(source):
            done = self.gore("run", self.write("scene.lua", source))
            self.assertEqual(done.returncode, 1, done.stderr)
            self.assertTrue(
                done.stderr.startswith(f"{self.folder}/scene.lua:{line}: "), done.stderr
            )
            for word in words:
                self.assertIn(word, done.stderr)

    def test_a_declaration_is_blamed_at_the_line_of_its_field(self):
        for fields, *words in [
            ("helth = 5", 'did you mean "health"'),
            ('health = "lots"', "must be a number"),
            ("health = -1", "must be from"),
            ("hit_weights = { haed = 2 }", 'did you mean "head"'),
            ("hit_weights = { head = -2 }", "from 0 up"),
            ("sever_at = { arm = 0 }", "above 0"),
            ('vital = { "hart" }', 'did you mean "heart"'),
            ('clips = { idle = "idel" }', 'did you mean "idle"'),
            ('clips = { dance = "idle" }', 'unknown role "dance"'),
            ('kind = "humaniod"', 'did you mean "humanoid"'),
            ('tint = "red"', "#a01818"),
            ('model = "absent.glb"', "absent.glb"),
            ("parts = { head = { mas = 3 } }", 'did you mean "mass"'),
        ]:
            self.refuses(
                '\ngore.enemy("a", {\n  extends = "zombie",\n  %s,\n})' % fields, 4, *words
            )

    def test_definitions_must_fit_together(self):
        self.refuses('gore.enemy("a", { extends = "zombi" })', 1, 'did you mean "zombie"')
        self.refuses(
            'gore.enemy("a", { extends = "b" })\ngore.enemy("b", { extends = "a" })', 1, "itself"
        )
        self.refuses('gore.enemy("a", {})\ngore.enemy("a", {})', 2, "already declared")
        self.refuses('gore.enemy("a"):on("deth", print)', 1, 'did you mean "death"')
        self.refuses('gore.enemy("a").on("death", print)', 1, "colon")
        self.refuses('gore.weapon("w", { hit_weights = { hart = 2 } })', 1, "hart")
        self.refuses('gore.spawn("zombie")', 1, "top level only declares")
        self.refuses('require("nowhere")', 1, "nowhere.lua")
        self.refuses('require("../up")', 1, "module's name")

    def test_a_bad_call_names_its_field(self):
        for body, *words in [
            ("a:ragdoll({ impulse = { 0 / 0, 0, 0 } })", '"impulse"', "NaN"),
            ("a:ragdoll({ impulse = 5 })", '"impulse"', "vector"),
            ("a:ragdol()", 'did you mean "ragdoll"'),
            ("a.ragdoll()", "colon"),
            ("a.angry = true", ".data"),
            ('a:sever("lft_hand")', 'did you mean "left_hand"'),
            ('a:play("wlak")', 'did you mean "walk"'),
            ("a:cut({ point = { 0, 1, 0 }, normal = { 0, 0, 0 } })", "normal"),
            ("a:remove() a:ragdoll()", "removed"),
            ('gore.spawn("zmobie")', 'did you mean "zombie"'),
            ("gore.shoot({ from = { 0, 0, 0 } })", '"to" is missing'),
            ('gore.shoot({ from = { 0, 1, 5 }, to = { 0, 1, 0 }, weapon = "pistl" })', '"pistol"'),
            ("gore.wiat(1)", 'did you mean "wait"'),
            ('gore.enemy("late", {})', "top level"),
            ('local t = {} t.t2 = t gore.emit("loop", t)', "contains itself"),
            ("local _ = a:position() + 1", "vector"),
            ("for _ in pairs(nil) do end", "table"),
            ("error({})", "not a string"),
        ]:
            self.refuses(SCENE % body, 3, *words)

    def test_a_failing_tail_call_is_blamed_on_its_function(self):
        self.refuses('\ngore.scene(function()\n  return gore.spawn("nobody")\nend)', 2, "nobody")

    def test_a_runaway_script_is_stopped(self):
        for body, word in [
            ("while true do pcall(function() while true do end end) end", "too long"),
            ("while true do xpcall(error, function() while true do end end) end", "too long"),
            (
                "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
                "too long",
            ),
            ('while true do gore.emit("again") end', "endless loop"),
            ("local function f() return 1 + f() end f()", "stack overflow"),
            ("local function f() coroutine.wrap(f)() end f()", "stack overflow"),
            ('local function f() return (("a"):gsub("a", f)) end f()', "stack overflow"),
            ("local function f() table.sort({ 1, 2 }, f) end f()", "stack overflow"),
            ("local function f() coroutine.resume(coroutine.create(f)) f() end f()", "too"),
            ('while true do print(("x"):rep(1e5)) end', "too long"),
            ('local t = {} t.t = t gore.emit("a", { a = t })', "contains itself"),
            ("for _ = 1, 200 do gore.start(function() while true do end end) end", "too long"),
        ]:
            self.refuses(SCENE % body, 3, word)
        bomb = 'local t = {} for i = 1, 1e9 do t[i] = ("x"):rep(1e7) .. i end'
        self.refuses("gore.scene(function() %s end)" % bomb, 1, "memory")
        storm = 'gore.on("a", function() gore.emit("a") gore.emit("a") end)\n'
        self.refuses(storm + SCENE % 'gore.emit("a")', 1, "set each other off")

    def test_the_sandbox_has_no_way_out(self):
        names = "os, io, ffi, jit, debug, package, load, loadstring, loadfile, dofile, getfenv, newproxy"
        source = SCENE % f'gore.emit("found", {{ count = #{{ next({{ {names}, ("").dump }}) }} }})'
        self.assertEqual(named(self.events(source), "found")[0]["count"], 0)
        self.refuses('require("ffi")', 1, "not found")
        self.assertIn("bytecode", self.gore("run", self.write("b.lua", b"\x1bLJ\x02")).stderr)

    def test_a_failing_handler_ends_alone_and_the_victim_still_falls(self):
        source = """gore.enemy("a", { extends = "zombie", hit_weights = function() gore.wait() end })
  :on("death", function() error("oops") end)
gore.scene(function()
  local a = gore.spawn("a")
  gore.shoot({ from = { 0, 1.3, 5 }, to = a:part("torso"):position(), damage = 101 })
  gore.wait(0.1)
  gore.emit("after", { limp = a:limp() })
end)"""
        events = self.events(source, "--watch")
        rule, handler = (event["message"] for event in named(events, "script_error"))
        self.assertRegex(rule, "scene.lua:1: a rule must answer at once")
        self.assertRegex(handler, "scene.lua:2: oops")
        self.assertEqual(named(events, "hit")[0]["weight"], 1)
        self.assertTrue(named(events, "after")[0]["limp"])

    def test_a_long_path_is_given_whole(self):
        path = self.write("a_folder_with_a_long_name/" * 4 + "scene.lua", "\nlocal _ = nil + 1")
        self.assertTrue(self.gore("run", path).stderr.startswith(f"{path}:2: "))

    def test_scripts_read_the_same_however_they_were_saved(self):
        source = 'gore.scene(function()\n  gore.emit("word", { is = "é" })\nend)\n'
        for saved in (
            source.replace("\n", "\r\n").encode("utf-8-sig"),
            source.encode("utf-16"),
            source.encode("utf-16-be"),
        ):
            self.assertEqual(self.events(saved)[0]["is"], "é")


if __name__ == "__main__":
    unittest.main()
