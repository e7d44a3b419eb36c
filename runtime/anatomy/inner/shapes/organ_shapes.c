// The organs of the trunk.
#include "anatomy/inner/shapes/inner_shapes.h"

static const Vec3 MUSCLE_TINT = {{0.72f, 0.26f, 0.24f}};
static const Vec3 ARTERY_TINT = {{1, 0.8f, 0.7f}};
static const Vec3 VEIN_TINT = {{0.26f, 0.5f, 1}};

static void add_heart_vessels(ShellBuilder *shells) {
    static const Knot AORTA[] = {
        {1.2f, 39.5f, 3.2f, 1.3f, 1.3f, 0.4f}, {0.3f, 43, 3.2f, 1.25f, 1.25f, 0},
        {1.2f, 45.2f, 2.3f, 1.2f, 1.2f, 0},    {3, 45.2f, 0.7f, 1.1f, 1.1f, 0},
        {3.6f, 42.8f, -0.5f, 1, 1, 0.2f},      {3.6f, 43.2f, -0.4f, 0, 0, 1}};
    static const Knot PULMONARY[] = {{2.6f, 39.4f, 5, 1.3f, 1.1f, 0.2f},
                                     {3, 42, 4.2f, 1.05f, 1.05f, 0},
                                     {5.2f, 43.2f, 2.8f, 0.85f, 0.85f, 0},
                                     {4.8f, 43, 3, 0, 0, 1}};
    static const Knot VENA_CAVA[] = {{-1.4f, 39, 2.4f, 1.1f, 1.1f, 0.3f},
                                     {-1.7f, 44.6f, 2, 0.85f, 0.85f, 0},
                                     {-1.7f, 44, 2, 0, 0, 1}};
    static const Knot CORONARY[] = {{3.3f, 39.8f, 5.6f, 0.3f, 0.3f, 0},
                                    {3.1f, 37.6f, 6.9f, 0.3f, 0.3f, 0},
                                    {3.9f, 35.2f, 7, 0.25f, 0.25f, 0},
                                    {4.6f, 33, 6.3f, 0, 0, 0}};
    shells->hull = NO_HULL;
    shells->tint = ARTERY_TINT;
    SHELL_SWEEP(shells, AORTA, .sides = 6);
    SHELL_SWEEP(shells, CORONARY, .sides = 3);
    for (int i = 0; i < 3; i++) {
        float x = 0.7f + (float)i, z = 2.6f - 0.8f * (float)i;
        const Knot branch[] = {{x, 45.2f, z, 0.5f, 0.5f, 0.2f},
                               {1.3f * x - 0.6f, 47.6f, z, 0.4f, 0.4f, 0}};
        SHELL_SWEEP(shells, branch, .sides = 4);
    }
    shells->tint = VEIN_TINT;
    SHELL_SWEEP(shells, PULMONARY, .sides = 6);
    SHELL_SWEEP(shells, VENA_CAVA, .sides = 5);
}

void shape_heart(ShellBuilder *shells) {
    static const Knot VENTRICLES[] = {
        {0.6f, 41.6f, 2.6f, 0, 0, 0.5f},    {0.9f, 40.9f, 2.8f, 2.7f, 2.1f, 0.4f},
        {1.6f, 39.3f, 3.2f, 3.9f, 3.1f, 0}, {2.4f, 37.3f, 3.7f, 4.1f, 3.3f, 0},
        {3.3f, 35.2f, 4.2f, 3.5f, 2.9f, 0}, {4.3f, 33.3f, 4.8f, 2.2f, 1.9f, 0},
        {5, 31.9f, 5.2f, 0, 0, 0.1f}};
    shells->tint = MUSCLE_TINT;
    SHELL_SWEEP(shells, VENTRICLES, .sides = 10);
    shells->tint = v3_lerp(MUSCLE_TINT, VEIN_TINT, 0.25f);
    shell_ball(shells, v3(-1.2f, 38.8f, 3.6f), v3(1.9f, 2.5f, 2.1f), 6); // The right atrium.
    add_heart_vessels(shells);
}

