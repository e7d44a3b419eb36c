#include "body/history.h"

#include "anatomy/limb_fractures.h"
#include "anatomy/tatters.h"
#include "base/math.h"

#include <string.h>

static bool separate(const Flesh *flesh, const FleshEdit *edit, Arena *scratch,
                     Separation *separation, Error *error) {
    if (edit->kind == EDIT_CUT) return flesh_cut(flesh, &edit->cut, scratch, separation, error);
    if (edit->kind == EDIT_FRACTURE)
        return flesh_fracture(flesh, edit->mask, scratch, separation, error);
    if (edit->kind == EDIT_REMOVE_ORGANS)
        return flesh_remove_organs(flesh, edit->mask, scratch, separation, error);
    if (edit->kind == EDIT_DISJOINT)
        return flesh_disjoint(flesh, edit->mask, scratch, separation, error);
    return flesh_sever(flesh, edit->mask, edit->kind == EDIT_SHATTER, scratch, separation, error);
}

bool flesh_edit(const Flesh *flesh, const FleshEdit *edit, Arena *scratch, Separation *separation,
                Error *error) {
    if (!separate(flesh, edit, scratch, separation, error)) return false;
    for (int i = 0; i < separation->piece_count; i++) {
        if ((edit->kind == EDIT_SEVER || edit->kind == EDIT_DISJOINT) && edit->is_clean)
            flesh_clean_fresh_stumps(separation->pieces[i]);
        if (edit->kind == EDIT_CUT && edit->is_ragged)
            flesh_tear_fresh_stumps(separation->pieces[i], scratch);
    }
    return true;
}

PieceKey piece_key(const Flesh *flesh) {
    Vec3 moment = v3(0, 0, 0);
    float mass = 0;
    for (int link = 0; link < flesh->part_count; link++) {
        moment = v3_add_scaled(moment, flesh->parts[link].center, flesh->parts[link].mass);
        mass += flesh->parts[link].mass;
    }
    return (PieceKey){flesh->slices, flesh->inners, mass > 0 ? v3_scale(moment, 1 / mass) : moment};
}

History *history_extend(const GoreAllocator *allocator, History *earlier, const Flesh *source,
                        const FleshEdit *edit, int bone_count) {
    size_t skin_size = edit->kind == EDIT_CUT ? (size_t)bone_count * sizeof(Mat4) : 0;
    History *history = memory_allocate(allocator, 1, sizeof(History) + skin_size);
    if (!history) return NULL;
    *history = (History){.references = 1,
                         .earlier = history_retain(earlier),
                         .source = piece_key(source),
                         .edit = *edit};
    if (skin_size > 0) history->edit.cut.skin = memcpy(history->skin, edit->cut.skin, skin_size);
    return history;
}

History *history_retain(History *history) {
    if (history) history->references++;
    return history;
}

void history_release(const GoreAllocator *allocator, History *history) {
    while (history && --history->references == 0) {
        History *earlier = history->earlier;
        memory_free(allocator, history);
        history = earlier;
    }
}
