// The stock enemy, weapon and model that commands use when none is named, from defaults.json.
#pragma once

typedef struct AppDefault {
    char text[48];
} AppDefault;

/// `key` is a flag, or a value that the templates in commands/project/ use. Empty if it has none.
AppDefault app_default(const char *key);
