#include "tests/support/models/tube_rig.h"

static const float SIDES[] = {1, -1};
static const float SHEET = 0.003f; ///< Half the thickness of cloth or a wing, in metres.

/// Draws a chain of bones, each with a tube to the next. Points are given for the left side.
typedef struct Pen {
    TubeRig *rig;
    float side;        ///< 0 on the body's axis.
    int parent, flesh; ///< The next bone's parent, and the bone whose skin it continues.
    Vec3 at;
    RigStyle style;
} Pen;

static Vec3 sided(const Pen *pen, Vec3 point) {
    return v3(pen->side < 0 ? -point.x : point.x, point.y, point.z);
}

static int draw_oval(Pen *pen, const char *name, Vec3 to, float radius, float depth) {
    Vec3 from = sided(pen, pen->at);
    int bone =
        tube_rig_bone(pen->rig, name, pen->side, pen->style == RIG_FLAT ? 0 : pen->parent, from);
    tube_rig_tube(pen->rig, bone, pen->flesh, from, sided(pen, to), radius, depth);
    pen->at = to;
    return pen->parent = pen->flesh = bone;
}

static int draw(Pen *pen, const char *name, Vec3 to, float radius) {
    return draw_oval(pen, name, to, radius, radius);
}

static Pen branch(const Pen *trunk, float side, int parent, Vec3 at) {
    return (Pen){trunk->rig, side, parent, parent, at, trunk->style};
}

static Pen start(RigStyle style, Vec3 at) {
    TubeRig *rig = tube_rig_create();
    return (Pen){rig, 0, tube_rig_bone(rig, "root", 0, -1, v3(0, 0, 0)), -1, at, style};
}

static void draw_long_bone(Pen *pen, const char *name, Vec3 to, float radius) {
    int joint = -1;
    if (pen->style == RIG_BIPED) {
        Pen twist = *pen;
        Vec3 middle = v3_lerp(pen->at, to, 0.5f);
        draw(&twist, name, middle, radius);
        int bone = tube_rig_bone(pen->rig, name, pen->side, pen->parent, sided(pen, pen->at));
        tube_rig_tube(pen->rig, bone, twist.flesh, sided(pen, middle), sided(pen, to), radius,
                      radius);
        *pen = branch(pen, pen->side, bone, to);
        return;
    }
    if (pen->style == RIG_TWIST) {
        joint = pen->parent =
            tube_rig_bone(pen->rig, name, pen->side, pen->parent, sided(pen, pen->at));
    }
    if (pen->style == RIG_TWIST || pen->style == RIG_FLAT) {
        draw(pen, name, v3_lerp(pen->at, to, 0.5f), radius);
    }
    draw(pen, name, to, radius);
    if (joint >= 0) pen->parent = joint;
}

static void draw_arm(Pen pen, Vec3 arm) {
    Vec3 elbow = v3_add_scaled(PERSON_SHOULDER, arm, PERSON_UPPER_ARM);
    Vec3 wrist = v3_add_scaled(elbow, arm, PERSON_FOREARM),
         knuckle = v3_add_scaled(wrist, arm, 0.09f);
    draw(&pen, "shoulder", PERSON_SHOULDER, 0.05f);
    draw_long_bone(&pen, "upper_arm", elbow, 0.048f);
    draw_long_bone(&pen, "forearm", wrist, 0.038f);
    int hand = draw(&pen, "hand", knuckle, 0.03f);
    for (int i = -1; i <= 1; i++) {
        Pen finger =
            branch(&pen, pen.side, hand, v3_add_scaled(knuckle, v3_perpendicular(arm), 0.02f * i));
        for (int k = 0; k < 2; k++)
            draw(&finger, "finger", v3_add_scaled(finger.at, arm, 0.045f), 0.008f);
    }
    if (pen.style == RIG_TWIST) tube_rig_bone(pen.rig, "ik_hand", pen.side, 0, sided(&pen, wrist));
    if (pen.style == RIG_DRESSED && pen.side < 0) {
        Vec3 grip = sided(&pen, knuckle);
        tube_rig_tube(pen.rig, hand, -1, grip, v3_add(grip, v3(0, 1.1f, 0.4f)), 0.02f, 0.03f);
    }
}

static void draw_leg(Pen pen) {
    draw_long_bone(&pen, "thigh", PERSON_KNEE, 0.08f);
    draw_long_bone(&pen, "shin", PERSON_ANKLE, 0.055f);
    if (pen.style == RIG_TWIST) {
        tube_rig_bone(pen.rig, "knee_pole", pen.side, 0, sided(&pen, v3(0.1f, 0.5f, 1)));
        pen.parent = 0;
    }
    draw_oval(&pen, "foot", v3(0.1f, 0.035f, 0.13f), 0.045f, 0.035f);
    draw_oval(&pen, "toe", v3(0.1f, 0.035f, 0.2f), 0.045f, 0.035f);
}

