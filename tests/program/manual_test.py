"""Runs the manual: every Lua example, and the `gore` commands of the pages that are walk-throughs.
Also checks its links, and the paths that it names.

A block marked `lua` is a whole file. One marked `lua fragment` belongs in a scene, after the page's
earlier fragments, with a zombie as `victim`. One marked `lua NAME.lua` is added to that file.
One marked `lua host` is for a Lua host, and not for the sandbox.
"""
import re
import shlex
import subprocess
import unittest

from harness import ROOT, ProgramTest

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
WALK_THROUGHS = ["tutorial.md", "projects.md"]
STAND_INS = {
    ".glb": "content/models/soldier.glb",
    ".wav": "content/sounds/punch_1.wav",
    ".png": "content/textures/rime.png",
}

FRAGMENTS = """gore.scene(function()
  local victim = gore.spawn("zombie", { position = { 0, 0, -3 } })
  gore.attacker({ position = { 0, 0, -1.5 }, forward = { 0, 0, -1 } })
%s
  gore.wait(0.1)
end)"""

# For a file with no scene: sets off its enemies' handlers and kills, its weapons and its cam rules.
EXERCISE = """require("example")
local function each_enemy(act)
  local own = gore.enemies()
  for _, name in ipairs(own[1] and own or { "zombie" }) do
    local victim = gore.spawn(name)
    act(victim)
    gore.wait(1)
    for _, actor in ipairs(gore.actors()) do actor:remove() end
  end
end
gore.scene(function()
  gore.attacker({ position = { 0, 0, 1.2 }, forward = { 0, 0, -1 } })
  for name in ("%(kills)s"):gmatch("%%S+") do
    each_enemy(function(victim)
      assert(gore.glory_kill({ victim = victim, force = name }))
      while gore.glory.playing() do gore.wait() end
    end)
  end
  for name in ("%(weapons)s"):gmatch("%%S+") do
    each_enemy(function() gore.wield(name) gore.pull_trigger() end)
  end
  each_enemy(function(victim)
    victim:attack(9)
    local head = victim:part("head"):position()
    gore.shoot({ from = head + { 0, 0, 100 }, to = head, weapon = "sniper_rifle" })
  end)
end)"""


