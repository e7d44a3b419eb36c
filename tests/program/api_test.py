"""What the public headers promise of every call."""
import re
import unittest

from harness import ROOT
from hosts import BUILD, HEADERS, HostTest
from public_api import DEFAULTS, FUNCTIONS, PATHS, STRUCTS

# Sound arguments, by type or else by name. The names are those of tests/hosts/misuse.h.
BY_TYPE = {
    "GoreWorld *": "world",
    "const GoreWorld *": "world",
    "GoreActorId": "actor",
    "GoreBodyId": "body",
    "GoreConstraintId": "constraint",
    "GoreEmitterId": "emitter",
    "GoreEffectId": "effect",
    "GoreVoiceId": "voice",
    "GoreAnchor": "(GoreAnchor){.body = body}",
    "GoreVec3": "(GoreVec3){0, 1, 0}",
    "GoreQuat": "(GoreQuat){0, 0, 0, 1}",
    "float": "1",
    "double": "0",
    "const char *": '"head"',
    "const GoreEvent *": '&(GoreEvent){.name = "custom", .fields = "{}"}',
    "const GoreValue *": '&(GoreValue){.name = "field"}',
    "const GoreDrawItem *": "gore_world_draw_list(world)->items[0]",
    "const GoreMat4 *": "matrices",
}
BY_NAME = {"enemy": '"zombie"', "style": '"style"', "count": "bone_count", "field_count": "1"}
BY_NAME["light_count"] = "1"
BY_NAME["sound"] = '"shot"'
NOT_NUMBERS = {
    "float": "NAN",
    "double": "NAN",
    "GoreVec3": "(GoreVec3){NAN, NAN, NAN}",
    "GoreQuat": "(GoreQuat){0, NAN, 0, 1}",
    "GoreRange": "(GoreRange){1, NAN}",
    "GoreCurve": "(GoreCurve){{1, NAN}, 2}",
    "GoreBlade": "(GoreBlade){{0, 0, 0}, {NAN, 0, 0}}",
}
STALE = {
    f"Gore{kind}Id": f"stale_{kind.lower()}"
    for kind in "Actor Body Constraint Emitter Effect Voice".split()
}
STALE["GoreAnchor"] = "(GoreAnchor){.body = stale_body}"
# Null means something for these, as it does for most definitions and for results that are optional.
MAY_BE_NULL = {"gore_actor_flesh part", "gore_world_wield weapon", "gore_world_batches camera"}
# To ignore an actor that is gone is no mistake.
MAY_BE_STALE = {"GoreCastDef ignore", "GoreOverlapDef ignore", "GoreShotDef ignore"}
ALWAYS_ANSWER = {"gore_world_error", "gore_event_json", "gore_world_sound_speed"}
# What these calls check before they reach a fault.
GROUNDWORK = {
    "gore_beam_create": "def.has_position = def.has_target = true;",
    "gore_decal_create": 'def.texture = "scorch.png";',
    "gore_world_slash": "def.from.tip.y = def.to.tip.y = 1;",
    "gore_actor_blend_chain": "give_chain();",
    "gore_actor_follow": "give_chain();",
    "gore_actor_orbit": "give_chain();",
}


def pointee(member):
    return member.type.removeprefix("const ").removesuffix("*").strip()


def sound_argument(parameter):
    if pointee(parameter) in DEFAULTS:
        return "&def"
    if parameter.type in BY_TYPE or parameter.name in BY_NAME:
        return BY_NAME.get(parameter.name) or BY_TYPE[parameter.type]
    return "(void *)room" if "*" in parameter.type else "0"


def field_faults(definition):
    """Yields a statement that spoils one field, and what the call must then say."""
    names = {member.name for member in STRUCTS[definition]}
    for member in STRUCTS[definition]:
        flag = f"def.has_{member.name} = true;" if f"has_{member.name}" in names else ""
        place = f"def.{member.name}" + ("[0]" if member.length else "")
        if member.type in NOT_NUMBERS:
            yield f"{flag} {place} = {NOT_NUMBERS[member.type]};", "NOT_A_NUMBER"
        elif member.type in STALE and f"{definition} {member.name}" not in MAY_BE_STALE:
            yield f"{place} = {STALE[member.type]};", "STALE"
    yield "def.size = 0;", "REFUSED"


