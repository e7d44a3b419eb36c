"""Calls every annotated Lua function with arguments that are nearly right, or quite wrong.

Arguments are made from the annotations' types, so that most calls get past their first check.
GORE_ABUSE_SEEDS=200 tries more.
"""
import json
import os
import re
import unittest

from harness import ROOT, ProgramTest, named

SEEDS = int(os.environ.get("GORE_ABUSE_SEEDS", 2))
DECLARATIONS_FOR_A_SEED = 12


def split_type(text):
    """The type that a field's or parameter's text begins with, as a list of alternatives."""
    depth, choices = 0, [""]
    for character in text:
        depth += (character in "(<{") - (character in ")>}")
        if depth == 0 and character == " ":
            break
        if depth == 0 and character == "|":
            choices.append("")
        else:
            choices[-1] += character
    return choices


def read_annotations():
    classes, aliases, functions, parameters, current = {}, {}, {}, [], None
    for file in sorted((ROOT / "bindings/annotations").glob("*.lua")):
        for line in file.read_text().splitlines():
            if match := re.match(r"---@class (?:\(partial\) )?([\w.]+)(?:: ([\w.]+))?", line):
                current = classes.setdefault(match[1], {"fields": {}})
                current.update({"parent": match[2]} if match[2] else {})
            elif match := re.match(r"---@field (\w+)(\??) (.*)", line):
                current["fields"][match[1]] = [bool(match[2]), split_type(match[3])]
            elif match := re.match(r"---@alias ([\w.]+) (.*)", line):
                aliases[match[1]] = split_type(match[2])
            elif match := re.match(r"---@param [\w.]+(\??) (.*)", line):
                parameters.append([bool(match[1]), split_type(match[2])])
            elif match := re.match(r"function ([\w.:]+)\(", line):
                functions[match[1]], parameters = parameters, []
    return {"classes": classes, "aliases": aliases, "functions": functions}


def as_lua(value):
    if isinstance(value, dict):
        return "{" + ",".join(f"[{as_lua(k)}]={as_lua(v)}" for k, v in value.items()) + "}\n"
    if isinstance(value, list):
        return "{" + ",".join(map(as_lua, value)) + "}"
    return json.dumps(value)


class EveryCall(ProgramTest):
    def setUp(self):
        super().setUp()
        self.api = read_annotations()
        self.write("api.lua", "return " + as_lua(self.api))
        self.write("abuse.lua", (ROOT / "tests/soak/abuse.lua").read_bytes())

    def run_abuse(self, call):
        done = self.gore("run", self.write("scene.lua", f'require("abuse").{call}'))
        self.assertIn(done.returncode, (0, 1), f"{call}: {done.stderr[-3000:]}")
        self.assertNotRegex(done.stderr, "Sanitizer|runtime error|not finite after", call)
        return [json.loads(line) for line in done.stdout.splitlines()], done

    def test_calls_during_play_are_refused_or_harmless(self):
        for seed in range(SEEDS):
            events, done = self.run_abuse(f"play({seed})")
            report = named(events, "survived")
            self.assertTrue(report, f"seed {seed}: {done.stderr[-3000:]}")
            called = set(report[0]["called"])
            self.assertEqual(set(self.api["functions"]) - called, set())
            self.assertGreater(report[0]["accepted"], 500)
            self.assertGreater(report[0]["refused"], 500)

    def test_declarations_are_refused_with_a_line_or_can_be_played(self):
        played = 0
        for seed in range(SEEDS * DECLARATIONS_FOR_A_SEED):
            events, done = self.run_abuse(f"declare({seed})")
            played += bool(named(events, "survived"))
            if done.returncode != 0:
                self.assertRegex(done.stderr, r"\.lua:\d+: ", f"seed {seed}")
        self.assertGreater(played, 0)


if __name__ == "__main__":
    unittest.main()
