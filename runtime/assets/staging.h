// Loading on another thread. The ordinary loading code runs there against a private Assets, and
// what it made is then moved into the world's. That only warms the world's caches: a later request
// finds there exactly what it would have made, so no result depends on whether or when this ran.
// For the same reason a failure is not reported here; that request fails again, and says why.
#pragma once

#include "assets/fallbacks.h"

/// Start from a zeroed one with `arena` set, fill in what is wanted, and free it in the end.
typedef struct Staging {
    Arena arena; ///< For all that the wanted things point to.
    /// Wanted: this character and the clips that it borrows, if `character.path` is set;
    CharacterDef character;
    Fallbacks fallbacks;
    /// or else this model, and unless `scale` is 0 its level mesh.
    const char *path;
    float scale;

    /// Its first models stand for the world's `originals`, and share their immutable contents.
    Assets assets;
    ARRAY(ModelAsset *) originals;
    ModelAsset *stand_ins;
    ARRAY(const char *) warnings; ///< The host's log gets them on the world's thread.
    EnemyType *type;              ///< These hold what was loaded,
    ModelAsset *model;            ///< until the staging is freed.
} Staging;

/// Copies the fallbacks, with their strings. False if memory ran out.
bool staging_set_fallbacks(Staging *staging, const Fallbacks *fallbacks);

// The three steps. If the first fails, skip the others.

/// On the world's thread. False if memory ran out.
bool staging_begin(Staging *staging, Assets *assets);
/// On any thread. It touches nothing of the world's but its allocator and its file hooks.
void staging_load(Staging *staging);
/// On the world's thread.
void staging_end(Staging *staging, Assets *assets);

/// Whether a file that it loaded has been saved again since.
bool staging_is_outdated(const Staging *staging, const Assets *assets);
void staging_free(Staging *staging, Assets *assets);
