// The attacker's character controller on a floor that moves.
#include "tests/support/worlds/horde_world.h"

#include "app/window/controller.h"

static void the_attacker_rides_a_deck(void **state) {
    (void)state;
    GoreWorld *world = horde_world_from(
        NULL,
        "gore.scene(function()\n"
        "  local deck = gore.box({ position = { 0, 1, 0 }, size = { 3, 0.2, 3 }, moving = true })\n"
        "  gore.attacker({ position = { 1, 1.1, 0 } })\n"
        "  gore.wait(0.2)\n"
        "  for tick = 1, 90 do\n"
        "    deck:move({ position = { tick / 15, 1 + tick / 30, 0 }, rotation = { 0, tick, 0 } })\n"
        "    gore.wait()\n"
        "  end\n"
        "end)\n");
    Controller controller = controller_start();
    for (int tick = 0; tick < 120; tick++) {
        controller_move(&controller, world, (ControllerInput){0}, 1.0f / 60);
        horde_world_run(world, 1);
    }
    // A quarter turn takes it from the deck's +X to its -Z.
    assert_true(glms_vec3_distance(controller.position, (vec3s){{6, 4.1f, -1}}) < 0.02f);
    gore_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_attacker_rides_a_deck)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
