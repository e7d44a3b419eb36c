// Errors that name the script's file and line.
#include "base/ascii.h"
#include "bindings/vm/vm.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LINES_SEARCHED_FOR_A_FIELD = 80, DEEPEST_SEARCH = 200, LONGEST_TRACEBACK = 10 };

static bool is_script_frame(lua_State *thread, lua_Debug *frame) {
    if (!lua_getinfo(thread, "Sl", frame) || frame->source[0] != '@') return false;
    // Where memory ran out, LuaJIT knows the function but not the line.
    if (frame->currentline <= 0) frame->currentline = frame->linedefined;
    return true;
}

bool vm_find_caller(lua_State *thread, lua_Debug *frame) {
    for (int level = 0; level < DEEPEST_SEARCH && lua_getstack(thread, level, frame); level++) {
        if (is_script_frame(thread, frame)) return true;
    }
    return false;
}

static bool is_word_character(char character) {
    return ascii_is_alphanumeric((unsigned char)character) || character == '_';
}

/// A call that spans several lines is known only by its first. This finds the line, from there on,
/// that sets `field` or quotes it.
static int line_of_field(lua_State *lua, const char *file, int first_line, const char *field) {
    vm_push_registry_table(lua, "sources");
    lua_getfield(lua, -1, file);
    const char *source = lua_tostring(lua, -1);
    lua_pop(lua, 2);
    size_t length = strlen(field);
    int line = 1;
    for (const char *at = source; at && *at && line < first_line + LINES_SEARCHED_FOR_A_FIELD;
         at++) {
        line += *at == '\n';
        if (line < first_line || length == 0 || strncmp(at, field, length) != 0) continue;
        char next = at[length + strspn(at + length, " \t")];
        bool starts_word = at == source || !is_word_character(at[-1]);
        if (starts_word && (next == '=' || next == '"' || next == '\'')) return line;
    }
    return first_line;
}

void vm_fail(lua_State *lua, const char *field, const char *format, ...) {
    char message[ERROR_MESSAGE_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);

    // While a declaration is being built, faults are its own and not the current line's.
    lua_checkstack(lua, LUA_MINSTACK);
    lua_getfield(lua, LUA_REGISTRYINDEX, "blamed_file");
    lua_getfield(lua, LUA_REGISTRYINDEX, "blamed_line");
    const char *file = lua_tostring(lua, -2);
    int line = (int)lua_tointeger(lua, -1);
    lua_Debug frame;
    if (!file && vm_find_caller(lua, &frame)) {
        file = frame.source + 1;
        line = frame.currentline;
    } else if (!file && vm_find_callee(lua, &frame)) {
        file = frame.source + 1;
        line = frame.linedefined;
    }
    if (file && file[0]) { // What the host declares has no file.
        lua_pushfstring(lua, "%s:%d: %s", file,
                        field ? line_of_field(lua, file, line, field) : line, message);
    } else {
        lua_pushstring(lua, message);
    }
    lua_error(lua);
    __builtin_unreachable();
}

void vm_check(lua_State *lua, GoreResult result) {
    if (result != GORE_OK) vm_fail(lua, NULL, "%s", gore_world_error(vm_world(lua)));
}

/// The colon that ends the file name in a message that starts "file:line:", or null.
static const char *end_of_file_name(const char *message) {
    for (const char *at = message; *at && *at != '\n'; at++) {
        size_t digits = *at == ':' ? strspn(at + 1, "0123456789") : 0;
        if (digits > 0 && at[digits + 1] == ':') return at;
    }
    return NULL;
}

/// Lua shortens a long path to "...its end". This finds the whole path among the watched files.
static const char *whole_path(const Scripts *scripts, const char *end, size_t length) {
    for (int i = 0; i < scripts->watched.count; i++) {
        const WatchedFile *file = &scripts->watched.items[i];
        size_t whole = strlen(file->path);
        if (file->stamp && whole >= length && memcmp(file->path + whole - length, end, length) == 0)
            return file->path;
    }
    return NULL;
}

