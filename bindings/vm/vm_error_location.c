// Finding the file, the line and the text of that line which an error's message names.
#include "bindings/vm/vm.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Search {
    const char *message;
    ErrorLocation *location;
} Search;

/// Copies line `number` of `source`, cut short between two characters if it is too long.
static void copy_line(const char *source, long number, ErrorLocation *location) {
    for (long line = 1; line < number && *source; line++) {
        source += strcspn(source, "\r\n");
        source += source[0] == '\r' && source[1] == '\n' ? 2 : source[0] != '\0';
    }
    size_t length = strcspn(source, "\r\n");
    if (length >= sizeof location->source) {
        length = sizeof location->source - 1;
        while (length > 0 && ((unsigned char)source[length] & 0xC0U) == 0x80) length--;
    }
    snprintf(location->source, sizeof location->source, "%.*s", (int)length, source);
}

/// A path may hold colons, so each "path:line:" that could start the message is tried in turn.
static int find_location(lua_State *lua) {
    const Search *search = lua_touserdata(lua, 1);
    const char *message = search->message;
    vm_push_registry_table(lua, "sources");
    for (const char *colon = strchr(message, ':'); colon; colon = strchr(colon + 1, ':')) {
        char *end = NULL;
        long line = strtol(colon + 1, &end, 10);
        if (line <= 0 || line > INT32_MAX || *end != ':') continue;
        lua_pushlstring(lua, message, (size_t)(colon - message));
        lua_rawget(lua, -2);
        if (lua_isstring(lua, -1)) {
            ErrorLocation *location = search->location;
            snprintf(location->file, sizeof location->file, "%.*s", (int)(colon - message),
                     message);
            location->line = (uint32_t)line;
            copy_line(lua_tostring(lua, -1), line, location);
            break;
        }
        lua_pop(lua, 1);
    }
    return 0;
}

ErrorLocation vm_locate_error(Scripts *scripts, const char *message) {
    ErrorLocation location = {0};
    Error ignored;
    vm_protect(scripts, PHASE_IDLE, find_location, &(Search){message, &location}, &ignored);
    return location;
}
