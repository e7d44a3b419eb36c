// The motions that a glory kill's vocabulary is made of. Only the prelude calls these.
#include "bindings/api/glory/lua_glory.h"

/// Every motion takes the same table, and reads what applies to it.
typedef struct MotionFields {
    Timing timing;
    bool has_point, has_view, has_offset, has_shift, has_back, has_curl, has_roll,
        has_field_of_view;
    Vec3 offset, shift; ///< From `flesh`, for the eye; and on from where a thing would be.
    Vec3 point, view;   ///< `view` is in the eye's space, and so then are `fingers` and `back`.
    const char *flesh;
    bool wraps;         ///< The fingers close round the flesh, if that is a limb.
    Vec3 fingers, back; ///< See LimbPose. On flesh, `back` is also the side that is touched.
    Vec3 turn;          ///< An axis, as long as its angle in radians.
    float curl, sink, firmness, roll, field_of_view;
} MotionFields;

static const char *const ease_names[] = {"smooth", "in", "out", "linear", "overshoot", NULL};
static const Field motion_fields[] = {
    {.name = "seconds",
     .type = FIELD_NUMBER,
     .offset = offsetof(MotionFields, timing.seconds),
     FIELD_RANGE(0, 60)},
    {.name = "ease",
     .type = FIELD_CHOICE,
     .offset = offsetof(MotionFields, timing.ease),
     .choices = ease_names},
    {.name = "arc", .type = FIELD_VECTOR, .offset = offsetof(MotionFields, timing.arc), ANY_SPEED},
    FIELD(MotionFields, point, FIELD_VECTOR, ANY_PLACE, FIELD_FLAG(MotionFields, has_point)),
    FIELD(MotionFields, view, FIELD_VECTOR, ANY_SPEED, FIELD_FLAG(MotionFields, has_view)),
    FIELD(MotionFields, offset, FIELD_VECTOR, ANY_SPEED, FIELD_FLAG(MotionFields, has_offset)),
    FIELD(MotionFields, shift, FIELD_VECTOR, ANY_SPEED, FIELD_FLAG(MotionFields, has_shift)),
    FIELD(MotionFields, flesh, FIELD_STRING),
    FIELD(MotionFields, wraps, FIELD_BOOL),
    FIELD(MotionFields, fingers, FIELD_VECTOR, ANY_PLACE),
    FIELD(MotionFields, back, FIELD_VECTOR, ANY_PLACE, FIELD_FLAG(MotionFields, has_back)),
    FIELD(MotionFields, turn, FIELD_VECTOR, ANY_SPEED),
    FIELD(MotionFields, curl, FIELD_NUMBER, FIELD_RANGE(0, 2), FIELD_FLAG(MotionFields, has_curl)),
    FIELD(MotionFields, sink, FIELD_NUMBER, FIELD_RANGE(-10, 10)),
    FIELD(MotionFields, firmness, FIELD_NUMBER, FIELD_RANGE(0, 1)),
    FIELD(MotionFields, roll, FIELD_ANGLE, FIELD_RANGE(-90, 90),
          FIELD_FLAG(MotionFields, has_roll)),
    FIELD(MotionFields, field_of_view, FIELD_ANGLE, FIELD_RANGE(10, 140),
          FIELD_FLAG(MotionFields, has_field_of_view)),
    {0}};

static MotionFields read_motion(lua_State *lua, int index) {
    MotionFields motion = {.firmness = 1};
    api_playing_glory(lua);
    vm_read_fields(lua, index, motion_fields, &motion);
    return motion;
}

static AttackerLimb check_limb(lua_State *lua) {
    return (AttackerLimb)vm_check_number(lua, 1, "limb", 0, ATTACKER_LIMB_COUNT - 1);
}

static Waypoint check_flesh(lua_State *lua, const char *name) {
    GoreWorld *world = vm_world(lua);
    Actor *victim = world_actor(world, ID_OF(GoreActorId, api_playing_glory(lua)->victim));
    Grip grip;
    if (!victim || !grip_find(world_simulation(world), victim, name, &grip, world_error(world)))
        vm_fail(lua, NULL, "%s", gore_world_error(world));
    return waypoint_on_flesh(world_simulation(world), &grip);
}

/// (name, the limb that holds it or nil) -> its centre, its radius, the name of its part, and the
/// actor that has it
static int locate(lua_State *lua) {
    Waypoint waypoint = check_flesh(lua, api_check_part_name(lua, 1));
    if (!lua_isnoneornil(lua, 2)) {
        int limb = (int)vm_check_number(lua, 2, "limb", 0, ATTACKER_LIMB_COUNT - 1);
        const Waypoint *held = &api_playing_glory(lua)->limbs[limb].tween.to;
        if (held->space == WAYPOINT_FLESH) waypoint.flesh.anchor = held->flesh.anchor;
    }
    const Actor *holder = grip_holder(world_simulation(vm_world(lua)), &waypoint.flesh);
    if (!holder) vm_fail(lua, NULL, "nothing is left of \"%s\"", api_check_part_name(lua, 1));
    vm_push_vector(lua, v3_to_public(waypoint.flesh_last_seen.position));
    lua_pushnumber(lua, waypoint.flesh.radius);
    lua_pushstring(lua, actor_anatomy(holder)->parts[waypoint.flesh.part].name);
    api_push_actor(lua, ID_OF(GoreActorId, holder->id));
    return 4;
}