/// `notch` is how much of its inner edge the lung gives up to the heart, in centimetres.
static void add_lung(ShellBuilder *shells, float notch) {
    float half = notch / 2;
    const Knot lobes[] = {{4, 51.4f, -1, 0, 0, 0},
                          {4.2f, 50.2f, -0.8f, 2.2f, 3.4f, 0},
                          {5.6f, 47.2f, -0.6f, 3.6f, 5.4f, 0},
                          {7.1f + half / 2, 42, -0.6f, 4.4f - half / 2, 6.3f, 0},
                          {7.3f + half / 2, 40.8f, -0.6f, 4.1f - half / 2, 5.9f, 0.6f},
                          {7.5f + half, 39.6f, -0.7f, 4.6f - half, 6.3f, 0},
                          {7.9f + half, 35, -0.7f, 4.6f - half, 6.2f, 0},
                          {8.7f + half, 31.2f, -0.8f, 3.9f - half, 5.4f, 0.2f},
                          {8 + half, 33, -0.6f, 0, 0, 0.7f}};
    static const Knot BRONCHUS[] = {{0.25f, 52, 1.5f, 0.8f, 0.8f, 0.1f},
                                    {0.3f, 46.5f, -0.5f, 0.8f, 0.8f, 0},
                                    {4.5f, 43, -1.5f, 0.6f, 0.6f, 0.4f}};
    shells->tint = v3(1, 0.72f, 0.75f);
    SHELL_SWEEP(shells, lobes, .sides = 9, .normal = v3(0.3f, 1, 0.12f));
    shells->hull = NO_HULL;
    shells->tint = v3(1, 1, 1);
    SHELL_SWEEP(shells, BRONCHUS, .sides = 4);
}

void shape_left_lung(ShellBuilder *shells) {
    add_lung(shells, 2.8f);
}

void shape_right_lung(ShellBuilder *shells) {
    shells->mirrored = true;
    add_lung(shells, 0);
}

void shape_liver(ShellBuilder *shells) {
    static const Knot LOBES[] = {
        {-12.4f, 25.6f, 0.4f, 0, 0, 0},     {-11.2f, 25.6f, 0.4f, 3.9f, 3.9f, 0},
        {-8, 26.3f, 1, 4.9f, 5.5f, 0},      {-3.8f, 27.2f, 2.2f, 4.1f, 5, 0},
        {-0.6f, 27.9f, 3, 3.1f, 4.2f, 0},   {0.1f, 28.1f, 3.1f, 2.6f, 3.6f, 0.7f},
        {0.9f, 28.3f, 3.3f, 2.7f, 3.9f, 0}, {4.5f, 29.1f, 3.6f, 1.6f, 3, 0},
        {8, 29.8f, 3.4f, 0, 0, 0}};
    SHELL_SWEEP(shells, LOBES, .sides = 9, .across = v3(0, -1, 0.3f), .normal = v3(1, 0, 0));
    shells->hull = NO_HULL;
    shells->tint = v3(0.3f, 1, 0.5f);
    shell_ball(shells, v3(-5, 23.2f, 5.2f), v3(1.1f, 1.7f, 1.3f), 5); // The gall bladder.
}

void shape_kidney(ShellBuilder *shells) {
    static const Knot BEAN[] = {
        {4.6f, 24.6f, -4.6f, 0, 0, 0},       {5.3f, 23.8f, -4.6f, 1.8f, 1.3f, 0},
        {6.4f, 22, -4.5f, 2.4f, 1.7f, 0},    {7.3f, 19.8f, -4.4f, 1.9f, 1.7f, 0.1f},
        {6.9f, 17.6f, -4.3f, 2.4f, 1.7f, 0}, {6.1f, 15.8f, -4.2f, 1.8f, 1.3f, 0},
        {5.5f, 15, -4.2f, 0, 0, 0}};
    static const Knot URETER[] = {{6, 19.9f, -4.3f, 0.7f, 0.7f, 0.4f},
                                  {3.8f, 19.2f, -3.6f, 0.4f, 0.4f, 0},
                                  {3.2f, 15.5f, -3, 0.3f, 0.3f, 0}};
    shells->tint = v3(0.7f, 0.35f, 0.4f);
    SHELL_SWEEP(shells, BEAN, .sides = 7, .normal = v3(0, 1, 0));
    shells->hull = NO_HULL;
    shells->tint = v3(1, 1, 1);
    SHELL_SWEEP(shells, URETER, .sides = 3, .across = v3(0, 0, 1));
}

