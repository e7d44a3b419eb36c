#include "app/app_defaults.h"

#include <jansson.h>
#include <stdio.h>

/// The text of a file that is compiled in.
const char *app_data(const char *path);

AppDefault app_default(const char *key) {
    AppDefault value;
    json_t *all = json_loads(app_data("defaults.json"), 0, NULL);
    const char *text = json_string_value(json_object_get(all, key));
    snprintf(value.text, sizeof value.text, "%s", text ? text : "");
    json_decref(all);
    return value;
}