def blocks(page):
    """Each fenced block's language, the word after that, and its text."""
    return re.findall(r"^```(\w+) ?(\S*)\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)


class Manual(ProgramTest):
    def succeeds(self, *arguments):
        done = self.gore(*arguments)
        self.assertEqual(done.returncode, 0, f"gore {' '.join(arguments)}\n{done.stderr}")

    def provide_files(self, text):
        """Stands in for the reader's own models, sounds and pictures."""
        for name, extension in re.findall(r'[" ]([\w/]+(\.glb|\.wav|\.png))\b', text):
            if not list((ROOT / "content").glob(f"*/{name}")):
                self.write(name, (ROOT / STAND_INS[extension]).read_bytes())

    def run_example(self, source):
        self.provide_files(source)
        self.write("example.lua", source)
        self.succeeds("check", "example.lua")
        if "gore.scene" in source:
            return self.succeeds("run", "example.lua", "--seconds", "5")
        names = {
            key: " ".join(re.findall(rf'{call}\("(\w+)", {{', source))
            for key, call in (("kills", ":glory_kill"), ("weapons", "gore.weapon"))
        }
        self.succeeds("run", self.write("exercise.lua", EXERCISE % names))

    def test_every_lua_example_runs(self):
        count = 0
        for page in (page for page in PAGES if page.name not in WALK_THROUGHS):
            examples = [(mark, text) for language, mark, text in blocks(page) if language == "lua"]
            sources = [text for mark, text in examples if not mark]
            fragments = "".join(text for mark, text in examples if mark == "fragment")
            self.assertLessEqual(
                {mark for mark, _ in examples}, {"", "fragment", "host"}, page.name
            )
            for source in sources + ([FRAGMENTS % fragments] if fragments else []):
                with self.subTest(page=page.name, example=source):
                    self.run_example(source)
                    count += 1
        self.assertGreater(count, 20)

    def run_command(self, line):
        program, *arguments = shlex.split(line, comments=True)
        if program == "cd":
            self.folder /= arguments[0]
            return
        self.assertEqual(program, "gore")
        if arguments[0] == "play":
            arguments = ["run", *arguments[1:], "--seconds", "0.1"]
        self.succeeds(*arguments, *(["--size", "32x24"] if arguments[0] == "render" else []))

    def follow(self, name):
        page = ROOT / "docs/designers" / name
        self.provide_files(" guard.glb")
        for language, file, text in blocks(page):
            if language == "sh":
                for line in text.splitlines():
                    self.run_command(line)
            elif language == "lua":
                path = next(self.folder.rglob("main.lua")).with_name(file)
                path.write_text((path.read_text() if path.exists() else "") + text)

    def test_the_tutorial_can_be_followed(self):
        self.follow("tutorial.md")
        self.assertIn("3 passed", self.gore("test").stdout)

    def test_the_page_on_projects_can_be_followed(self):
        self.follow("projects.md")
        self.assertIn("3 passed, 0 failed", self.gore("test").stdout)

    def test_the_reference_is_what_the_annotations_say(self):
        command = ["luajit", "tools/write_reference.lua"]
        written = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
        self.assertEqual(written.returncode, 0, written.stderr)
        current = written.stdout == (ROOT / "docs/reference.md").read_text()
        self.assertTrue(current, "docs/reference.md is out of date: run `make reference`")


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(), flags=re.MULTILINE | re.DOTALL)


def links(page):
    """Each link to a file: its path, and the anchor after the #."""
    found = re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose(page))
    return [((page.parent / path).resolve() if path else page, anchor) for path, anchor in found]


def anchors(page):
    headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


class References(unittest.TestCase):
    def test_links_lead_to_a_file_and_a_heading(self):
        for page in PAGES:
            for target, anchor in links(page):
                with self.subTest(page=page.name, target=target, anchor=anchor):
                    self.assertTrue(target.exists())
                    self.assertTrue(not anchor or anchor in anchors(target))

    def test_the_index_lists_every_page(self):
        index = ROOT / "docs/README.md"
        listed = {target for target, _ in links(index)}
        self.assertEqual(set(PAGES) - listed, {ROOT / "README.md", index})

    def test_source_paths_in_the_manual_exist(self):
        pattern = r"(?<![\w/.])(?:runtime|bindings|scripts|content|tests|tools)/[\w/.*-]*[\w/*]"
        named = [(page, path) for page in PAGES for path in re.findall(pattern, page.read_text())]
        self.assertGreater(len(named), 100)
        missing = [f"{page.name}: {path}" for page, path in named if not any(ROOT.glob(path))]
        self.assertEqual(missing, [])

    def test_pages_that_the_source_names_exist(self):
        sources = [ROOT / "Makefile", ROOT / "premake5.lua"]
        for folder in ("runtime", "bindings", "scripts", "tools"):
            sources += [path for path in (ROOT / folder).rglob("*") if path.is_file()]
        for source in sources:
            for page in re.findall(rb"\bdocs/[\w/-]+\.md", source.read_bytes()):
                self.assertTrue((ROOT / page.decode()).exists(), f"{source} names {page}")

    def test_moved_pages_lead_to_pages_and_replace_none(self):
        lines = (ROOT / "tools/package-files/moved-pages").read_text().splitlines()
        for old, *new in (line.split() for line in lines if not line.startswith("#")):
            self.assertNotIn(ROOT / "docs" / old, PAGES)
            for page in new:
                self.assertIn(ROOT / "docs" / page, PAGES)


if __name__ == "__main__":
    unittest.main()
