// The bones and organs of the head.
#include "anatomy/inner/shapes/inner_shapes.h"

/// The skull's outline at one height.
typedef struct Contour {
    float y, half_width, front, back;
} Contour;

static const Contour SKULL_CONTOURS[] = {
    {5.3f, 2.8f, 9.1f, 3.2f},   {6.4f, 3.0f, 9.1f, 2.4f},   {7.2f, 3.5f, 8.9f, 0},
    {7.9f, 5.3f, 8.8f, -4.5f},  {8.7f, 6.2f, 8.9f, -6.5f},  {9.6f, 6.4f, 9.1f, -7.8f},
    {10.4f, 6.4f, 9.2f, -8.6f}, {11.3f, 6.4f, 9.1f, -9.1f}, {12.3f, 6.5f, 9.0f, -9.5f},
    {13.2f, 6.7f, 9.3f, -9.7f}, {14.1f, 6.9f, 9.7f, -9.7f}, {15.2f, 7.1f, 9.2f, -9.7f},
    {17.0f, 7.1f, 8.7f, -9.3f}, {18.9f, 6.4f, 7.5f, -8.2f}, {20.5f, 5.0f, 5.4f, -6.4f},
    {21.6f, 2.8f, 2.6f, -3.9f},
};
/// Degrees from the nose to the nape. They crowd in the face, where the detail is.
static const float SKULL_MERIDIANS[] = {0, 6, 12, 20, 28, 37, 46, 56, 68, 86, 108, 132, 156, 180};

/// An opening in the face, as seen from the front.
typedef struct Cavity {
    float x, y, half_width, half_height;
    float taper; ///< How much narrower it is at the top.
    float slant; ///< How far it drops for each centimetre outwards.
    float depth;
} Cavity;

static const Cavity EYE_SOCKET = {3.1f, 11.6f, 2.1f, 1.85f, 0, 0.1f, 2.8f};
static const Cavity NOSE_OPENING = {0, 8.7f, 1.05f, 1.65f, 0.5f, 0, 2};

/// Sinks points within the cavity, and draws those near its rim on to it, so that few vertices
/// give a clean outline. Returns the shadow.
static float carve(Vec3 *point, const Cavity *cavity) {
    const float rim_inside = 0.84f, rim_outside = 1.24f;
    float x = point->x - cavity->x, y = point->y - cavity->y;
    float v = (y + cavity->slant * x) / cavity->half_height;
    float u = x / (cavity->half_width * (1 - cavity->taper * glm_clamp(v, -1, 1)));
    float distance = powf(powf(fabsf(u), 2.6f) + powf(fabsf(v), 2.6f), 1 / 2.6f);
    if (distance > rim_outside) return 0;
    if (distance < rim_inside) {
        point->z -= cavity->depth * (1 - 0.4f * distance * distance);
        return 1;
    }
    point->x = cavity->x + x / distance;
    point->y = cavity->y + y / distance;
    return 0.15f;
}

/// 1 at the centre of a patch on the side of the head, falling to 0 at its edge.
static float side_falloff(Vec3 point, float y, float z, float radius) {
    return fmaxf(0, 1 - hypotf(point.y - y, point.z - z) / radius);
}

static void place_skull_vertex(ShellVertex *vertex, const Contour *contour, int meridian,
                               float side) {
    float angle = glm_rad(SKULL_MERIDIANS[meridian]), forward = cosf(angle);
    if (forward > 0) forward = powf(forward, 0.5f); // The face is flatter than an ellipse.
    Vec3 point = v3(contour->half_width * sinf(angle), contour->y,
                    glm_lerp(contour->back, contour->front, (forward + 1) / 2));
    float shadow = 0;
    if (point.z > 5) shadow = carve(&point, &EYE_SOCKET) + carve(&point, &NOSE_OPENING);
    if (point.x > 3) {
        float temple = side_falloff(point, 11, 2.6f, 3.8f),
              cheek = side_falloff(point, 6.8f, 4.5f, 3);
        point.x -= 1.1f * temple;
        shadow += 0.7f * temple + 0.8f * cheek;
    }
    if (point.y < 8 && point.z < 4) shadow += 0.35f;
    point.x *= side;
    shell_place(vertex, point, shadow);
}