/// (limb) -> where its palm or sole is
static int limb_position(lua_State *lua) {
    api_playing_glory(lua);
    Moment now = glory_now(vm_world(lua));
    LimbPose pose = glory_limb_pose(vm_world(lua), check_limb(lua), &now);
    vm_push_vector(lua, v3_to_public(pose.contact.position));
    return 1;
}

/// Turns `side` towards the eye, if a hand there would be out of sight and reach round a large
/// body. From a distance d, a ball of radius r shows acos(r / d) each way, and a hand sticks out
/// beyond.
static Vec3 within_reach(Vec3 side, Vec3 to_eye, float radius) {
    const float hand_length = 0.09f, least_angle = 0.55f; // Metres; radians.
    // A hand looks small on a huge head, so it must lie well within the outline. Radians.
    float margin = glm_clamp(2.2f * radius, least_angle, 0.85f);
    Vec3 near = v3_direction(to_eye, side);
    float widest = acosf(fminf(radius / v3_length(to_eye), 1)) + hand_length / radius - margin;
    float angle = acosf(glm_clamp(v3_dot(side, near), -1, 1));
    if (!(angle > fmaxf(widest, least_angle))) return side;
    Vec3 axis = v3_direction(v3_cross(near, side), v3(0, 1, 0));
    return quat_rotate(quat_about(fmaxf(widest, least_angle), axis), near);
}

/// Where a palm or a sole meets the flesh that the motion names.
static Waypoint contact_mark(lua_State *lua, MotionFields motion) {
    const float grip_radius = 0.025f; // Of the bar that a gripping hand closes round.
    const float large_radius = 0.2f; // Beyond that of any head or chest that kills are written for.
    const float handle_share = 0.7f; // What sticks out further, as a horn does, is seen and held.
    Simulation *sim = world_simulation(vm_world(lua));
    Waypoint waypoint = check_flesh(lua, motion.flesh);
    Rigid flesh = waypoint.flesh_last_seen;
    Vec3 side = v3_direction(motion.has_point ? motion.point : motion.back, v3(0, 1, 0));
    Vec3 axis = quat_rotate(flesh.rotation, waypoint.flesh.axis), round = v3_cross(axis, side);
    bool is_limb = motion.wraps && v3_length(round) > 0.1f;
    if (is_limb) {
        motion.back = side = glms_vec3_normalize(v3_cross(round, axis));
        motion.fingers = v3_scale(round, copysignf(1, v3_dot(round, motion.fingers)));
        motion.sink += grip_radius;
    }
    Quat rotation = limb_rotation(motion.fingers, motion.back);
    GripPatch patch = grip_patch(sim, &waypoint.flesh, side);
    if (patch.depth > large_radius && !is_limb) {
        Vec3 eye = world_glory(vm_world(lua))->eye.to.pose.position;
        Vec3 nearer = within_reach(side, v3_sub(eye, flesh.position), patch.depth);
        GripPatch shown = grip_patch(sim, &waypoint.flesh, nearer);
        if (shown.depth > handle_share * patch.depth) {
            patch = shown;
            rotation =
                quat_multiply(quat_between(side, motion.wraps ? patch.normal : nearer), rotation);
            side = nearer;
        }
    }
    Rigid contact = {rotation, v3_add_scaled(flesh.position, side, patch.depth - motion.sink)};
    waypoint.pose = rigid_multiply(rigid_inverse(flesh), contact);
    grip_lay_hand(sim, &waypoint.flesh, v3_add_scaled(flesh.position, side, patch.depth),
                  motion.wraps ? patch.depth : 0);
    return waypoint;
}

static int move_limb(lua_State *lua) {
    GoreWorld *world = vm_world(lua);
    MotionFields motion = read_motion(lua, 2);
    Waypoint to = {.space = motion.has_view ? WAYPOINT_VIEW : WAYPOINT_WORLD,
                   .pose = {limb_rotation(motion.fingers, motion.back),
                            motion.has_view ? motion.view : motion.point}};
    if (motion.flesh) to = contact_mark(lua, motion);
    glory_move_limb(world, check_limb(lua), to, motion.curl, motion.timing);
    return 0;
}

static int rest_limb(lua_State *lua) {
    Timing timing = read_motion(lua, 2).timing;
    glory_rest_limb(vm_world(lua), check_limb(lua), timing);
    return 0;
}

