"""`gore check` lists every mistake, each once, and finds none in sound scripts."""
import shutil
import unittest

from harness import ROOT, ProgramTest

# A comment that starts with "!" gives words of the one mistake that is expected on its line.
DECLARATIONS = """
local ghoul = gore.enemy("ghoul", {
  extends = "zombi", --! did you mean "zombie"
  helth = 50, --! did you mean "health"
  height = 500, --! "height" must be from
  hit_weights = {
    haed = 2, --! did you mean "head"
    hart = 2, --! did you mean "heart"
    arm = -1, --! from 0 up
  },
  hide_meshes = { "nothing" }, --! no mesh "nothing"
  bones = {
    left_uper_arm = "upper_arm.L", --! did you mean "left_upper_arm"
  },
  organs = {
    core = { part = "pelvs" }, --! did you mean "pelvis"
  },
  burst_at = { head = 2 },
  sever_at = { head = -1 }, --! above 0
  clips = { idle = "idel" }, --! did you mean "idle"
})
ghoul:on("deth", function(victim) --! did you mean "death"
  victim:sever("haed") --! did you mean "head"
end)
ghoul:glory_kill("a", { rnu = function() end }) --! did you mean "run"
ghoul:glory_kill("b", { run = 5 }) --! must be a function
ghoul:glory_kill("c", { clips = { model = "kills.glb", clip = "wishbon" } }) --! mean "wishbone"
ghoul:glory_kill("d", { clips = "kills.glb" }) --! Name its clip
local function marked(...) return { clips = { model = "kills.glb", markers = { { ... } } } } end
ghoul:glory_kill("wishbone", marked(1, "sevre head")) --! did you mean "sever head"
ghoul:glory_kill("knee_breaker", marked(1, "grab head")) --! left|right|both PART
ghoul:death("c", { weapon = "pistl", run = print }) --! did you mean "pistol"
gore.sound("roar", { files = { "absent.wav" } }) --! no such file
gore.particles("dust", { count = -3 }) --! must be from
gore.weapon("gun", { pellets = 0 }) --! must be from
gore.bulletcam.rule("far", 7) --! must be a function
gore.enemy("lost", { model = "absent.glb", vital = { "antenna" } }) --! absent.glb
for i = 1, 3 do gore.enemy("copy" .. i, { mas = 3 }) end --! did you mean "mass"
gore.on("spwan", print) --! did you mean "spawn"
gore.on("my_own_event", print)
"""

HANDLERS = """
local ghoul = gore.enemy("ghoul", { extends = "zombie" })
gore.sound("roar", { files = { "punch_1.wav" } })
local function helper(victim)
  victim:rip_out("hart") --! did you mean "heart"
end
ghoul:on("death", function(victim, hit)
  if hit.zone == "haed" then end --! did you mean "head"
  if hit.znoe then end --! did you mean "zone"
  victm:gib() --! did you mean "victim"
  victim:ragdol() --! did you mean "ragdoll"
  victim.ragdoll() --! with a colon
  victim:sever() --! "part" is missing
  victim:sever("tail") --! unknown zone, part or organ "tail"
  if victim:has("wing") then victim:sever("wing") end
  victim:play("wlak") --! did you mean "walk"
  victim:ragdoll({
    impluse = hit.direction, --! did you mean "impulse"
    velocity = 3, --! must be a vector
  })
  victim:power({ strength = 5 }) --! from 0 to 1
  gore.play_sound("raor") --! did you mean "roar"
  gore.burst("blod_mist", { from = victim }) --! unknown particles
  gore.wiat(math.floor(1.5)) --! did you mean "wait"
  gore.wait(math.flor(1.5)) --! did you mean "floor"
  for _, part in ipairs(victim:parts()) do part:positon() end --! did you mean "position"
  hit.mine = [==[ victim:nothing() ]] ]==] --[[ gore.nothing() ]]
  helper(victim, hit.mine, "left_" .. "hand", 'it\\'s', 1e-3, 0x10)
end)
ghoul:glory_kill("rip", { run = function(kill)
  kill:grab("rihgt", "head") --! did you mean "right"
  kill:sound("bone_crak") --! did you mean "bone_crack"
  kill.victim:part("left_forarm") --! did you mean "left_forearm"
end })
gore.bulletcam.rule("far", function(shot) return shot.distnace end) --! did you mean "distance"
gore.scene(function()
  gore.spawn("gohul") --! did you mean "ghoul"
  gore.spawn("demon"):sever("tail")
  gore.shoot({ from = { 0, 1, 5 } }) --! "to" is missing
  local subject = gore.spawn(ghoul)
  subject = { own = print }
  subject.own()
end)
"""

CHOICES = """
local ghoul = gore.enemy("ghoul", { extends = "zombie" })
ghoul:glory_kill("a", { run = print, aim = "tail" }) --! no part or zone "tail"
ghoul:glory_kill("b", { run = print, aim = "heart" }) --! no part or zone "heart"
ghoul:glory_kill("c", { run = print, aim = { "tail", "forearm" } })
ghoul:glory_kill("d", { run = print, needs = "wing" }) --! needs a "wing"
ghoul:glory_kill("e", { run = print, distance = { 3, 1 } }) --! no distance
ghoul:glory_kill("f", { run = print, wall = 1, room = 2 }) --! wall within 1 m
ghoul:glory_kill("g", { run = print, weight = 0 }) --! weight is 0
ghoul:glory_kill("h", { run = print, weight = 0 })
gore.scene(function() gore.glory_kill({ force = "h" }) end)
ghoul:glory_kill("i", { run = print, weapon = "swrod" }) --! did you mean "sword"
ghoul:glory_kill("j", { run = print }) --! replaces it
ghoul:glory_kill("j", { run = print })
ghoul:glory_kill("jaw_rpi", false) --! did you mean "jaw_rip"
ghoul:glory_kill("jaw_rip", false)
ghoul:death("k", { run = print, min_impulse = 9, max_impulse = 1 }) --! never be chosen
"""