/// A row of teeth along the gums, from `root` to `edge` in height.
static void add_teeth(ShellBuilder *shells, float root, float edge, float front) {
    static const struct {
        float x, setback, half_width;
    } TEETH[] = {{0.43f, 0, 0.56f},
                 {1.2f, 0.25f, 0.5f},
                 {1.85f, 0.75f, 0.52f},
                 {2.25f, 1.55f, 0.56f},
                 {2.45f, 2.55f, 0.68f}};
    shells->tint = v3(1, 1, 1);
    for (int i = 0; i < 2 * COUNT_OF(TEETH); i++) {
        shells->mirrored = i % 2;
        float x = TEETH[i / 2].x, z = front - TEETH[i / 2].setback, size = TEETH[i / 2].half_width;
        float turn = PI / 4 + x / 2;
        const Knot tooth[] = {{x, root, z - 0.1f, size * 0.8f, size * 0.8f, 0.45f},
                              {x, edge, z, size * 0.92f, size * 0.92f, 0}};
        SHELL_SWEEP(shells, tooth, .sides = 4, .across = v3(cosf(turn), 0, -sinf(turn)));
    }
    shells->mirrored = false;
}

/// Bone is duller than the teeth, which share its material.
static const Vec3 SKULL_TINT = {{0.92f, 0.88f, 0.8f}};

void shape_skull(ShellBuilder *shells) {
    int half = COUNT_OF(SKULL_MERIDIANS) - 1;
    Rings rings = {COUNT_OF(SKULL_CONTOURS), 2 * half, true, true};
    shells->tint = SKULL_TINT;
    ShellVertex *vertex = shell_begin(shells, rings);
    if (!vertex) return;
    shell_place(vertex++, v3(0, 5.8f, 6), 0.8f);
    for (int ring = 0; ring < rings.count; ring++)
        for (int i = 0; i < rings.sides; i++)
            place_skull_vertex(vertex++, &SKULL_CONTOURS[ring], i <= half ? i : rings.sides - i,
                               i <= half ? 1 : -1);
    shell_place(vertex, v3(0, SKULL_SIZE.y, -0.7f), 0);
    shell_end(shells, rings);

    static const Knot CHEEKBONE[] = {{4.2f, 8.6f, 7.0f, 0, 0, 0},
                                     {5.4f, 8.8f, 5.9f, 1.1f, 0.7f, 0},
                                     {6.4f, 9.1f, 3.4f, 0.6f, 0.4f, 0},
                                     {6.5f, 9.4f, 0.6f, 0.5f, 0.35f, 0},
                                     {5.9f, 9.8f, -2.0f, 0, 0, 0.1f}};
    for (int side = 0; side < 2; side++) {
        shells->mirrored = side;
        SHELL_SWEEP(shells, CHEEKBONE, .sides = 4, .across = v3(0, 1, 0));
    }
    add_teeth(shells, 5.7f, SKULL_BITE_Y + 0.08f, 8.7f);
}