/// It winds from side to side down the belly, wandering as it goes.
static void add_small_intestine(ShellBuilder *shells) {
    enum { KNOTS = 51 };
    const float passes = 5, radius = 1.5f;
    Knot coil[KNOTS];
    for (int i = 0; i < KNOTS; i++) {
        float t = (float)i / (KNOTS - 1), turn = PI * passes * t;
        float sway = asinf(0.94f * cosf(turn)) / asinf(0.94f);
        float descent = t + sinf(2 * turn) / (2 * PI * passes);
        float size = i == 0 || i == KNOTS - 1 ? 0 : radius;
        float wander = sinf(3.3f * turn + 1);
        coil[i] = (Knot){(6.4f - 1.8f * t * t) * sway,
                         glm_lerp(17.4f, 4, descent) + 0.75f * sinf(4.1f * turn),
                         5.2f - 1.6f * sway * sway - t + 1.1f * wander,
                         size,
                         size,
                         0.2f - 0.2f * wander};
    }
    SHELL_SWEEP(shells, coil, .sides = 5, .across = v3(0, 0, 1));
}

/// It frames the small intestine, in pouches.
static void add_colon(ShellBuilder *shells) {
    static const Vec3 PATH[] = {
        {{-7.4f, 6.5f, 2.4f}}, {{-9, 10.5f, 2}},       {{-9.8f, 14.5f, 2}},   {{-9.2f, 18.4f, 3}},
        {{-5.8f, 20.2f, 5}},   {{-1.9f, 19.7f, 6.2f}}, {{2, 19.7f, 6.2f}},    {{5.9f, 20.6f, 5.2f}},
        {{9.4f, 19.6f, 2.8f}}, {{10, 15.4f, 1.6f}},    {{9.4f, 11.2f, 1.4f}}, {{7.6f, 7.2f, 1}},
        {{4, 4.6f, -0.6f}},    {{0.5f, 3, -2.6f}}};
    Knot pouches[2 * COUNT_OF(PATH) - 1];
    for (int i = 0; i < COUNT_OF(pouches); i++) {
        Vec3 point = v3_lerp(PATH[i / 2], PATH[(i + 1) / 2], 0.5f);
        bool crease = i % 2, end = i == 0 || i == COUNT_OF(pouches) - 1;
        float radius = end ? 0 : crease ? 1.65f : 2.15f;
        pouches[i] = (Knot){point.x, point.y, point.z, radius, radius, crease ? 0.5f : 0};
    }
    SHELL_SWEEP(shells, pouches, .sides = 5, .across = v3(0, 0, 1));
}

void shape_guts(ShellBuilder *shells) {
    static const Knot STOMACH[] = {{7.6f, 30, -0.6f, 0, 0, 0},
                                   {8, 28.4f, 0, 2.9f, 2.8f, 0.1f},
                                   {7.6f, 25.2f, 1.8f, 3.3f, 3, 0},
                                   {4.4f, 23.4f, 3.8f, 2.3f, 2.3f, 0},
                                   {0.4f, 23.4f, 3.8f, 1.4f, 1.4f, 0.1f},
                                   {-2, 22, 1.5f, 0, 0, 0.5f}};
    shells->tint = v3(1, 0.85f, 0.85f);
    add_small_intestine(shells);
    shells->tint = v3(0.75f, 0.72f, 0.7f);
    add_colon(shells);
    shells->hull = NO_HULL;
    shells->tint = v3(1, 1, 1);
    SHELL_SWEEP(shells, STOMACH, .sides = 7);
}

void shape_groin(ShellBuilder *shells) {
    shell_ball(shells, v3(0, -2.2f, 2.2f), v3(3.4f, 3.4f, 3.4f), 6);
}

void shape_lump(ShellBuilder *shells) {
    int first = shells->vertices.count;
    shell_ball(shells, v3(0, 0, 0), v3(1, 1, 1), 12);
    for (int i = first; i < shells->vertices.count; i++) {
        ShellVertex *vertex = &shells->vertices.items[i];
        Vec3 p = vertex->position;
        float bump = sinf(4 * p.x + 1) * sinf(4 * p.y + 2) * sinf(4 * p.z + 3);
        shell_place(vertex, v3_scale(p, 1 + 0.18f * bump), -0.7f * bump);
    }
}
