// The motions that a glory kill's vocabulary is made of. Only the prelude calls these.
#include "bindings/api/lua_glory.h"

/// Every motion takes the same table, and reads what applies to it.
typedef struct Order {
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
} Order;

static const char *const ease_names[] = {"smooth", "in", "out", "linear", "overshoot", NULL};
static const Field order_fields[] = {
    {.name = "seconds",
     .type = FIELD_NUMBER,
     .offset = offsetof(Order, timing.seconds),
     FIELD_RANGE(0, 60)},
    {.name = "ease",
     .type = FIELD_CHOICE,
     .offset = offsetof(Order, timing.ease),
     .choices = ease_names},
    {.name = "arc", .type = FIELD_VECTOR, .offset = offsetof(Order, timing.arc), ANY_SPEED},
    FIELD(Order, point, FIELD_VECTOR, ANY_PLACE, FIELD_FLAG(Order, has_point)),
    FIELD(Order, view, FIELD_VECTOR, ANY_SPEED, FIELD_FLAG(Order, has_view)),
    FIELD(Order, offset, FIELD_VECTOR, ANY_SPEED, FIELD_FLAG(Order, has_offset)),
    FIELD(Order, shift, FIELD_VECTOR, ANY_SPEED, FIELD_FLAG(Order, has_shift)),
    FIELD(Order, flesh, FIELD_STRING),
    FIELD(Order, wraps, FIELD_BOOL),
    FIELD(Order, fingers, FIELD_VECTOR, ANY_PLACE),
    FIELD(Order, back, FIELD_VECTOR, ANY_PLACE, FIELD_FLAG(Order, has_back)),
    FIELD(Order, turn, FIELD_VECTOR, ANY_SPEED),
    FIELD(Order, curl, FIELD_NUMBER, FIELD_RANGE(0, 2), FIELD_FLAG(Order, has_curl)),
    FIELD(Order, sink, FIELD_NUMBER, FIELD_RANGE(-10, 10)),
    FIELD(Order, firmness, FIELD_NUMBER, FIELD_RANGE(0, 1)),
    FIELD(Order, roll, FIELD_ANGLE, FIELD_RANGE(-90, 90), FIELD_FLAG(Order, has_roll)),
    FIELD(Order, field_of_view, FIELD_ANGLE, FIELD_RANGE(10, 140),
          FIELD_FLAG(Order, has_field_of_view)),
    {0}};

static Order read_order(lua_State *lua, int index) {
    Order order = {.firmness = 1};
    api_playing_glory(lua);
    vm_read_fields(lua, index, order_fields, &order);
    return order;
}

static AttackerLimb check_limb(lua_State *lua) {
    return (AttackerLimb)vm_check_number(lua, 1, "limb", 0, ATTACKER_LIMB_COUNT - 1);
}

static Mark check_flesh(lua_State *lua, const char *name) {
    GoreWorld *world = vm_world(lua);
    Actor *victim = world_actor(world, ID_OF(GoreActorId, api_playing_glory(lua)->victim));
    Grip grip;
    if (!victim || !grip_find(&world->sim, victim, name, &grip, &world->error))
        vm_fail(lua, NULL, "%s", world->error.message);
    return mark_on_flesh(&world->sim, &grip);
}