def faults(function):
    """Yields a statement, the arguments that differ from sound ones, and what must come of it."""
    for parameter in function.parameters:
        if parameter.type in NOT_NUMBERS:
            yield "", {parameter.name: NOT_NUMBERS[parameter.type]}, "NOT_A_NUMBER"
        elif parameter.type in STALE:
            yield "", {parameter.name: STALE[parameter.type]}, "STALE"
        elif "*" in parameter.type:
            is_input = parameter.type.startswith("const") and pointee(parameter) not in DEFAULTS
            is_input &= not parameter.type.endswith("**")  # It receives a string.
            needed = parameter.name == "world" or is_input
            needed &= f"{function.name} {parameter.name}" not in MAY_BE_NULL
            yield "", {parameter.name: "NULL"}, "REFUSED" if needed else "SURVIVED"
        if pointee(parameter) in DEFAULTS:
            yield from ((spoil, {}, outcome) for spoil, outcome in field_faults(pointee(parameter)))


def misuse(function):
    """C statements that call it wrongly in every way."""
    kinds = [pointee(parameter) for parameter in function.parameters]
    prepare = "".join(f"{kind} def = {DEFAULTS[kind]}();" for kind in kinds if kind in DEFAULTS)
    prepare += GROUNDWORK.get(function.name, "")
    for spoil, changed, outcome in faults(function):
        arguments = [changed.get(p.name) or sound_argument(p) for p in function.parameters]
        call = f"{function.name}({', '.join(arguments)})"
        if function.result in STALE:
            call += ".generation"
        if function.result != "GoreResult":
            # Those that cannot give a code give nothing: null, false or zero.
            silent = function.result in ("void", "GoreCamera") or function.name in ALWAYS_ANSWER
            call = f"({call}, GORE_OK)" if silent else f"{call} ? GORE_OK : GORE_NOT_FOUND"
            outcome = "SURVIVED" if silent else "REFUSED"
        label = f"{function.name} {spoil or changed}"
        yield f'{{ refresh(); {prepare} {spoil} judge({call}, {outcome}, "{label}"); }}'


class Misuse(HostTest):
    def test_a_stale_id_a_null_pointer_or_a_nan_is_an_error_in_every_call(self):
        # Making and destroying worlds has tests of its own, and the renderer needs a context.
        functions = [f for f in FUNCTIONS if f.header != "gl.h" and f.name != "gore_world_create"]
        cases = [case for function in functions for case in misuse(function)]
        self.assertGreater(len(cases), 400)
        source = '#include "misuse.h"\nstatic void misuse(void) {\n' + "\n".join(cases) + "\n}\n"
        program = self.compile(self.write("misuse.c", source), f"-I{ROOT}/tests/hosts")
        self.assertEqual(self.command(program), "")


class Headers(HostTest):
    def test_each_compiles_alone_as_c99_and_as_cpp(self):
        strict = ["-fsyntax-only", "-Wall", "-Wextra", "-pedantic", "-Werror", f"-I{HEADERS}"]
        sources = [self.write(f"{path.stem}.c", f"#include <gore/{path.name}>\n") for path in PATHS]
        self.command("cc", "-std=c99", *strict, *sources)
        self.command("c++", "-std=c++11", "-x", "c++", *strict, *sources)

    def test_gore_h_includes_all_but_the_renderers(self):
        text = self.command("cc", "-E", f"-I{HEADERS}", HEADERS / "gore/gore.h")
        for function in FUNCTIONS:
            self.assertEqual(f"{function.name}(" in text, function.header != "gl.h", function.name)

    def test_the_libraries_export_just_what_the_headers_declare(self):
        declared = {function.name for function in FUNCTIONS}
        declared |= {f"{name}_fill" for name in DEFAULTS.values()}
        self.assertEqual([name for name in declared if not name.startswith("gore_")], [])
        for flag, suffix in (("--dynamic", "so"), ("--extern-only", "a")):
            libraries = [BUILD / f"lib{name}.{suffix}" for name in ("gore", "gore-gl")]
            listed = self.command("nm", "--defined-only", flag, *libraries)
            self.assertEqual(set(re.findall(r"^\w+ \w (\S+)$", listed, re.M)), declared)
        listed = self.command("nm", "--defined-only", "--dynamic", BUILD / "lua/gore.so")
        self.assertEqual(listed.split()[2:], ["luaopen_gore"])


if __name__ == "__main__":
    unittest.main()
