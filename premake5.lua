-- The only build description. It runs under premake 5 and under premake 4.3, which Debian ships.
-- Another workspace can `dofile` it, and then gets the libraries alone: see docs/hosts/installing.md.

local premake4 = filter == nil
workspace = workspace or solution

local asked, outer_workspace = pcall(workspace)
local is_guest = asked and outer_workspace ~= nil
local root = os.getcwd()

if not is_guest then
  newoption({ trigger = "fuzzers", description = "Add the fuzzers, which need clang and the fuzz configuration" })
  newoption({ trigger = "target", value = "PLATFORM", description = "native, or cross-build for windows or arm64" })
end
local platform = not is_guest and _OPTIONS.target or "native"
local windows = platform == "windows"
local has_converter = platform == "native" or os.getenv("CONVERTER") ~= "no"

--- Where all that is built goes, and the way back from the folder in which make runs.
local out = platform == "native" and "build" or "build/" .. platform
local up = out:gsub("[^/]+", "..") .. "/../"

--- Where tools/dependencies puts the private copies of other libraries. The linker looks here first.
local private_folder = out .. "/dependencies"

--- Raised when a compiled host would no longer work; the shared libraries' sonames end in it.
local abi_version = 0

--- Applies the settings that follow to one configuration, or to all again with no name.
---@param name? string
local function only_in(name)
  if premake4 then
    configuration(name or {})
  else
    filter(name and "configurations:" .. name or {})
  end
end

