// Bends broken limbs in an animated pose, as their flops have swung.
#include "anatomy/limb_fractures.h"
#include "anatomy/motion/limb_motion.h"
#include "body/posing/flops.h"
#include "body/posing/links.h"
#include "body/posing/pose_controls_state.h"

bool flop_is_broken(const Actor *actor, int fracture) {
    if (fracture == FRACTURE_JAW) return actor->flesh->jaw_hangs;
    int link = flesh_link_of(actor->flesh, fracture);
    return link != NO_LINK && actor->flesh->parts[link].is_fractured;
}

Vec3 flop_direction(const Actor *actor, const Flop *flop, float steps_ago) {
    Vec3 between = v3_lerp(flop->direction, flop->previous_direction, steps_ago);
    return quat_rotate(quat_about(actor->facing, v3(0, 1, 0)),
                       v3_direction(between, flop->direction));
}

void flops_apply(const Actor *actor, float steps_ago, Mat4 *skin) {
    const Anatomy *anatomy = actor_anatomy(actor);
    const Flops *flops = &actor->posing->flops;
    // Backwards, which puts parents first.
    for (int i = flops->count - 1; i >= 0; i--) {
        const Flop *flop = &flops->items[i];
        if (flop->fracture == FRACTURE_JAW || !flop_is_broken(actor, flop->fracture)) continue;
        const Part *part = &anatomy->parts[flop->fracture];
        Vec3 wanted = flop_direction(actor, flop, steps_ago);
        Vec3 along = m4_direction(&skin[part->bone], v3_sub(part->tip, part->pivot));
        limb_move(anatomy, skin, part->bone, quat_between(v3_direction(along, wanted), wanted),
                  m4_point(&skin[part->bone], fracture_frame(part).position), v3(0, 0, 0));
    }
}
