#include "model/import.h"

bool assimp_read(Import *import, Bytes file) {
    (void)file;
    return IMPORT_FAIL(import, "only glTF, GLB and VRM are read");
}
