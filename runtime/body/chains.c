#include "body/chains.h"

void chains_pose(Stage *stage, const Actor *actor, float steps_ago, const Mat4 *placement,
                 Transform *pose) {
    (void)stage, (void)actor, (void)steps_ago, (void)placement, (void)pose;
}

void chains_destroy(Stage *stage, Actor *actor) {
    (void)stage, (void)actor;
}
