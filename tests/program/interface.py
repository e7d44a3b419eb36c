"""Describes all that an installed Gore promises its users, and finds what a later one breaks.

A description has a section for each kind of promise. In each, a name maps to what must not change
about it, or to true if it only has to exist. tools/record-release stores one for each release.
"""
import json
import re
import subprocess
import tempfile
from pathlib import Path

from public_api import read_headers

# Hosts step through arrays of these, or give Gore one to fill.
HELD_BY_HOSTS = """GoreVertex GoreMeshRange GoreWound GoreStain GoreBlob GoreSplash GoreCloud GoreMat4
    GoreBloodVertex GoreBatchVertex GoreValue GorePieces""".split()

# Prints the JSON of an event of each type that has every field filled, without a hit and with one.
EVENT_PRINTER = r"""#include <gore/gore.h>
#include <stdio.h>
#define NAME(type, name) name,
int main(void) {
    const char *names[] = {GORE_EVENT_TYPES(NAME)}, *s = "s";
    GoreWorldDef def = gore_world_def();
    GoreWorld *world = NULL;
    if (gore_world_create(&def, &world) != GORE_OK) return 1;
    GoreVec3 v = {1, 1, 1};
    GoreHit hit = {s, s, s, s, s, s, &s, 1, s, s, v, v, v, v, v, true};
    for (unsigned type = 0; type < sizeof names / sizeof *names; type++) {
        GoreEvent event = {(GoreEventType)type, names[type], 1, {1, 1}, {1, 1}, 1, 1, s, NULL, s, s,
                           s, s, 1, v, v, v, 1, 1, s, s, "{}", s, s, 1};
        if (type == GORE_EVENT_HIT || type == GORE_EVENT_DEATH) event.hit = &hit;
        puts(gore_event_json(world, &event));
    }
    gore_world_destroy(world);
}
"""

# Prints a name and its type on each line: the globals, two levels down, and each module's exports.
LUA_PRINTER = """
local function list(section, prefix, value, depth)
  print(section, prefix, type(value))
  if type(value) ~= "table" or depth == 0 or getmetatable(value) then return end
  for key, entry in pairs(value) do
    if type(key) == "string" then list(section, prefix .. "." .. key, entry, depth - 1) end
  end
end
for key, value in pairs(gore) do list("lua", "gore." .. key, value, 1) end
local declare_scene = gore.scene
gore.scene = function() end -- A script can have only one.
for name in ("%s"):gmatch("%%S+") do list("modules", name, require(name), 1) end
declare_scene(function()
  for _, names in ipairs({ gore.enemies() }) do
    for _, name in ipairs(names) do print("modules", "enemy:" .. name, "enemy") end
  end
end)
"""


def run(*command):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, f"{command}\n{done.stdout[-2000:]}{done.stderr[-4000:]}"
    return done.stdout


def run_host(prefix, scratch, source):
    (scratch / "host.c").write_text(source)
    flags = f"-I{prefix}/include", f"-L{prefix}/lib", f"-Wl,-rpath,{prefix}/lib", "-lgore"
    run("cc", scratch / "host.c", "-o", scratch / "host", *flags)
    return run(scratch / "host").splitlines()


def describe_c(prefix, scratch):
    """A constant's value, a struct's size, a field's offset, size and type, and a prototype."""
    api = read_headers(prefix / "include")
    lines = [f'printf("{name} %d\\n", (int){name});' for name in api.constants]
    for name, members in api.structs.items():
        lines.append(f'printf("{name} %zu\\n", sizeof({name}));')
        lines += [
            f'printf("{name}.{field} [%zu,%zu,\\"{kind}\\"]\\n", offsetof({name}, {field}),'
            f" sizeof((({name} *)0)->{field}));"
            for kind, field, _ in members
        ]
    source = "#include <gore/gore.h>\n#include <gore/gl.h>\n#include <stdio.h>\n"
    printed = run_host(prefix, scratch, source + "int main(void) {\n" + "\n".join(lines) + "\n}\n")
    facts = {key: json.loads(value) for key, value in (line.split(" ", 1) for line in printed)}
    for result, name, parameters, _ in api.functions:
        facts[name] = f"{result} ({', '.join(parameter.type for parameter in parameters)})"

    by_value = [member.type for members in api.structs.values() for member in members]
    by_value += [parameter.type for function in api.functions for parameter in function.parameters]
    by_value += [function.result for function in api.functions]
    for name in api.structs:
        fixed = name in by_value or name in HELD_BY_HOSTS
        facts[name] = {"size": facts[name], "can_grow": not fixed, "sized": name in api.defaults}
    return facts


def describe_symbols(prefix):
    facts = {}
    for library in "libgore.so", "libgore-gl.so", "libgore.a", "libgore-gl.a", "lua/5.1/gore.so":
        table = "--dynamic" if library.endswith(".so") else "--extern-only"
        listing = run("nm", table, "--defined-only", prefix / "lib" / library)
        facts |= {f"{library} {name}": True for name in re.findall(r" T (\w+)$", listing, re.M)}
    return facts