--- Lists the files that match, in a fixed order.
---@param ... string
---@return string[]
local function find(...)
  local found = {}
  for _, pattern in ipairs({ ... }) do
    for _, file in ipairs(os.matchfiles(pattern)) do found[#found + 1] = file end
  end
  table.sort(found)
  return found
end

--- The files whose paths do not match a Lua pattern.
---@param pattern string
---@param list string[]
---@return string[]
local function without(pattern, list)
  local kept = {}
  for _, file in ipairs(list) do
    if not file:find(pattern) then kept[#kept + 1] = file end
  end
  return kept
end

---@param file string
---@return string?
local function read(file)
  local handle = io.open(file, "rb")
  if not handle then return nil end
  local text = handle:read("*a")
  handle:close()
  return text
end

--- Writes a generated file, unless it holds this text already.
---@param file string
---@param text string
---@return boolean changed
local function generate(file, text)
  if read(file) == text then return false end
  os.mkdir(path.getdirectory(file))
  local handle = assert(io.open(file, "wb"))
  handle:write(text)
  handle:close()
  return true
end

--- Adds sources to the current project. premake 4 keeps a project's objects in one folder, so two
--- sources with one name would overwrite each other.
---@param list string[]
local function sources(list)
  local seen = {}
  for _, file in ipairs(list) do
    local name = path.getbasename(file)
    if seen[name] then error(file .. " needs a name that differs from " .. seen[name], 0) end
    seen[name] = file
  end
  files(list)
  -- Make cannot recover from a source that has moved or gone: its dependency file names the old
  -- path, and the archive keeps its object.
  local name = project().name
  local listing = out .. "/generated/" .. name .. ".sources"
  local before = read(listing) or ""
  if not generate(listing, table.concat(list, "\n")) then return end
  for _, archive in ipairs(find(out .. "/*/**lib" .. name .. ".a")) do os.remove(archive) end
  for file in before:gmatch("[^\n]+") do
    local stem = path.getbasename(file)
    for _, folder in ipairs(seen[stem] == file and {} or os.matchdirs(out .. "/objects/*")) do
      os.remove(("%s/%s/%s.d"):format(folder, name, stem))
      os.remove(("%s/%s/%s.o"):format(folder, name, stem))
    end
  end
end

--- Compiles text files in: generates `const char *NAME(const char *path)`, which returns the text
--- of the file at `path` within `folder`, or null; and for an empty path, a line for each file.
---@param name string
---@param folder string
---@param pattern string
---@param left_out? string[] folders within `folder`
local function embed(name, folder, pattern, left_out)
  local signature = "const char *" .. name .. "(const char *path)"
  local lines = { "#include <string.h>", signature .. ";", signature .. " {" }
  local names = ""
  local found = find(folder .. "/" .. pattern)
  for _, inner in ipairs(left_out or {}) do found = without("^" .. folder .. "/" .. inner .. "/", found) end
  for _, file in ipairs(found) do
    names = names .. file:sub(#folder + 2) .. "\\n"
    local text = (read(file) or ""):gsub('[^%w _.,=()-]', function(character)
      return ("\\%03o"):format(character:byte())
    end)
    lines[#lines + 1] = ('if (!strcmp(path, "%s")) return "%s";'):format(file:sub(#folder + 2), text)
  end
  lines[#lines + 1] = ('if (!path[0]) return "%s";'):format(names)
  local file = out .. "/generated/" .. name .. ".c"
  generate(file, table.concat(lines, "\n") .. "\nreturn NULL;\n}\n")
  files({ file })
end

local configuration_options = {
  release = { "-O2", "-g1" },
  debug = { "-Og", "-g" },
  sanitize = { "-Og", "-g1", "-fno-omit-frame-pointer", "-fno-sanitize-recover=all" },
  thread = { "-O1", "-g1" },
  fuzz = { "-O1", "-g1", "-fno-omit-frame-pointer", "-fno-sanitize-recover=all" },
}
local sanitizers = {
  sanitize = "-fsanitize=address,undefined,float-cast-overflow",
  thread = "-fsanitize=thread",
  fuzz = "-fsanitize=fuzzer-no-link,address,undefined,float-cast-overflow",
}

--- As a guest, the libraries are optimised in each of the other workspace's configurations.
local guest_folder = "build/guest-" .. (premake4 and "$(config)" or "%{cfg.shortname}")

---@param name string
---@param product string premake's kind
---@param folder? string where the product goes, within the configuration's folder
local function begin_project(name, product, folder)
  project(name)
  kind(product)
  location(is_guest and "build/guest-make" or out .. "/make")
  if premake4 then flags({ "Symbols" }) else symbols("On") end -- or else the programs are stripped
  includedirs({ "runtime", "runtime/include", "." })
  defines({ "_POSIX_C_SOURCE=200809L", "CGLM_ALL_UNALIGNED" })
  buildoptions({
    "-Wall", "-Wextra", "-Wshadow", "-fPIC", "-fvisibility=hidden",
    "-ffp-contract=off", -- a fused multiply-add would make results differ between processors
    "-fno-math-errno", "-fsigned-char",
    "-isystem " .. up .. private_folder .. "/include", "-isystem " .. up .. private_folder .. "/include/SDL2",
    (read(private_folder .. "/options") or ""):match("[^\n]*"),
  })
  if windows then
    defines({ "SDL_MAIN_HANDLED" })
    buildoptions({
      "-Wno-format", -- it checks against Microsoft's printf, and Gore uses MinGW's
      "-Wa,-muse-unaligned-vector-move", -- GCC does not align the stack for AVX there
    })
    linkoptions({ "-static-libgcc", "-Wl,--stack,8388608" })
    if product ~= "StaticLib" then
      targetprefix("")
      targetextension(product == "SharedLib" and ".dll" or ".exe")
    end
  end
  if is_guest then
    local headers = "$(patsubst -I%,-isystem %,$(shell pkg-config --cflags-only-I bullet luajit stb))"
    buildoptions({ "$(WARNING_OPTIONS)", "$(or $(DEPENDENCY_OPTIONS)," .. headers .. ")" })
    buildoptions(configuration_options.release)
    targetdir(guest_folder)
    objdir("build/objects/guest/" .. name)
    return
  end
  buildoptions({ "$(WARNING_OPTIONS)", "$(DEPENDENCY_OPTIONS)" }) -- set by the Makefile
  for configuration_name, options in pairs(configuration_options) do
    only_in(configuration_name)
    buildoptions(options)
    targetdir(out .. "/" .. configuration_name .. (folder or ""))
    objdir(out .. "/objects/" .. configuration_name .. "/" .. name)
    buildoptions({ sanitizers[configuration_name] })
    linkoptions({ sanitizers[configuration_name] })
  end
  only_in(not windows and "release" or nil) -- so that the products need no C++ library where they run
  libdirs({ private_folder .. "/static-runtime" })
  only_in()
end

---@param name string
---@param product string
---@param folder? string
local function c_project(name, product, folder)
  begin_project(name, product, folder)
  language("C")
  buildoptions({ "-std=c11", "-Wmissing-prototypes", "-Wstrict-prototypes", "-Wvla" })
end

---@param name string
---@param folder? string
local function cpp_library(name, folder)
  begin_project(name, "StaticLib", folder)
  language("C++")
  buildoptions({ "-std=c++17", platform == "arm64" and "-Wno-psabi" or nil }) -- notes on GCC before 10
end

local function prepare_private_libraries()
  local status = os.execute(("tools/dependencies %s %s"):format(private_folder, platform))
  if status ~= 0 and status ~= true then error("tools/dependencies failed", 0) end
  -- Make does not see these archives change, but everything that links them links this one too.
  if generate(out .. "/generated/dependencies", read(private_folder .. "/versions") or "system") then
    for _, archive in ipairs(find(out .. "/*/**libgore-base.a")) do os.remove(archive) end
  end
end

prepare_private_libraries()

local absent = { muslmath = not os.isfile(private_folder .. "/libmuslmath.a"), dl = windows }

--- Links other projects' libraries: the private copy of each, or else the system's.
---@param names string[]
local function link_dependencies(names)
  libdirs({ private_folder })
  for _, name in ipairs(names) do links({ not absent[name] and name or nil }) end
end

local runtime_archives = { "gore-runtime", "gore-physics", "gore-draco", "gore-base" }
local runtime_dependencies = {
  "BulletDynamics", "BulletCollision", "LinearMath", "meshoptimizer", "jansson", "stb",
  "draco", "webp", "z", "luajit-5.1", "muslmath", "stdc++", "m", "pthread", "dl",
}
local render_dependencies = { "epoxy", "meshoptimizer", "stdc++", "m" }
local window_dependencies = windows
    and { "SDL2", "epoxy", "gdi32", "imm32", "ole32", "oleaut32", "setupapi", "uuid", "version", "winmm" }
  or { "SDL2", "epoxy" }

--- Builds gore-convert before the current project, which starts it at run time.
local function needs_converter()
  if not has_converter then return end
  if premake4 then links({ "converter" }) else dependson({ "converter" }) end
end

--- Links the runtime with all its inner names in reach, as the app and the tests need it.
local function link_runtime()
  needs_converter()
  links(runtime_archives)
  link_dependencies(runtime_dependencies)
end

--- Makes the current DLL export only these, each written as in a module-definition file.
---@param names string[]
local function export_names(names)
  local file = out .. "/generated/" .. project().name .. ".def"
  generate(file, "EXPORTS\n" .. table.concat(names, "\n") .. "\n")
  linkoptions({ up .. file })
end

--- Makes the current shared library export only the symbols that match.
---@param pattern string
local function export_only(pattern)
  if windows then return export_names({ pattern }) end
  local script = out .. "/generated/" .. project().name .. ".map"
  generate(script, "{ global: " .. pattern .. "; local: *; };\n")
  linkoptions({ "-Wl,--version-script=" .. up .. script })
end

--- The entry point of a public function: it runs the function in Gore's floating-point state and
--- locale (runtime/base/host_state.h). tools/seal-library exports it in the function's place.
---@param result string
---@param name string
---@param parameters string
---@return string
local function entry_point(result, name, parameters)
  local arguments = {}
  for parameter in (parameters == "void" and "" or parameters):gmatch("[^,]+") do
    arguments[#arguments + 1] = parameter:gsub("%b[]", ""):match("([%w_]+)%s*$")
  end
  local signature = ("%sentry_%s(%s)"):format(result, name, parameters)
  local call = ("%s(%s);"):format(name, table.concat(arguments, ", "))
  local returns = not result:find("^void%s*$")
  return table.concat({
    "GORE_API " .. signature .. ";",
    signature .. " {",
    "    HostState host_;",
    "    host_state_save(&host_);",
    "    " .. (returns and result .. "result_ = " or "") .. call,
    "    host_state_restore(&host_);",
    returns and "    return result_;\n}" or "}",
  }, "\n")
end

--- Adds a library with an entry point for every function that the headers declare, so that a new
--- public call cannot be without one.
---@param name string
---@param headers string[]
---@return string[] exports for a DLL
local function entry_points(name, headers)
  local lines, exports = { '#include "base/host_state.h"' }, {}
  for _, header in ipairs(headers) do
    lines[#lines + 1] = ("#include <gore/%s>"):format(path.getname(header))
    local text = assert(read(header)):gsub("//[^\n]*", "")
    text = text:gsub("\nGORE_DEFAULTS%([%w_]+, ([%w_]+)%)", "\nGORE_API void %1_fill(void *def, uint32_t size)")
    for result, call, parameters in text:gmatch("\nGORE_API%s+([^(]-)([%w_]+)%((.-)%);") do
      lines[#lines + 1] = entry_point(result, call, parameters)
      exports[#exports + 1] = ("%s = entry_%s"):format(call, call)
    end
  end
  local file = out .. "/generated/" .. name .. ".c"
  generate(file, table.concat(lines, "\n") .. "\n")
  c_project(name, "StaticLib")
  files({ file })
  return exports
end

--- A library for hosts. The static one is sealed as the shared one is linked, which is made of it.
---@param name string
---@param headers string[] what it exports
---@param archives string[] ours, which it holds whole
---@param needs string[] other projects' libraries
local function public_library(name, headers, archives, needs)
  local exports = entry_points(name .. "-entries", headers)
  c_project(name, "SharedLib")
  links({ name .. "-entries" })
  links(archives)
  links({ "gore-base" })
  if windows then -- A DLL's inner names are private as they are.
    export_names(exports)
    return link_dependencies(needs)
  end
  local stem = "$(TARGETDIR)/lib" .. name
  local seal = { up .. "tools/seal-library", stem .. ".a", stem .. "-entries.a" }
  for _, archive in ipairs(archives) do seal[#seal + 1] = "$(TARGETDIR)/lib" .. archive .. ".a" end
  seal[#seal + 1] = "-- $(TARGETDIR)/libgore-base.a"
  local from_system = {}
  for _, need in ipairs(needs) do
    local private = ("%s/lib%s.a"):format(private_folder, need)
    if os.isfile(private) then
      seal[#seal + 1] = up .. private
    elseif not absent[need] then
      from_system[#from_system + 1] = need
    end
  end
  links(from_system)
  -- For tools/install, which fills in the pkg-config and CMake files.
  generate(out .. "/generated/" .. name .. ".needs", "-l" .. table.concat(from_system, " -l"))
  export_only("gore_*")
  linkoptions({
    -- In the link command itself, since make may run premake's prelink step before the inputs exist.
    "`" .. table.concat(seal, " ") .. "`",
    "-Wl,--whole-archive " .. stem .. ".a -Wl,--no-whole-archive",
    ("-Wl,-soname,lib%s.so.%d"):format(name, abi_version),
  })
  postbuildcommands({ ("@ln -sf lib%s.so %s.so.%d"):format(name, stem, abi_version) })
end

if not is_guest then
  workspace("gore")
  configurations({ "release", "debug", "sanitize", "thread", "fuzz" })
  location(out .. "/make")
end

generate(out .. "/generated/abi-version", tostring(abi_version))

c_project("gore-base", "StaticLib")
sources(without(windows and "/posix/" or "/windows/", find("runtime/base/**.c", "runtime/platform/**.c")))

cpp_library("gore-physics")
sources(find("runtime/physics/**.cpp"))

cpp_library("gore-draco")
sources(find("runtime/model/gltf/*.cpp"))

c_project("gore-runtime", "StaticLib")
sources(without("^bindings/module/", without("^bindings/examples/", find(
  "runtime/physics/*.c", "runtime/model/**.c", "runtime/animation/**.c",
  "runtime/anatomy/**.c", "runtime/assets/**.c", "runtime/body/**.c", "runtime/combat/**.c", "runtime/effects/**.c",
  "runtime/camera/**.c", "runtime/world/**.c", "runtime/draw/**.c", "runtime/features/**.c",
  "runtime/api/**.c", "bindings/**.c"
))))
embed("stock_script_source", "scripts", "**.lua")
embed("binding_source", "bindings", "**.lua", { "annotations", "examples" })
embed("annotation_source", "bindings/annotations", "*.lua")

-- The only product that links Assimp.
if has_converter then
  c_project("converter", "ConsoleApp")
  targetname("gore-convert")
  sources(find("runtime/converter/*.c", "runtime/model/assimp/scene_transfer.c"))
  links({ "gore-base" })
  if platform ~= "native" then
    link_dependencies({ "assimp", "z", "muslmath", "stdc++", "m", "pthread" })
  else
    links({ "assimp" })
    linkoptions({ "-Wl,--disable-new-dtags,-rpath,'$$ORIGIN'" }) -- where tools/dist puts Assimp
    -- The system's Assimp then computes with Gore's maths functions, as the other platforms' does.
    local maths = ("-Wl,-E,--whole-archive,%s/libmuslmath.a,--no-whole-archive"):format(up .. private_folder)
    linkoptions({ not absent.muslmath and maths or nil })
  end
end

c_project("gore-render", "StaticLib")
sources(find("runtime/render/**.c"))
embed("shader_source", "runtime/render/shaders", "**.glsl")

public_library("gore", without("/gl%.h$", find("runtime/include/gore/*.h")), runtime_archives, runtime_dependencies)
needs_converter()

public_library("gore-gl", { "runtime/include/gore/gl.h" }, { "gore-render" }, render_dependencies)
links({ "gore" })
linkoptions({ "-Wl,-rpath,'$$ORIGIN'" })

--- Makes the current project a host of the shared libraries; `{ gl = true }` adds libgore-gl.
---@param options? { gl?: boolean }
function use_gore(options)
  includedirs({ root .. "/runtime/include" })
  links({ options and options.gl and "gore-gl" or nil })
  links({ "gore" })
  linkoptions({ is_guest and ("-Wl,-rpath,'%s/%s'"):format(root, guest_folder) or "-Wl,-rpath,'$$ORIGIN/..'" })
end

if is_guest then return end

-- One file with the runtime inside, which takes LuaJIT from the host that loads it.
c_project("lua-module", "SharedLib", "/lua")
targetname("gore")
targetprefix("")
sources(find("bindings/module/*.c"))
export_only("luaopen_gore")
needs_converter()
links(runtime_archives)
link_dependencies({ windows and "lua51" or nil })
link_dependencies(without("^luajit", runtime_dependencies))

-- A library, so that tests can use its parts.
c_project("gore-app", "StaticLib")
sources(without("^runtime/app/main%.c$", find("runtime/app/**.c")))
embed("app_data", "runtime/app", "*.json")
embed("project_source", "runtime/app/commands/project", "*.lua")

-- The renderer's meshoptimizer comes with the runtime: premake keeps only the first mention of a library.
local function link_graphics()
  links({ "gore-render" })
  link_dependencies(window_dependencies)
end

c_project("app", "ConsoleApp")
targetname("gore")
files({ "runtime/app/main.c" })
links({ "gore-app", "gif" })
link_graphics()
link_runtime()

-- An example is one file, or a folder with a main.c. Any C++ there wraps a Bullet of the host's own.
for _, file in ipairs(find("bindings/examples/*.c", "bindings/examples/**main.c")) do
  local folder = file:match("^(.*)/main%.c$")
  local name, wrappers = path.getbasename(folder or file), folder and find(folder .. "/*.cpp") or {}
  if #wrappers > 0 then
    cpp_library(name .. "-wrappers", "/examples")
    files(wrappers)
  end
  c_project(name, "ConsoleApp", "/examples")
  files(folder and find(folder .. "/*.c") or { file })
  use_gore({ gl = true })
  linkoptions({ "-Wl,--as-needed" })
  link_dependencies(window_dependencies)
  if #wrappers > 0 then
    links({ name .. "-wrappers" })
    link_dependencies({ "BulletDynamics", "BulletCollision", "LinearMath", "stdc++" })
  end
  link_dependencies({ "stb", "m" })
end

c_project("test-support", "StaticLib", "/tests")
sources(without(platform == "native" and "^$" or "/bench_", find("tests/support/**.c")))

-- Stock Bullet, which only the benchmarks measure against.
cpp_library("physics-baseline", "/tests")
sources(find("tests/bench/baseline/*.cpp"))

local programs = find("tests/unit/**_test.c", "tests/render/*_test.c", "tests/bench/*_bench.c")
if platform ~= "native" then programs = without("^tests/bench/", programs) end
for _, file in ipairs(_OPTIONS.fuzzers and find("tests/fuzz/*_fuzz.c") or {}) do table.insert(programs, file) end
for _, file in ipairs(programs) do
  c_project(path.getbasename(file), "ConsoleApp", "/tests")
  files({ file })
  links({ "test-support", "gore-app", "gif", "cmocka" })
  if file:find("^tests/bench/") then links({ "physics-baseline", "assimp" }) end
  if file:find("^tests/fuzz/") then linkoptions({ "-fsanitize=fuzzer" }) end
  if not file:find("^tests/unit/") then link_graphics() end
  link_runtime()
end