/// (name) -> its centre, its radius, the name of its part, and the actor that has it
static int locate(lua_State *lua) {
    Mark mark = check_flesh(lua, api_check_part_name(lua, 1));
    const Actor *holder = grip_holder(&vm_world(lua)->sim, &mark.flesh);
    if (!holder) vm_fail(lua, NULL, "nothing is left of \"%s\"", api_check_part_name(lua, 1));
    vm_push_vector(lua, v3_to_public(mark.flesh_last_seen.position));
    lua_pushnumber(lua, mark.flesh.radius);
    lua_pushstring(lua, actor_anatomy(holder)->parts[mark.flesh.part].name);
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

/// Where a palm or a sole meets the flesh that the order names.
static Mark contact_mark(lua_State *lua, Order order) {
    const float grip_radius = 0.025f; // Of the bar that a gripping hand closes round.
    Mark mark = check_flesh(lua, order.flesh);
    Rigid flesh = mark.flesh_last_seen;
    Vec3 side = v3_direction(order.has_point ? order.point : order.back, v3(0, 1, 0));
    Vec3 axis = quat_rotate(flesh.rotation, mark.flesh.axis), round = v3_cross(axis, side);
    if (order.wraps && v3_length(round) > 0.1f) {
        order.back = side = glms_vec3_normalize(v3_cross(round, axis));
        order.fingers = v3_scale(round, copysignf(1, v3_dot(round, order.fingers)));
        order.sink += grip_radius;
    }
    float depth = grip_depth(&vm_world(lua)->sim, &mark.flesh, side) - order.sink;
    Rigid contact = {limb_rotation(order.fingers, order.back),
                     v3_add_scaled(flesh.position, side, depth)};
    mark.pose = rigid_multiply(rigid_inverse(flesh), contact);
    return mark;
}

static int move_limb(lua_State *lua) {
    GoreWorld *world = vm_world(lua);
    Order order = read_order(lua, 2);
    Mark to = {.space = order.has_view ? MARK_VIEW : MARK_WORLD,
               .pose = {limb_rotation(order.fingers, order.back),
                        order.has_view ? order.view : order.point}};
    if (order.flesh) to = contact_mark(lua, order);
    glory_move_limb(world, check_limb(lua), to, order.curl, order.timing);
    return 0;
}

static int rest_limb(lua_State *lua) {
    Timing timing = read_order(lua, 2).timing;
    glory_rest_limb(vm_world(lua), check_limb(lua), timing);
    return 0;
}

/// The held flesh goes to `point` or `view`. It turns by `turn`, or as `fingers` and `back` need.
static int pull(lua_State *lua) {
    GoreWorld *world = vm_world(lua);
    Order order = read_order(lua, 2);
    const Mark *held = &world_glory(world)->limbs[check_limb(lua)].travel.to;
    Mark to = mark_in_world(v3(0, 0, 0));
    if (held->space != MARK_FLESH || !grip_pose(&world->sim, &held->flesh, 0, &to.pose)) return 0;
    to.pose.position = v3_add(order.has_point ? order.point : to.pose.position, order.shift);
    to.pose.rotation = quat_multiply(
        quat_about(v3_length(order.turn), v3_direction(order.turn, v3(0, 1, 0))), to.pose.rotation);
    if (order.has_view) {
        to.space = MARK_VIEW;
        to.pose = rigid_multiply(rigid_inverse(glory_now(world).view), to.pose);
        to.pose.position = order.view;
    }
    if (order.has_back) {
        to.pose.rotation = quat_multiply(limb_rotation(order.fingers, order.back),
                                         quat_inverse(held->pose.rotation));
    }
    glory_pull(world, check_limb(lua), to, order.firmness, order.timing);
    return 0;
}

static int move_camera(lua_State *lua) {
    GoreWorld *world = vm_world(lua);
    Order order = read_order(lua, 1);
    if (order.has_shift) glory_shift_eye(world, order.shift, order.timing);
    if (order.flesh || order.has_point) {
        Mark focus = order.flesh ? check_flesh(lua, order.flesh) : mark_in_world(order.point);
        glory_move_focus(world, focus, order.timing);
        if (order.has_offset) glory_align_eye(world, focus, order.offset, order.timing);
    }
    if (order.has_roll) world_glory(world)->roll = order.roll;
    if (order.has_field_of_view) world_glory(world)->field_of_view = order.field_of_view;
    return 0;
}

/// (degrees, seconds)
static int turn_victim(lua_State *lua) {
    Glory *glory = api_playing_glory(lua);
    float angle = glm_rad((float)vm_check_number(lua, 1, "degrees", -360, 360));
    double steps = ceil(vm_check_number(lua, 2, "seconds", 0, 60) * TICKS_IN_A_SECOND) + 1;
    glory->turn = angle / (float)steps * TICKS_IN_A_SECOND;
    glory->turn_end = ((double)vm_world(lua)->sim.step + steps - 0.5) / TICKS_IN_A_SECOND;
    return 0;
}

static int shake(lua_State *lua) {
    Glance *glance = &api_playing_glory(lua)->glance;
    glance->shake = fmaxf(glance->shake, glm_rad((float)vm_check_number(lua, 1, "degrees", 0, 45)));
    return 0;
}

static int slow(lua_State *lua) {
    Glory *glory = api_playing_glory(lua);
    glory->slow_scale = (float)vm_check_number(lua, 1, "scale", 0, 4);
    glory->slow_seconds_left = (float)vm_check_number(lua, 2, "seconds", 0, 60);
    return 0;
}

const luaL_Reg glory_motion_functions[] = {{"locate", locate},
                                           {"limb_position", limb_position},
                                           {"move_limb", move_limb},
                                           {"rest_limb", rest_limb},
                                           {"pull", pull},
                                           {"move_camera", move_camera},
                                           {"turn_victim", turn_victim},
                                           {"shake", shake},
                                           {"slow", slow},
                                           {NULL, NULL}};
