std = "luajit"
max_line_length = 120
exclude_files = { "build/" }

files["scripts/"] = { read_globals = { "gore" }, globals = { "gore.state" } }
files["runtime/app/commands/project/"] = { read_globals = { "gore" } }
files["docs/"] = { read_globals = { "gore" } }
files["tests/"] = { read_globals = { "gore" } }
files["tests/soak/"] = { globals = { "gore.state" } }
files["bindings/"] = { self = false }
files["bindings/vm/native.lua"] = { unused_args = false }
files["bindings/vm/sandbox.lua"] = { globals = { "string" } }
-- Annotations declare the API with empty functions.
files["bindings/annotations/"] = { globals = { "gore" }, unused = false, unused_args = false }
files["bindings/examples/"] = { globals = { "love" }, read_globals = { "gore" } }
files["premake5.lua"] = {
  globals = { "workspace", "use_gore" },
  read_globals = {
    "buildoptions", "configuration", "configurations", "defines", "files", "filter", "flags", "includedirs",
    "kind", "language", "linkoptions", "links", "location", "newoption", "objdir", "os", "path", "project",
    "postbuildcommands", "solution", "symbols", "targetdir", "targetname", "targetextension", "targetprefix", "_OPTIONS",
    "dependson", "libdirs",
  },
}
