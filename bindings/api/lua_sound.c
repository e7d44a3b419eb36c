// Sounds in Lua: gore.play_sound, and what the prelude's gore.sound builds on.
#include "bindings/api/effect_values.h"
#include "features/sound/sound_file_check.h"
#include "features/sound/sound_system.h"

static const Field sound_fields[] = {
    FIELD_NAMED("files"),
    FIELD(Sound, volume, FIELD_NUMBER, FIELD_RANGE(0, 16)),
    FIELD(Sound, pitch, FIELD_NUMBER, FIELD_RANGE(0.1f, 10)),
    FIELD(Sound, pitch_variation, FIELD_NUMBER, FIELD_RANGE(0, 0.9f)),
    FIELD(Sound, reach, FIELD_NUMBER, FIELD_RANGE(0.01f, 1e5f)),
    FIELD(Sound, interval, FIELD_NUMBER, FIELD_RANGE(0, 3600)),
    FIELD(Sound, slows, FIELD_BOOL, .required = false),
    FIELD(Sound, gory, FIELD_BOOL, .required = false),
    {0},
};

/// (fields)
static int native_check_sound(lua_State *lua) {
    Sound sound = sound_plain();
    vm_read_fields(lua, 1, sound_fields, &sound);
    return 0;
}

/// (name) -> path: fails unless it is a sound beside the calling script or on the search path
static int native_check_sound_file(lua_State *lua) {
    char path[PATH_CAPACITY];
    vm_find_file(lua, luaL_checkstring(lua, 1), path);
    if (!path_has_extension(path, ".wav") && !path_has_extension(path, ".ogg"))
        vm_fail(lua, "files", "%s: it is not a WAV or Ogg Vorbis file", path);
    if (!file_stamp(&world_assets(vm_world(lua))->files, path))
        vm_fail(lua, "files", "%s: there is no such file", path);
    lua_pushstring(lua, path);
    return 1;
}

/// (path) -> why it cannot be played, or nothing
static int native_sound_file_fault(lua_State *lua) {
    GoreWorld *world = vm_world(lua);
    Error error;
    if (sound_file_check(world_allocator(world), &world_assets(world)->files,
                         luaL_checkstring(lua, 1), &error))
        return 0;
    lua_pushstring(lua, error.message);
    return 1;
}

/// (name, fields, the script that named its files)
static int native_build_sound(lua_State *lua) {
    char folder[PATH_CAPACITY];
    const char *files[SOUND_MAX_FILES];
    Sound sound = sound_plain();
    sound.name = luaL_checkstring(lua, 1);
    vm_read_fields(lua, 2, sound_fields, &sound);
    path_folder(folder, luaL_checkstring(lua, 3));
    sound.folder = folder;
    lua_getfield(lua, 2, "files");
    sound.files = files;
    sound.file_count = (int)lua_objlen(lua, -1);
    if (sound.file_count < 1 || sound.file_count > SOUND_MAX_FILES)
        vm_fail(lua, "files", "a sound needs from 1 to %d \"files\"", SOUND_MAX_FILES);
    for (int i = 0; i < sound.file_count; i++) {
        lua_rawgeti(lua, -1, i + 1);
        files[i] = vm_check_string(lua, -1, "files");
        lua_pop(lua, 1);
    }
    if (!world_declare_sound(vm_world(lua), sound)) vm_fail(lua, NULL, "not enough memory");
    return 0;
}

static int play_sound(lua_State *lua) {
    GoreWorld *world = vm_world_to_change(lua);
    const char *name = vm_check_string(lua, 1, "name");
    GoreCueDef def = gore_cue_def();
    vm_read_fields(lua, 2, cue_fields, &def);
    def.from = api_read_carrier(lua, 2, "from");
    vm_check(lua, gore_voice_create(world, name, &def,
                                    vm_push_object(lua, "voice", sizeof(GoreVoiceId))));
    return 1;
}

static GoreVoiceId check_voice(lua_State *lua) {
    return *(const GoreVoiceId *)vm_check_object(lua, 1, "voice");
}

static int move(lua_State *lua) {
    GoreVoiceId id = check_voice(lua);
    GoreVec3 position = vm_check_vector(lua, 2, "position");
    return api_unless_ended(lua, gore_voice_move(vm_world_to_change(lua), id, position));
}

static int tune(lua_State *lua) {
    GoreVoiceId id = check_voice(lua);
    float volume = (float)vm_check_number(lua, 2, "volume", 0, 16);
    float pitch = lua_isnoneornil(lua, 3) ? 1 : (float)vm_check_number(lua, 3, "pitch", 0.1f, 10);
    return api_unless_ended(lua, gore_voice_tune(vm_world_to_change(lua), id, volume, pitch));
}

static int stop(lua_State *lua) {
    GoreVoiceId id = check_voice(lua);
    float seconds = api_optional_seconds(lua, 2);
    return api_unless_ended(lua, gore_voice_stop(vm_world_to_change(lua), id, seconds));
}

static int exists(lua_State *lua) {
    const GoreVoice *voice = gore_world_voice(vm_world(lua), check_voice(lua));
    lua_pushboolean(lua, voice && !voice->stopped);
    return 1;
}

static void define_types(lua_State *lua) {
    static const luaL_Reg methods[] = {
        {"move", move}, {"tune", tune}, {"stop", stop}, {"exists", exists}, {NULL, NULL}};
    vm_define_type(lua, "voice", methods, NULL);
}

static const luaL_Reg gore[] = {{"play_sound", play_sound}, {NULL, NULL}};
static const luaL_Reg native[] = {{"check_sound", native_check_sound},
                                  {"check_sound_file", native_check_sound_file},
                                  {"sound_file_fault", native_sound_file_fault},
                                  {"build_sound", native_build_sound},
                                  {NULL, NULL}};

const Binding sound_binding = {.gore = gore, .native = native, .define_types = define_types};