def describe_annotations(prefix):
    """Every class, field, function, option and word. Another test holds these against the VM."""
    classes, parents, words, calls = {}, {}, {}, {}
    for path in sorted((prefix / "share/gore/annotations").rglob("*.lua")):
        owners, current, alias, parameters = {}, None, None, ""
        for line in path.read_text().splitlines():
            if found := re.match(r"---@class (?:\(\w+\) )?([\w.]+)(?:: ([\w.]+))?", line):
                current = found[1]
                classes.setdefault(current, set())
                parents[current] = found[2] or parents.get(current)
            elif found := re.match(r"---@field (\w+)", line):
                classes[current].add(found[1])
            elif found := re.match(r"local (\w+) = \{\}", line):
                owners[found[1]] = current
            elif found := re.match(r"---@alias ([\w.]+)|---\|", line):
                alias = found[1] or alias
                words.setdefault(alias, set()).update(re.findall(r'"\w+"', line))
            elif line.startswith("---@param"):
                parameters += line
            elif found := re.match(r"function ([\w.]+)[.:](\w+)", line):
                owner = owners.get(found[1], found[1])
                classes.setdefault(owner, set()).add(found[2])
                calls[f"{owner}.{found[2]}"], parameters = parameters, ""

    def members(name):
        return classes.get(name, set()) | members(parents.get(name)) if name else set()

    names = {f"{owner}.{member}" for owner in classes for member in members(owner)}
    names |= {f"{alias} {word}" for alias in words for word in words[alias]}
    for call, text in calls.items():
        # An option may move between a table that is written out and a class.
        options = set(re.findall(r"[{,] (\w+)\??:", text))
        options.update(*(members(name) for name in re.findall(r"@param \S+ (gore\.\w+)", text)))
        names |= {f"{call}{{{option}}}" for option in options}
    return dict.fromkeys(names | set(classes) | set(words), True)


def describe_running_lua(prefix, scratch):
    scripts = prefix / "share/gore/scripts"
    modules = [
        ".".join(p.relative_to(scripts).with_suffix("").parts) for p in scripts.rglob("*.lua")
    ]
    (scratch / "names.lua").write_text(LUA_PRINTER % " ".join(sorted(modules)))
    sections = {"lua": {}, "modules": {}}
    for line in run(prefix / "bin/gore", "run", scratch / "names.lua").splitlines():
        if (event := json.loads(line))["event"] == "log":
            section, name, kind = event["message"].split()
            # A module that returned nothing may come to return something.
            sections[section][name] = True if kind == "boolean" else kind
    return sections


def describe_events(prefix, scratch):
    events = map(json.loads, run_host(prefix, scratch, EVENT_PRINTER))
    return {f"{event['event']}.{key}": True for event in events for key in event}


def describe_commands(prefix):
    """Each command, and whether each of its flags takes a value."""
    app, facts = prefix / "bin/gore", {}
    for command in re.findall(r"^  (\w+) ", run(app, "--help"), re.M):
        facts[command] = True
        for flag, value in re.findall(r"^  (--\S+) (\S?)", run(app, command, "--help"), re.M):
            facts[f"{command} {flag}"] = "takes a value" if value else "takes none"
    return facts


def describe_paths(prefix):
    version = run(prefix / "bin/gore", "--version").split()[1]
    paths = [str(path.relative_to(prefix)) for path in prefix.rglob("*") if not path.is_dir()]
    return {path.replace(version, "VERSION"): True for path in paths}


def describe(prefix):
    with tempfile.TemporaryDirectory() as folder:
        prefix, scratch = Path(prefix).resolve(), Path(folder)
        return {
            "c": describe_c(prefix, scratch),
            "symbols": describe_symbols(prefix),
            "annotations": describe_annotations(prefix),
            **describe_running_lua(prefix, scratch),
            "events": describe_events(prefix, scratch),
            "commands": describe_commands(prefix),
            "paths": describe_paths(prefix),
        }


def struct_breaks(name, old, new):
    size, new_size = old[name]["size"], new[name]["size"]
    if new_size != size and not (old[name]["can_grow"] and new_size > size):
        yield f"{name} had {size} bytes, and has {new_size}"
    # An old host's copy of a definition may have anything in its padding.
    for key in sorted(new.keys() - old.keys()):
        if old[name]["sized"] and key.startswith(f"{name}.") and new[key][0] < size:
            yield f"{key} must start at or after byte {size}"


def breaks(released, current):
    """What in the description `current` would break something written against `released`."""
    found = []
    for section, old in released.items():
        new = current[section]
        for name, promise in old.items():
            if name not in new:
                problems = [f"{name} has gone"]
            elif isinstance(promise, dict):
                problems = struct_breaks(name, old, new)
            else:
                changed = promise is not True and promise != new[name]
                problems = [f"{name} was {promise}, and is {new[name]}"] * changed
            found += [f"{section}: {problem}" for problem in problems]
    return found


def write(description, path):
    """As JSON with one name on each line."""
    sections = [
        f'"{section}": {{\n'
        + ",\n".join(f"{json.dumps(name)}: {json.dumps(facts[name])}" for name in sorted(facts))
        + "\n}"
        for section, facts in description.items()
    ]
    path.write_text("{\n" + ",\n".join(sections) + "\n}\n")
