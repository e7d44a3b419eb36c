// The public calls that predict a shot and check a camera.
#include "camera/sight.h"
#include "features/bulletcam/bulletcam.h"
#include "world/world_state.h"

bool bulletcam_predict(GoreWorld *world, const GoreShotDef *def) {
    Bulletcam *cam = world_bulletcam(world);
    GoreShotDef shot;
    GoreWeapon weapon;
    Vec3 aim;
    if (!shot_accept(world, def, &shot, &weapon, &aim)) return false;
    // A copy of the stream gives the very spread that the shot would have if it were fired now.
    Random random = world->sim.random;
    Bullet bullet = bullet_load(&weapon, v3_from_public(shot.from), aim, &random);
    bullet_filter(&bullet, &shot);
    // The caller may be using the scratch arena, and may ask many times before it is next reset.
    Simulation *sim = &world->sim;
    Arena scratch = sim->scratch;
    sim->scratch = (Arena){.allocator = sim->allocator};
    Vec3 wind = world_projectiles(world)->wind;
    Launch launch;
    bool made = bullet_launch(sim, bullet, wind, &launch) &&
                prediction_make(sim, &world->rules, &launch, wind, &cam->prediction);
    arena_free(&sim->scratch);
    sim->scratch = scratch;
    if (!made) return FAIL_MEMORY(&world->error);
    if (!shot.bulletcam) cam->prediction.obstacle = "the shot forbids it";
    if (!gore_world_player_has_control(world))
        cam->prediction.obstacle = "another sequence is playing";
    return true;
}

GoreResult gore_world_explain_shot(GoreWorld *world, const GoreShotDef *def,
                                   const GoreShotOdds **odds) {
    if (!world) return GORE_INVALID_ARGUMENT;
    if (!world_require(world, (const void *)odds, "odds") || !bulletcam_predict(world, def))
        return world->error.code;
    Bulletcam *cam = world_bulletcam(world);
    const Prediction *prediction = &cam->prediction;
    cam->verdict = (Verdict){0};
    world->hooks->judge_shot(world->scripts, prediction, &cam->verdict);
    cam->odds = (GoreShotOdds){
        .chance = cam->verdict.chance, .rule = cam->verdict.rule, .reason = cam->verdict.reason};
    for (int i = 0; i < prediction->victim_count; i++)
        cam->odds.kills += prediction->victims[i].strike.hit.lethal;
    if (prediction->victim_count > 0) {
        GoreWeapon weapon = bullet_weapon(&prediction->bullet);
        int index = prediction->first_kill == NO_VICTIM ? 0 : prediction->first_kill;
        cam->hit = strike_hit(&prediction->victims[index].strike, &weapon);
        cam->odds.hit = &cam->hit;
    }
    *odds = &cam->odds;
    return GORE_OK;
}

GoreResult gore_world_skip_bulletcam(GoreWorld *world) {
    if (!world) return GORE_INVALID_ARGUMENT;
    bulletcam_end(world, "skipped");
    return GORE_OK;
}

DEFINE_DEFAULTS(GoreCameraCheckDef, gore_camera_check_def, .field_of_view = glm_rad(45),
                .aspect = 4.0f / 3, .clearance = CAMERA_CLEARANCE);

const Field view_fields[] = {
    FIELD(GoreCameraCheckDef, position, FIELD_VECTOR, ANY_PLACE, .required = true),
    FIELD(GoreCameraCheckDef, target, FIELD_VECTOR, ANY_PLACE, .required = true),
    FIELD(GoreCameraCheckDef, field_of_view, FIELD_ANGLE, FIELD_RANGE(0.1f, 170)),
    FIELD(GoreCameraCheckDef, aspect, FIELD_NUMBER, FIELD_RANGE(0.1f, 10)),
    FIELD(GoreCameraCheckDef, clearance, FIELD_NUMBER, FIELD_RANGE(0.01f, 100)),
    FIELD(GoreCameraCheckDef, subject, FIELD_VECTOR, ANY_PLACE,
          FIELD_FLAG(GoreCameraCheckDef, has_subject)),
    FIELD(GoreCameraCheckDef, radius, FIELD_NUMBER, FIELD_RANGE(0, 1e3f)),
    FIELD(GoreCameraCheckDef, from, FIELD_VECTOR, ANY_PLACE,
          FIELD_FLAG(GoreCameraCheckDef, has_from)),
    FIELD_NAMED("actor"),
    {0},
};

GoreResult gore_world_check_camera(GoreWorld *world, const GoreCameraCheckDef *def,
                                   const GoreCameraCheck **check) {
    if (!world) return GORE_INVALID_ARGUMENT;
    GoreCameraCheckDef view = gore_camera_check_def();
    if (!world_require(world, def, "def") || !world_require(world, (const void *)check, "check") ||
        !schema_accept(view_fields, def, &view, &world->error) ||
        (!handle_is_null(HANDLE_OF(view.actor)) && !world_actor(world, view.actor)))
        return world->error.code;
    sight_check(&world->sim, &view, &world_bulletcam(world)->check);
    *check = &world_bulletcam(world)->check;
    return GORE_OK;
}
