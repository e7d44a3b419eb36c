#include "tests/support/testing.h"

#include "animation/roles.h"

static const char *choose(Role role, const char *const *names, int count) {
    Clip clips[16];
    for (int i = 0; i < count; i++) clips[i] = (Clip){.name = names[i]};
    const Clip *clip = role_find_clip(role, clips, count);
    return clip ? clip->name : "";
}

#define CHOOSE(role, ...)                                                                          \
    choose(role, (const char *[]){__VA_ARGS__}, COUNT_OF(((const char *[]){__VA_ARGS__})))

TEST(the_plainest_name_wins) {
    assert_string_equal(CHOOSE(ROLE_IDLE, "Pistol_Idle_Loop", "Idle_Loop", "Standing"),
                        "Idle_Loop");
    assert_string_equal(CHOOSE(ROLE_WALK, "WalkBackwards", "zombie-walking.001"),
                        "zombie-walking.001");
    assert_string_equal(CHOOSE(ROLE_HIT, "Block_Hit", "GetHit", "Whitewash"), "GetHit");
    assert_string_equal(CHOOSE(ROLE_DEATH, "Death_A_Pose", "DEATH_02"), "DEATH_02");
}

TEST(transitions_other_postures_and_parts_of_words_do_not_count) {
    assert_string_equal(CHOOSE(ROLE_IDLE, "lay_to_idle", "Sit Idle", "Dead Idle", "Bridle"), "");
    assert_string_equal(CHOOSE(ROLE_DEATH, "Soldier", "Studied"), "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_plainest_name_wins),
        cmocka_unit_test(transitions_other_postures_and_parts_of_words_do_not_count),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
