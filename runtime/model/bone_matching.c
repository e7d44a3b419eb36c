#include "model/bone_matching.h"

#include "base/ascii.h"

#include <string.h>

static const char *plain_name(Arena *scratch, const char *name) {
    for (const char *next = name; *next; next++) {
        if (*next == ':' || *next == '|') name = next + 1;
    }
    char *plain = ARENA_NEW(scratch, char, strlen(name) + 1), *end = plain;
    for (; plain && *name; name++) {
        if (!strchr(" ._-", *name)) *end++ = (char)ascii_lower((unsigned char)*name);
    }
    // Some tools drop the colon from Mixamo's namespace, which may end in a number.
    static const char mixamo[] = "mixamorig";
    if (!plain || strncmp(plain, mixamo, strlen(mixamo)) != 0) return plain;
    return plain + strlen(mixamo) + strspn(plain + strlen(mixamo), "0123456789");
}

static const char **plain_names(Arena *scratch, const Skeleton *skeleton) {
    const char **names = ARENA_NEW(scratch, const char *, skeleton->bone_count);
    for (int i = 0; names && i < skeleton->bone_count; i++) {
        names[i] = plain_name(scratch, skeleton->bones[i].name);
        if (!names[i]) return NULL;
    }
    return names;
}

/// Ranks bones with the same plain name: by parent, then by being a joint, then by spelling.
static int match_score(const Bone *source, const Bone *target, const char **source_names,
                       const char **target_names) {
    bool same_parent = source->parent >= 0 && target->parent >= 0 &&
                       strcmp(source_names[source->parent], target_names[target->parent]) == 0;
    return 4 * same_parent + 2 * (source->is_joint == target->is_joint) +
           (strcmp(source->name, target->name) == 0);
}

bool bones_match(const Skeleton *source, const Skeleton *target, Arena *scratch, int *matches) {
    const char **source_names = plain_names(scratch, source);
    const char **target_names = plain_names(scratch, target);
    bool *taken = ARENA_NEW(scratch, bool, source->bone_count);
    if (!source_names || !target_names || !taken) return false;
    // Joints choose first, since a mesh often has the name of the bone that it hangs on.
    for (int turn = 0; turn < 2 * target->bone_count; turn++) {
        int bone = turn % target->bone_count, best = -1, best_score = -1;
        if (target->bones[bone].is_joint != (turn < target->bone_count)) continue;
        for (int i = 0; target_names[bone][0] && i < source->bone_count; i++) {
            if (taken[i] || strcmp(source_names[i], target_names[bone]) != 0) continue;
            int score =
                match_score(&source->bones[i], &target->bones[bone], source_names, target_names);
            if (score > best_score) {
                best = i;
                best_score = score;
            }
        }
        matches[bone] = best;
        if (best >= 0) taken[best] = true;
    }
    return true;
}