/// The held flesh goes to `point` or `view`. It turns by `turn`, or as `fingers` and `back` need.
static int pull(lua_State *lua) {
    GoreWorld *world = vm_world(lua);
    MotionFields motion = read_motion(lua, 2);
    const Waypoint *held = &world_glory(world)->limbs[check_limb(lua)].tween.to;
    Waypoint to = waypoint_in_world(v3(0, 0, 0));
    if (held->space != WAYPOINT_FLESH ||
        !grip_pose(world_simulation(world), &held->flesh, 0, &to.pose))
        return 0;
    to.pose.position = v3_add(motion.has_point ? motion.point : to.pose.position, motion.shift);
    to.pose.rotation =
        quat_multiply(quat_about(v3_length(motion.turn), v3_direction(motion.turn, v3(0, 1, 0))),
                      to.pose.rotation);
    if (motion.has_view) {
        to.space = WAYPOINT_VIEW;
        to.pose = rigid_multiply(rigid_inverse(glory_now(world).view), to.pose);
        to.pose.position = motion.view;
    }
    if (motion.has_back) {
        to.pose.rotation = quat_multiply(limb_rotation(motion.fingers, motion.back),
                                         quat_inverse(held->pose.rotation));
    }
    glory_pull(world, check_limb(lua), to, motion.firmness, motion.timing);
    return 0;
}

static int move_camera(lua_State *lua) {
    GoreWorld *world = vm_world(lua);
    MotionFields motion = read_motion(lua, 1);
    if (motion.has_shift) glory_shift_eye(world, motion.shift, motion.timing);
    if (motion.flesh || motion.has_point) {
        Waypoint focus =
            motion.flesh ? check_flesh(lua, motion.flesh) : waypoint_in_world(motion.point);
        glory_move_focus(world, focus, motion.timing);
        if (motion.has_offset) glory_align_eye(world, focus, motion.offset, motion.timing);
    }
    if (motion.has_roll) world_glory(world)->roll = motion.roll;
    if (motion.has_field_of_view) world_glory(world)->field_of_view = motion.field_of_view;
    return 0;
}

/// (degrees, seconds)
static int turn_victim(lua_State *lua) {
    api_playing_glory(lua);
    float angle = glm_rad((float)vm_check_number(lua, 1, "degrees", -360, 360));
    glory_turn_victim(vm_world(lua), angle, (float)vm_check_number(lua, 2, "seconds", 0, 60));
    return 0;
}

static int shake(lua_State *lua) {
    ViewKey *view_key = &api_playing_glory(lua)->view_key;
    view_key->shake =
        fmaxf(view_key->shake, glm_rad((float)vm_check_number(lua, 1, "degrees", 0, 45)));
    return 0;
}

static int slow(lua_State *lua) {
    Glory *glory = api_playing_glory(lua);
    glory->slow_scale = (float)vm_check_number(lua, 1, "scale", 0, 4);
    glory->slow_seconds_left = (float)vm_check_number(lua, 2, "seconds", 0, 60);
    return 0;
}

typedef struct AngleFields {
    Vec3 position, target;
    float field_of_view;
} AngleFields;

static AngleFields read_angle(lua_State *lua) {
    static const Field fields[] = {
        FIELD(AngleFields, position, FIELD_VECTOR, ANY_PLACE, .required = true),
        FIELD(AngleFields, target, FIELD_VECTOR, ANY_PLACE),
        FIELD(AngleFields, field_of_view, FIELD_ANGLE, FIELD_RANGE(1, 170)),
        {0}};
    AngleFields angle = {.field_of_view = 1};
    api_playing_glory(lua);
    vm_read_fields(lua, 1, fields, &angle);
    return angle;
}

/// (view)
static int check_angle(lua_State *lua) {
    read_angle(lua);
    return 0;
}

/// (view with all its fields, whether it cuts)
static int set_angle(lua_State *lua) {
    AngleFields angle = read_angle(lua);
    glory_set_angle(vm_world(lua), angle.position, angle.target, angle.field_of_view,
                    lua_toboolean(lua, 2));
    return 0;
}

/// () -> what the attacker looks at, whether an angle would show, the way to the sun, and the eye
static int focus(lua_State *lua) {
    const Glory *glory = api_playing_glory(lua);
    vm_push_vector(lua, v3_to_public(glory->view_key.focus));
    lua_pushboolean(lua, !glory->own_shot.is_set);
    vm_push_vector(lua, glory_sun_direction(vm_world(lua)));
    vm_push_vector(lua, v3_to_public(glory->view_key.eye));
    return 4;
}

const luaL_Reg glory_motion_functions[] = {{"set_angle", set_angle},
                                           {"check_angle", check_angle},
                                           {"focus", focus},
                                           {"locate", locate},
                                           {"limb_position", limb_position},
                                           {"move_limb", move_limb},
                                           {"rest_limb", rest_limb},
                                           {"pull", pull},
                                           {"move_camera", move_camera},
                                           {"turn_victim", turn_victim},
                                           {"shake", shake},
                                           {"slow", slow},
                                           {NULL, NULL}};