static void draw_drape(Pen pen, const char *name, Vec3 step, float radius, float depth) {
    pen.flesh = -1;
    for (int i = 0; i < 3; i++) draw_oval(&pen, name, v3_add(pen.at, step), radius, depth);
}

TubeRig *tube_rig_person(RigStyle style, Vec3 arm) {
    Pen pen = start(style, v3(0, 0.88f, 0));
    int pelvis = draw_oval(&pen, "hips", v3(0, 0.99f, 0), 0.17f, 0.11f);
    int spine = draw_oval(&pen, "spine", v3(0, 1.1f, 0), 0.16f, 0.11f);
    draw_oval(&pen, "spine1", v3(0, 1.28f, 0), 0.15f, 0.11f);
    int chest = draw_oval(&pen, "spine2", PERSON_NECK, 0.18f, 0.12f);
    int neck = draw(&pen, "neck", v3(0, 1.58f, 0), 0.05f);
    int head = draw(&pen, "head", v3(0, 1.8f, 0), 0.095f);
    for (int i = 0; i < 2; i++) {
        float side = SIDES[i];
        Pen leg = branch(&pen, side, pelvis, PERSON_HIP);
        Pen clavicle = branch(&pen, side, chest, v3(0.03f, 1.45f, 0));
        if (style == RIG_BIPED) leg.parent = spine, clavicle.parent = neck;
        draw_leg(leg);
        draw_arm(clavicle, arm);
        if (style != RIG_DRESSED) continue;
        draw_drape(branch(&pen, side, head, v3(0.12f, 1.75f, -0.05f)), "hair", v3(0.03f, -0.25f, 0),
                   0.04f, 0.04f);
        draw_drape(branch(&pen, side, pelvis, v3(0.1f, 0.98f, 0.12f)), "skirt",
                   v3(0.02f, -0.29f, 0.05f), 0.1f, SHEET);
        draw_drape(branch(&pen, side, pelvis, v3(0.1f, 0.98f, -0.12f)), "skirt",
                   v3(0.02f, -0.29f, -0.05f), 0.1f, SHEET);
    }
    if (style == RIG_DRESSED) {
        draw_drape(branch(&pen, 0, chest, v3(0, 1.42f, -0.14f)), "cape", v3(0, -0.35f, -0.1f), 0.3f,
                   SHEET);
    }
    return pen.rig;
}

static void draw_tail(Pen pen, Vec3 step, float radius) {
    for (int i = 0; i < 4; i++) draw(&pen, "tail", v3_add(pen.at, step), radius * (1 - 0.2f * i));
}

static void draw_wing(Pen pen, float span) {
    for (int i = 0; i < 3; i++) {
        draw_oval(&pen, "wing", v3_add(pen.at, v3(span / 3, 0.02f, 0)), SHEET, span / 6);
    }
}

/// A leg that stands on its toes. Its knee points forwards by `knee` metres.
static void draw_animal_leg(Pen pen, float knee, float radius) {
    Vec3 hip = pen.at;
    draw(&pen, "upper_leg", v3(hip.x, 0.64f * hip.y, hip.z + knee), radius);
    draw(&pen, "lower_leg", v3(hip.x, 0.3f * hip.y, hip.z - knee / 2), 0.7f * radius);
    draw(&pen, "foot", v3(hip.x, radius / 2, hip.z), radius / 2);
    draw(&pen, "toe", v3(hip.x, radius / 2, hip.z + 0.12f * hip.y), radius / 2);
}

TubeRig *tube_rig_dog(bool wings) {
    Pen pen = start(RIG_PLAIN, v3(0, 0.55f, -0.35f));
    int pelvis = draw(&pen, "hips", v3(0, 0.55f, -0.05f), 0.11f);
    draw(&pen, "spine", v3(0, 0.55f, 0.15f), 0.12f);
    int chest = draw(&pen, "spine1", v3(0, 0.57f, 0.35f), 0.13f);
    draw(&pen, "neck", v3(0, 0.7f, 0.52f), 0.06f);
    int head = draw(&pen, "head", v3(0, 0.7f, 0.72f), 0.075f);
    draw_tail(branch(&pen, 0, pelvis, v3(0, 0.6f, -0.37f)), v3(0, 0.01f, -0.1f), 0.025f);
    for (int i = 0; i < 2; i++) {
        Pen ear = branch(&pen, SIDES[i], head, v3(0.05f, 0.75f, 0.55f));
        draw(&ear, "ear", v3(0.07f, 0.85f, 0.55f), 0.02f);
        draw_animal_leg(branch(&pen, SIDES[i], pelvis, v3(0.09f, 0.5f, -0.3f)), 0.07f, 0.05f);
        draw_animal_leg(branch(&pen, SIDES[i], chest, v3(0.09f, 0.5f, 0.28f)), -0.06f, 0.04f);
        if (wings) draw_wing(branch(&pen, SIDES[i], chest, v3(0.08f, 0.66f, 0.2f)), 1);
    }
    return pen.rig;
}