void shape_jawbone(ShellBuilder *shells) {
    enum { HALF = 6, COLUMNS = 3 };
    // From the chin to the hinge; each row runs from the upper edge to the lower.
    static const PlatePoint SIDE[HALF + 1][COLUMNS] = {
        {{0, 3.2f, 8.4f, 0.9f, 0.2f}, {0, 1.5f, 8.4f, 1.4f, 0}, {0, 0.1f, 8.5f, 0.8f, 0}},
        {{1.6f, 3.2f, 7.8f, 0.9f, 0.2f}, {1.8f, 1.6f, 7.7f, 1.4f, 0}, {1.8f, 0.2f, 7.8f, 0.8f, 0}},
        {{2.6f, 3.3f, 5.8f, 1, 0.2f}, {3.1f, 2, 5.5f, 1.4f, 0}, {3.2f, 0.8f, 5.3f, 0.7f, 0.1f}},
        {{3.6f, 3.9f, 4.2f, 0.7f, 0.2f}, {4, 2.8f, 3.3f, 1.2f, 0}, {4.3f, 1.8f, 2.4f, 0.6f, 0.1f}},
        {{4.1f, 5.2f, 3.6f, 0.4f, 0}, {4.5f, 4.2f, 2.1f, 0.8f, 0.2f}, {4.8f, 2.9f, 0.6f, 0.6f, 0}},
        {{4.5f, 6.8f, 3.5f, 0.4f, 0}, {4.7f, 6.2f, 1.8f, 0.6f, 0.3f}, {5, 5.8f, 0.2f, 0.6f, 0}},
        {{4.7f, 8.3f, 3.4f, 0.3f, 0}, {4.9f, 7.2f, 1.7f, 0.4f, 0.2f}, {5.2f, 8.6f, 0, 1.1f, 0}},
    };
    PlatePoint points[(2 * HALF + 1) * COLUMNS];
    for (int row = -HALF; row <= HALF; row++)
        for (int column = 0; column < COLUMNS; column++) {
            PlatePoint point = SIDE[row < 0 ? -row : row][column];
            if (row < 0) point.x = -point.x;
            points[(row + HALF) * COLUMNS + column] = point;
        }
    shells->tint = SKULL_TINT;
    shell_plate(shells, points, 2 * HALF + 1, COLUMNS);
    add_teeth(shells, 2.9f, SKULL_BITE_Y - 0.08f, 8.45f);
}

/// Rings from back to front are ridges and furrows by turns. They meander together, so each fold
/// costs only two rings.
static void add_hemisphere(ShellBuilder *shells, float phase) {
    Rings rings = {17, 13, true, true};
    const Vec3 center = v3(2.2f, 15.7f, -0.4f), radii = v3(3.9f, 4.9f, 8);
    const float midline = 0.12f, spacing = PI / (float)(rings.count + 3);
    ShellVertex *vertex = shell_begin(shells, rings);
    if (!vertex) return;
    shell_place(vertex++, v3(center.x, center.y - 0.6f, center.z - radii.z), 0.3f);
    for (int ring = 0; ring < rings.count; ring++)
        for (int side = 0; side < rings.sides; side++) {
            float angle = 2 * PI * (float)side / (float)rings.sides, along = (float)ring;
            float meander =
                sinf(5 * angle + 0.55f * along + phase) + sinf(2 * angle - 0.3f * along);
            float latitude = spacing * (along + 2 + 0.62f * meander);
            bool furrow = ring % 2 && sinf(3 * angle + 2.4f * along + phase) < 0.8f;
            float extent = sinf(latitude) * (furrow ? 0.87f : 1), up = sinf(angle) * extent;
            Vec3 unit = v3(cosf(angle) * extent, up, -cosf(latitude));
            // The frontal lobe rests on the eye sockets.
            if (up < 0) unit.y *= glm_lerp(1, 0.35f, glm_smoothstep(0.1f, 0.65f, unit.z));
            Vec3 point = v3_add(center, glms_vec3_mul(unit, radii));
            point.x -= 0.9f * up * up + 0.6f * unit.z * unit.z;
            float shadow = furrow ? 0.8f : 0;
            if (point.x < midline) {
                point.x = midline + (furrow ? 0.1f : 0) + 0.03f * point.x;
                shadow = fmaxf(shadow, 0.6f);
            }
            shell_place(vertex++, point, shadow);
        }
    shell_place(vertex, v3(center.x, center.y, center.z + radii.z), 0.3f);
    shell_end(shells, rings);
}

void shape_brain(ShellBuilder *shells) {
    static const Knot STEM[] = {{0, 13, -1, 1.3f, 1.3f, 0.5f}, {0, 8.6f, -1.8f, 0.6f, 0.6f, 0}};
    add_hemisphere(shells, 0);
    shells->mirrored = true;
    add_hemisphere(shells, 2);
    shells->tint = v3(0.8f, 0.65f, 0.65f);
    shell_ball(shells, v3(0, 11.2f, -4.4f), v3(3.8f, 1.7f, 2.6f), 6); // The cerebellum.
    SHELL_SWEEP(shells, STEM, .sides = 5);
}