class Check(ProgramTest):
    def expect(self, **files):
        expected = {}
        for name, source in files.items():
            self.write(f"{name}.lua", source)
            for number, line in enumerate(source.splitlines(), 1):
                if "--! " in line:
                    expected[f"{name}.lua:{number}"] = line.split("--! ")[1]
        done = self.gore("check", "main.lua")
        found = [line.split(": ", 1) for line in done.stderr.splitlines()]
        self.assertCountEqual([place for place, _ in found], expected, done.stderr)
        for place, message in found:
            self.assertIn(expected[place], message)
        self.assertEqual(done.returncode, 1)

    def test_every_mistake_in_declarations(self):
        self.expect(main=DECLARATIONS)

    def test_every_mistake_in_code_that_has_not_run(self):
        self.expect(main=HANDLERS)

    def test_what_can_never_be_chosen(self):
        self.expect(main=CHOICES)

    def test_a_broken_module_hides_no_other_file_and_blames_none(self):
        self.expect(
            main='local a = require("broken")\nrequire("fails")\nrequire("sound")\n'
            'gore.enemy("b", { extends = "from_broken" })\n'
            "gore.enemy('c', { helth = 1 }) --! health\na.start()",
            broken='gore.enemy("from_broken", {})\nlocal = 3 --! expected',
            fails='\nzombe:on("hit", print) --! unknown name "zombe"',
            sound='gore.on("hit", function() gore.play_sound("shott") end) --! "shot"',
        )

    def test_a_corrupt_wav(self):
        whole = next((ROOT / "content/sounds").glob("*.wav")).read_bytes()
        data = whole.index(b"data")
        files = {
            "whole": (whole, None),
            "piped": (whole[: data + 4] + b"\xff" * 4 + whole[data + 8 :], None),
            "cut": (whole[: len(whole) // 2], "truncated"),
            "ogg": (b"OggS" + whole[4:], "not a WAV"),
            "silent": (whole[:data], "no samples"),
            "mute": (whole[:22] + b"\0\0" + whole[24:], "channel count"),
        }
        lines = []
        for name, (contents, fault) in files.items():
            (self.folder / f"{name}.wav").write_bytes(contents)
            mark = f" --! {fault}" if fault else ""
            lines.append(f'gore.sound("{name}", {{ files = {{ "{name}.wav" }} }}){mark}')
        self.expect(main="\n".join(lines))

    def test_a_corrupt_ogg_and_unusable_pictures(self):
        tone = (ROOT / "tests/render/tone.ogg").read_bytes()
        for name, contents in {"tone.ogg": tone, "cut.ogg": tone[:-200], "bad.png": tone}.items():
            (self.folder / name).write_bytes(contents)
        self.expect(
            main="""gore.sound("whole", { files = { "tone.ogg" } })
gore.sound("cut", { files = { "cut.ogg" } }) --! truncated
gore.particles("a", { texture = "bad.png" }) --! not a readable PNG
gore.particles("b", { model = "absent.glb" }) --! absent.glb
gore.on("hit", function(event)
  gore.decal({ position = event.point, texture = "scorch.png" })
  gore.decal({ position = event.point, texture = "scroch.png" }) --! scroch.png
  gore.beam({ from = event.actor, to = event.point, texture = "tone.ogg" }) --! must be a PNG
  gore.light({ from = event.actor }):fde(0) --! did you mean "fade"
end)"""
        )

    def test_mistakes_in_substances(self):
        self.expect(
            main="""gore.substance("cake", {
  organs = {
    haert = false, --! did you mean "heart"
    lung = false,
    candle = { part = "head" },
  },
  xray = { shows = { "candle", "skull", "bones" } },
})
gore.substance("pie", { organs = { plum = { part = "chst" } } }) --! did you mean "chest"
gore.substance("tart", { xray = { shows = { "skul" } } }) --! did you mean "skull"
gore.substance("bun", { layers = { color = "#ffffff" } }) --! must be a list
gore.enemy("cyborg", { extends = "zombie", substance = { "stone", left_am = "bone" } }) --! left_am"""
        )

    def test_a_file_that_is_not_there(self):
        done = self.gore("check", "absent.lua")
        self.assertEqual((done.returncode, len(done.stderr.splitlines())), (1, 1), done.stderr)
        self.assertIn("absent.lua", done.stderr)

    def test_the_stock_scripts_have_no_mistakes(self):
        shutil.copytree(ROOT / "scripts", self.folder, dirs_exist_ok=True)
        paths = [path.relative_to(self.folder) for path in sorted(self.folder.rglob("*.lua"))]
        scenes = [str(path) for path in paths if path.parts[0] == "scenes"]
        modules = [
            ".".join(path.with_suffix("").parts) for path in paths if str(path) not in scenes
        ]
        self.write("main.lua", "".join(f'require("{name}")\n' for name in ["stock", *modules]))
        done = self.gore("check", "main.lua", *scenes)
        self.assertEqual((done.returncode, done.stderr), (0, ""))


if __name__ == "__main__":
    unittest.main()