TubeRig *tube_rig_spider(int pairs) {
    Pen pen = start(RIG_PLAIN, v3(0, 0.2f, -0.15f));
    int body = draw(&pen, "body", v3(0, 0.2f, 0.15f), 0.1f);
    int head = draw(&pen, "head", v3(0, 0.2f, 0.3f), 0.07f);
    Pen abdomen = branch(&pen, 0, body, v3(0, 0.22f, -0.17f));
    draw(&abdomen, "abdomen", v3(0, 0.25f, -0.55f), 0.15f);
    for (int i = 0; i < 2 * pairs; i++) {
        int pair = i / 2;
        float place = 1 - 2 * (float)pair / (float)(pairs - 1);
        Vec3 out = v3(cosf(place), 0, sinf(place)), hip = v3(0.09f, 0.2f, 0.12f * place);
        Pen leg = branch(&pen, SIDES[i % 2], body, hip);
        draw(&leg, "leg", v3_add_scaled(v3(hip.x, 0.42f, hip.z), out, 0.22f), 0.025f);
        draw(&leg, "leg", v3_add_scaled(v3(hip.x, 0.28f, hip.z), out, 0.5f), 0.02f);
        draw(&leg, "leg", v3_add_scaled(v3(hip.x, 0, hip.z), out, 0.6f), 0.012f);
        Pen fang = branch(&pen, SIDES[i % 2], head, v3(0.04f, 0.18f, 0.3f));
        if (i < 2) draw(&fang, "fang", v3(0.04f, 0.12f, 0.36f), 0.012f);
    }
    return pen.rig;
}

TubeRig *tube_rig_dinosaur(void) {
    Pen pen = start(RIG_PLAIN, v3(0, 1.3f, -0.2f));
    int pelvis = draw(&pen, "hips", v3(0, 1.33f, 0.3f), 0.3f);
    int chest = draw(&pen, "spine", v3(0, 1.45f, 0.9f), 0.3f);
    draw(&pen, "neck", v3(0, 1.8f, 1.25f), 0.15f);
    draw(&pen, "head", v3(0, 1.8f, 1.85f), 0.2f);
    draw_tail(branch(&pen, 0, pelvis, v3(0, 1.3f, -0.22f)), v3(0.03f, 0, -0.45f), 0.2f);
    for (int i = 0; i < 2; i++) {
        draw_animal_leg(branch(&pen, SIDES[i], pelvis, v3(0.27f, 1.25f, 0)), 0.2f, 0.16f);
        Pen arm = branch(&pen, SIDES[i], chest, v3(0.28f, 1.3f, 0.75f));
        draw(&arm, "upper_arm", v3(0.33f, 1.1f, 0.75f), 0.05f);
        draw(&arm, "forearm", v3(0.33f, 1.02f, 0.93f), 0.04f);
        draw(&arm, "hand", v3(0.33f, 0.97f, 1.05f), 0.03f);
    }
    return pen.rig;
}

TubeRig *tube_rig_bird(void) {
    Pen pen = start(RIG_PLAIN, v3(0, 0.32f, -0.1f));
    int pelvis = draw(&pen, "hips", v3(0, 0.34f, 0.02f), 0.08f);
    int chest = draw(&pen, "spine", v3(0, 0.38f, 0.15f), 0.09f);
    draw(&pen, "neck", v3(0, 0.48f, 0.2f), 0.03f);
    draw(&pen, "head", v3(0, 0.48f, 0.32f), 0.045f);
    Pen tail = branch(&pen, 0, pelvis, v3(0, 0.32f, -0.11f));
    draw_oval(&tail, "tail", v3(0, 0.3f, -0.35f), 0.07f, SHEET);
    for (int i = 0; i < 2; i++) {
        draw_animal_leg(branch(&pen, SIDES[i], pelvis, v3(0.05f, 0.28f, -0.03f)), 0.04f, 0.022f);
        draw_wing(branch(&pen, SIDES[i], chest, v3(0.07f, 0.4f, 0.08f)), 0.55f);
    }
    return pen.rig;
}

TubeRig *tube_rig_snake(int bones) {
    Pen pen = start(RIG_PLAIN, v3(0, 0.07f, 1));
    for (int i = 1; i <= bones; i++) {
        float share = (float)i / (float)bones;
        draw(&pen, i == 1 ? "head" : "spine", v3(0, 0.07f, 1 - 2 * share),
             0.07f - 0.055f * share * share);
    }
    return pen.rig;
}