void shape_eye(ShellBuilder *shells) {
    static const struct {
        float z, radius;
        Vec3 color;
    } BANDS[] = {
        {-2.0f, 0, {{0.6f, 0.1f, 0.1f}}},
        {-1.1f, 0.4f, {{0.7f, 0.12f, 0.12f}}},
        {-0.3f, 1.2f, {{0.95f, 0.6f, 0.55f}}},
        {0.55f, 1.1f, {{1, 1, 1}}},
        {1.03f, 0.62f, {{1, 1, 1}}},
        {1.07f, 0.56f, {{0.06f, 0.2f, 0.26f}}},
        {1.2f, 0.27f, {{0.1f, 0.24f, 0.24f}}},
        {1.21f, 0.24f, {{0.004f, 0.004f, 0.004f}}},
        {1.23f, 0, {{0.004f, 0.004f, 0.004f}}},
    };
    const Vec3 center = v3(EYE_SOCKET.x - 0.1f, EYE_SOCKET.y, 7.1f);
    Rings rings = {COUNT_OF(BANDS) - 2, 8, true, true};
    ShellVertex *vertex = shell_begin(shells, rings);
    if (!vertex) return;
    for (int band = 0; band < COUNT_OF(BANDS); band++) {
        float radius = BANDS[band].radius;
        for (int side = 0; side < (radius > 0 ? rings.sides : 1); side++, vertex++) {
            float angle = 2 * PI * (float)side / (float)rings.sides;
            vertex->position =
                v3_add(center, v3(radius * cosf(angle), radius * sinf(angle), BANDS[band].z));
            vertex->color = BANDS[band].color;
        }
    }
    shell_end(shells, rings);
}

void shape_animal_skull(ShellBuilder *shells) {
    enum { SIDES = 12, SOCKET_RING = 3, SOCKET_SIDE = 1 };
    static const Knot CRANIUM[] = {
        {0, 0.04f, 0.1f, 0, 0, 0.3f},       {0, 0.1f, 0.1f, 0.45f, 0.45f, 0.1f},
        {0, 0.24f, 0.12f, 0.7f, 0.62f, 0},  {0, 0.38f, 0.15f, 0.76f, 0.6f, 0},
        {0, 0.48f, 0.18f, 0.76f, 0.56f, 0}, {0, 0.58f, 0.2f, 0.7f, 0.52f, 0},
        {0, 0.76f, 0.22f, 0.6f, 0.45f, 0},  {0, 0.92f, 0.2f, 0.55f, 0.4f, 0},
        {0, 0.9f, 0.25f, 0, 0, 1}};
    static const Knot MANDIBLE[] = {{0.55f, 0.25f, -0.1f, 0.08f, 0.1f, 0.2f},
                                    {0.42f, 0.36f, -0.45f, 0.1f, 0.24f, 0},
                                    {0.28f, 0.66f, -0.5f, 0.12f, 0.16f, 0},
                                    {0.1f, 0.9f, -0.45f, 0.14f, 0.14f, 0}};
    int first = shells->vertices.count;
    SHELL_SWEEP(shells, CRANIUM, .sides = SIDES, .normal = v3(0, 1, 0));
    if (shells->failed) return;
    for (int side = 0; side < 2; side++) {
        ShellVertex *socket =
            &shells->vertices.items[first + 1 + SOCKET_RING * SIDES +
                                    (side ? SIDES / 2 - SOCKET_SIDE : SOCKET_SIDE)];
        shell_place(socket, glms_vec3_mul(socket->position, v3(0.55f, 1, 0.7f)), 1);
        shells->mirrored = side;
        SHELL_SWEEP(shells, MANDIBLE, .sides = 4, .normal = v3(0, 1, 0));
    }
}
