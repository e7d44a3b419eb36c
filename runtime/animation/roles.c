#include "animation/roles.h"

#include "base/ascii.h"

#include <string.h>

const char *const role_names[] = {"idle",    "walk",        "run",          "attack",
                                  "hit",     "death",       "death_back",   "death_forward",
                                  "stagger", "get_up_back", "get_up_front", NULL};

enum { WORD_CAPACITY = 32 };

// Lists of words between spaces. In a role's list, earlier words say it more plainly.
static const char *const role_words[ROLE_COUNT] = {
    [ROLE_IDLE] = " idle idling breathe breathing stand standing ",
    [ROLE_WALK] = " walk walking walkcycle shamble stroll trot crawl slither fly flying swim ",
    [ROLE_RUN] = " run running jog jogging sprint gallop ",
    [ROLE_ATTACK] = " attack attacking punch punching bite swipe slash melee kick ",
    [ROLE_HIT] = " hit hurt hitreact gethit damage damaged flinch pain impact react reaction ",
    [ROLE_DEATH] = " death die dying dies dead killed ",
    [ROLE_DEATH_BACK] = "",
    [ROLE_DEATH_FORWARD] = "",
    [ROLE_STAGGER] = " stagger staggered stun stunned dizzy dazed ",
    [ROLE_GET_UP_BACK] = "",
    [ROLE_GET_UP_FRONT] = "",
};
/// Words that exporters and libraries add, which say nothing about the motion.
static const char *const filler_words =
    " loop cycle root armature rig anim animation action clip take base a fwd forward in place ";
/// Words that make a clip a transition, a still, or a different posture.
static const char *const excluding_words =
    " to pose start stop end enter exit crouch crouching sit sitting lie lay sleep jump air up"
    " backwards backward strafe turn block ";

/// Copies the next run of letters in lower case, splitting camelCase, and puts spaces round it.
static bool next_word(const char **name, char word[WORD_CAPACITY]) {
    const unsigned char *next = (const unsigned char *)*name;
    while (*next && !ascii_is_letter(*next)) next++;
    if (!*next) return false;
    int length = 0;
    word[length++] = ' ';
    do {
        if (length < WORD_CAPACITY - 2) word[length++] = (char)ascii_lower(*next);
        next++;
    } while (ascii_is_letter(*next) && !(ascii_is_upper(*next) && ascii_is_lower(next[-1])));
    word[length++] = ' ';
    word[length] = '\0';
    *name = (const char *)next;
    return true;
}

/// How badly a name fits a role: 0 is perfect, and negative is not at all.
static int name_cost(Role role, const char *name) {
    enum { UNKNOWN_WORD_COST = 20, OTHER_ROLE_COST = 200 };
    int best_place = -1, penalty = 0;
    char word[WORD_CAPACITY];
    while (next_word(&name, word)) {
        const char *found = strstr(role_words[role], word);
        if (found) {
            int place = (int)(found - role_words[role]);
            if (best_place < 0 || place < best_place) best_place = place;
        } else if (strstr(excluding_words, word) || strstr(role_words[ROLE_DEATH], word)) {
            return -1;
        } else if (!strstr(filler_words, word)) {
            penalty += UNKNOWN_WORD_COST;
            for (int other = 0; other < ROLE_COUNT; other++) {
                if (strstr(role_words[other], word)) penalty += OTHER_ROLE_COST;
            }
        }
    }
    return best_place < 0 ? -1 : best_place * 2 + penalty;
}

const Clip *role_find_clip(Role role, const Clip *clips, int clip_count) {
    const Clip *best = NULL;
    int least = 0;
    for (int i = 0; i < clip_count; i++) {
        int score = name_cost(role, clips[i].name);
        if (score >= 0 && (!best || score < least)) {
            best = &clips[i];
            least = score;
        }
    }
    return best;
}

Role role_named(const char *name) {
    int role = 0;
    while (role < ROLE_COUNT && strcmp(role_names[role], name) != 0) role++;
    return (Role)role;
}

bool role_loops(Role role) {
    return role == ROLE_IDLE || role == ROLE_WALK || role == ROLE_RUN || role == ROLE_STAGGER;
}