static void write_traceback(lua_State *thread, Error *traceback) {
    traceback->message[0] = '\0';
    lua_Debug frame;
    int written = 0;
    for (int level = 0; level < DEEPEST_SEARCH && written < LONGEST_TRACEBACK &&
                        lua_getstack(thread, level, &frame);
         level++) {
        if (!is_script_frame(thread, &frame)) continue;
        lua_getinfo(thread, "n", &frame);
        error_format(traceback, GORE_SCRIPT_ERROR, "%s%s%s:%d%s%s", traceback->message,
                     written++ ? "\n" : "", frame.source + 1, frame.currentline,
                     frame.name ? ": in " : "", frame.name ? frame.name : "");
    }
}

void vm_describe_failure(Scripts *scripts, lua_State *thread, Error *error) {
    const char *message = lua_type(thread, -1) == LUA_TSTRING
                              ? lua_tostring(thread, -1)
                              : "an error that is not a string was raised";
    const char *colon = end_of_file_name(message), *path = NULL;
    if (colon && strncmp(message, "gore:", strlen("gore:")) == 0) {
        // A script misused one of the prelude's functions: the line to show is the script's.
        message = strchr(colon + 1, ':') + 1;
        message += *message == ' ';
        colon = NULL;
    } else if (colon && strncmp(message, "...", 3) == 0) {
        path = whole_path(scripts, message + 3, (size_t)(colon - message) - 3);
    }
    lua_Debug frame;
    if (path) {
        error_format(error, GORE_SCRIPT_ERROR, "%s%s", path, colon);
    } else if (!colon && vm_find_caller(thread, &frame)) {
        error_format(error, GORE_SCRIPT_ERROR, "%s:%d: %s", frame.source + 1, frame.currentline,
                     message);
    } else {
        error_format(error, GORE_SCRIPT_ERROR, "%s", message);
    }
    write_traceback(thread, &scripts->traceback);
}

void vm_report(Scripts *scripts, const Error *error) {
    ErrorLocation location = vm_locate_error(scripts, error->message);
    events_push(world_events(scripts->world), (GoreEvent){.type = GORE_EVENT_SCRIPT_ERROR,
                                                          .message = error->message,
                                                          .traceback = scripts->traceback.message,
                                                          .file = location.file,
                                                          .line = location.line,
                                                          .source = location.source});
}

static int native_fail(lua_State *lua) {
    vm_fail(lua, luaL_optstring(lua, 2, NULL), "%s", luaL_checkstring(lua, 1));
}

static int native_blame(lua_State *lua) {
    lua_settop(lua, 2);
    lua_getfield(lua, LUA_REGISTRYINDEX, "blamed_file");
    lua_insert(lua, 1);
    lua_getfield(lua, LUA_REGISTRYINDEX, "blamed_line");
    lua_insert(lua, 2);
    lua_setfield(lua, LUA_REGISTRYINDEX, "blamed_line");
    lua_setfield(lua, LUA_REGISTRYINDEX, "blamed_file");
    return 2;
}

static int native_caller(lua_State *lua) {
    lua_Debug frame;
    bool found = vm_find_caller(lua, &frame);
    lua_pushstring(lua, found ? frame.source + 1 : "");
    lua_pushinteger(lua, found ? frame.currentline : 0);
    return 2;
}

static int native_suggest(lua_State *lua) {
    Suggestion suggestion = {.word = luaL_checkstring(lua, 1)};
    luaL_checktype(lua, 2, LUA_TTABLE);
    for (int i = 1; i <= (int)lua_objlen(lua, 2); i++) {
        lua_rawgeti(lua, 2, i);
        if (lua_type(lua, -1) == LUA_TSTRING)
            suggestion_consider(&suggestion, lua_tostring(lua, -1));
        lua_pop(lua, 1);
    }
    lua_pushstring(lua, suggestion_phrase(&suggestion));
    return 1;
}

static const luaL_Reg native[] = {{"fail", native_fail},
                                  {"blame", native_blame},
                                  {"caller", native_caller},
                                  {"suggest", native_suggest},
                                  {NULL, NULL}};

const Binding errors_binding = {.native = native};
