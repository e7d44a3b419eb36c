#include "platform/file_search.h"

#include <dirent.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

/// Respells `name` as `folder` has it. Of several spellings it takes the exact one, or else the
/// first in byte order, so that the order of the listing does not matter.
static bool respell(const char *folder, char *name) {
    DIR *listing = opendir(folder[0] ? folder : ".");
    if (!listing) return false;
    char best[PATH_CAPACITY] = "";
    for (struct dirent *entry; strcmp(best, name) != 0 && (entry = readdir(listing));) {
        if (strcasecmp(entry->d_name, name) != 0) continue;
        if (!best[0] || strcmp(entry->d_name, name) == 0 || strcmp(entry->d_name, best) < 0) {
            snprintf(best, sizeof best, "%s", entry->d_name);
        }
    }
    closedir(listing);
    if (best[0]) memcpy(name, best, strlen(name));
    return best[0] != '\0';
}

bool file_find_in_any_case(const GoreFiles *files, char result[PATH_CAPACITY], const char *folder,
                           const char *relative) {
    if (files_use_host_hooks(files))
        return path_join(result, folder, relative) && file_stamp(files, result) != 0;
    char parent[PATH_CAPACITY], name[PATH_CAPACITY];
    snprintf(result, PATH_CAPACITY, "%s", folder);
    while (*relative) {
        size_t length = strcspn(relative, "/\\");
        snprintf(name, sizeof name, "%.*s", (int)length, relative);
        snprintf(parent, sizeof parent, "%s", result);
        if (length > 0 && !(respell(parent, name) && path_join(result, parent, name))) return false;
        relative += length + (relative[length] != '\0');
    }
    return file_stamp(files, result) != 0;
}
