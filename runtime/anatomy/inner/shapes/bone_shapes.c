// The bones below the head.
#include "anatomy/inner/shapes/inner_shapes.h"

enum { MAX_VERTEBRAE = 16 };

/// A run of vertebrae along Y.
typedef struct Column {
    int count;
    float bottom, top, z;
    float bottom_radius, top_radius;
} Column;

/// The bodies and discs are one shell, so that a cut at any height shows bone.
static void add_column(ShellBuilder *shells, Column column) {
    Knot bodies[3 * MAX_VERTEBRAE];
    int count = column.count < MAX_VERTEBRAE ? column.count : MAX_VERTEBRAE, hull = shells->hull;
    float pitch = (column.top - column.bottom) / (float)count, z = column.z;
    shells->hull = NO_HULL;
    for (int i = 0; i < count; i++) {
        float y = column.bottom + pitch * (float)i, middle = y + pitch / 2;
        float r = glm_lerp(column.bottom_radius, column.top_radius, (float)i / (float)count);
        bodies[3 * i] = (Knot){0, y, z, 0.72f * r, 0.62f * r, 0.85f};
        bodies[3 * i + 1] = (Knot){0, y + 0.14f * pitch, z, r, 0.9f * r, 0};
        bodies[3 * i + 2] = (Knot){0, y + (i + 1 < count ? 0.86f : 1) * pitch, z, r, 0.9f * r, 0};
        const Knot wings[] = {{-2 * r, middle, z - r, 0, 0, 0},
                              {0, middle, z - 0.7f * r, 0.45f * r, 0.42f * pitch, 0.2f},
                              {2 * r, middle, z - r, 0, 0, 0}};
        const Knot thorn[] = {{0, middle, z - 0.6f * r, 0.4f * pitch, 0.5f * r, 0.3f},
                              {0, middle - 0.35f * pitch, z - 2.1f * r, 0, 0, 0}};
        SHELL_SWEEP(shells, wings, .sides = 3, .across = v3(0, 0, -1), .normal = v3(1, 0, 0));
        SHELL_SWEEP(shells, thorn, .sides = 3, .across = v3(0, 1, 0), .normal = v3(0, 0, 1));
    }
    shells->hull = hull;
    shell_sweep(shells, bodies, 3 * count, (Sweep){.sides = 5, .across = v3(0, 0, 1)});
}

void shape_spine(ShellBuilder *shells) {
    add_column(shells, (Column){15, 9, TRUNK_TOP, TRUNK_SPINE_Z, 2.3f, 1.7f});
}

void shape_vertebrae(ShellBuilder *shells, int count) {
    add_column(shells, (Column){count, 0, 1, 0, 0.34f, 0.34f});
}

typedef struct Rib {
    float y;          ///< At the spine.
    float half_width; ///< Of the cage there.
    float drop;       ///< From the spine to its lowest point.
    Vec3 end;         ///< On the sternum, or on the rib above.
} Rib;

static void add_rib(ShellBuilder *shells, const Rib *rib) {
    const float height = 0.78f, thickness = 0.42f;
    float y = rib->y, width = rib->half_width, drop = rib->drop;
    Vec3 end = rib->end;
    float bend_x = glm_lerp(end.x, 0.85f * width, 0.55f);
    const Knot knots[] = {
        {1, y, TRUNK_SPINE_Z - 0.8f, 0.7f * height, thickness, 0.4f},
        {0.38f * width, y, -8.3f, height, thickness, 0.05f},
        {0.76f * width, y - 0.16f * drop, -6.7f, height, thickness, 0},
        {0.98f * width, y - 0.42f * drop, -2.4f, height, thickness, 0},
        {0.99f * width, y - 0.68f * drop, 2, height, thickness, 0},
        {0.83f * width, y - 0.9f * drop, 5.6f, height, thickness, 0},
        {bend_x, y - drop, glm_lerp(end.z, 5.6f, 0.28f), height, thickness, 0.05f},
        {end.x, end.y, end.z, 0.7f * height, thickness, 0.35f},
    };
    SHELL_SWEEP(shells, knots, .sides = 4, .across = v3(0, 1, 0));
}

void shape_ribs(ShellBuilder *shells) {
    static const Rib RIBS[] = {
        {53.0f, 7.0f, 3.8f, {{1, 48.8f, 8.4f}}},     {50.2f, 10.0f, 4.4f, {{1, 45.9f, 8.8f}}},
        {47.3f, 11.9f, 5.0f, {{0.8f, 43.0f, 9}}},    {44.3f, 13.0f, 5.6f, {{0.8f, 40.2f, 9}}},
        {41.2f, 13.6f, 6.2f, {{0.8f, 37.6f, 9}}},    {38.1f, 13.9f, 6.6f, {{0.7f, 35.3f, 9}}},
        {35.0f, 14.0f, 7.0f, {{1.2f, 33.4f, 8.9f}}}, {31.9f, 13.9f, 7.2f, {{5, 29.2f, 8.4f}}},
        {28.8f, 13.6f, 7.2f, {{8, 25.2f, 7.5f}}},
    };
    static const Knot STERNUM[] = {
        {0, 50.3f, 8.3f, 1.7f, 0.6f, 0},    {0, 48.6f, 8.6f, 2.7f, 0.7f, 0},
        {0, 45.8f, 8.9f, 1.4f, 0.6f, 0.2f}, {0, 38.5f, 9.1f, 1.9f, 0.7f, 0},
        {0, 34.0f, 9.1f, 1.3f, 0.6f, 0},    {0, 30.5f, 8.8f, 0, 0, 0.2f}};
    const float front_plate_z = 7, back_plate_z = -6.2f;
    int first = shells->vertices.count;
    SHELL_SWEEP(shells, STERNUM, .sides = 6);
    for (int i = 0; i < 2 * COUNT_OF(RIBS); i++) {
        shells->mirrored = i % 2;
        add_rib(shells, &RIBS[i / 2]);
    }
    for (int i = first; i < shells->vertices.count; i++) {
        ShellVertex *vertex = &shells->vertices.items[i];
        float z = vertex->position.z;
        vertex->hull = z > front_plate_z ? 0 : z < back_plate_z ? 1 : NO_HULL;
    }
}

void shape_hip_bone(ShellBuilder *shells) {
    // From the sacrum round to the front; each row rises from the hip joint to the crest.
    static const PlatePoint WING[] = {
        {3.2f, 4.0f, -6.2f, 1.2f, 0.3f},    {2.8f, 7.0f, -6.6f, 1.4f, 0.3f},
        {2.8f, 9.2f, -7.2f, 1.2f, 0.1f},    {3.0f, 10.4f, -7.5f, 1.0f, 0},
        {5.8f, 3.4f, -3.8f, 1.4f, 0.1f},    {6.0f, 7.4f, -5.2f, 0.8f, 0.4f},
        {6.8f, 11.6f, -6.5f, 0.9f, 0.1f},   {7.0f, 13.2f, -6.8f, 1.2f, 0},
        {7.0f, 1.0f, -1.8f, 2.2f, 0.1f},    {8.4f, 7.2f, -2.6f, 0.8f, 0.5f},
        {11.3f, 12.2f, -3.4f, 0.9f, 0.15f}, {12.0f, 14.0f, -3.6f, 1.3f, 0},
        {7.8f, 0.6f, 0.4f, 2.4f, 0.1f},     {9.6f, 6.6f, 0.4f, 0.9f, 0.4f},
        {13.1f, 11.0f, 0.6f, 0.9f, 0.1f},   {14.0f, 12.7f, 0.8f, 1.3f, 0},
        {7.4f, 1.0f, 2.6f, 1.8f, 0},        {9.3f, 5.2f, 2.8f, 1.1f, 0},
        {11.9f, 8.0f, 4.2f, 1.0f, 0},       {12.9f, 9.6f, 4.6f, 1.0f, 0},
    };
    static const Knot PUBIC_RING[] = {
        {7.8f, 2, 1.2f, 1.5f, 1.5f, 0.1f},     {4.6f, 0.3f, 4.8f, 0.9f, 0.9f, 0},
        {1.2f, -0.8f, 6.2f, 1.3f, 1.1f, 0},    {1.6f, -3, 4.8f, 1, 0.9f, 0},
        {3.8f, -4.9f, 1.8f, 0.8f, 0.8f, 0.1f}, {5.6f, -4.4f, -0.9f, 1.3f, 1.2f, 0},
        {7, -1.6f, -1.6f, 1.3f, 1.3f, 0.1f},   {7.4f, 2, -1, 1.4f, 1.4f, 0.2f}};
    static const Knot SACRUM[] = {{0, 9.4f, TRUNK_SPINE_Z, 2.6f, 1.7f, 0.3f},
                                  {0, 7.6f, -5.8f, 4.4f, 1.6f, 0},
                                  {0, 4, -6.9f, 3.4f, 1.1f, 0.2f},
                                  {0, 0.6f, -7, 1.6f, 0.8f, 0},
                                  {0, -2.8f, -5.4f, 0, 0, 0.2f}};
    for (int side = 0; side < 2; side++) {
        shells->mirrored = side;
        shells->hull = side;
        shell_plate(shells, WING, 5, 4);
        shells->hull = NO_HULL;
        SHELL_SWEEP(shells, PUBIC_RING, .sides = 5, .across = v3(0, 1, 0));
    }
    shells->hull = 2;
    SHELL_SWEEP(shells, SACRUM, .sides = 6);
}

void shape_collarbone(ShellBuilder *shells) {
    static const Knot CLAVICLE[] = {{1.6f, 50.4f, 8, 1, 1, 0.1f},
                                    {5, 50.8f, 7.4f, 0.65f, 0.7f, 0},
                                    {9.5f, 51.3f, 4, 0.6f, 0.7f, 0},
                                    {13, 51.8f, 1.2f, 0.6f, 0.8f, 0},
                                    {17.5f, 51.6f, 0, 0.7f, 1.2f, 0.1f}};
    static const PlatePoint BLADE[] = {
        {5.0f, 50.5f, -8.9f, 0.5f, 0}, {10, 50.6f, -6.8f, 1, 0},       {15.5f, 51, -1.5f, 1.4f, 0},
        {4.8f, 45.5f, -9.5f, 0.5f, 0}, {9, 45.8f, -8.2f, 0.5f, 0.35f}, {13, 47, -5, 0.9f, 0},
        {6.4f, 38.5f, -9.2f, 0.5f, 0}, {7.4f, 38, -8.9f, 0.5f, 0},     {8.6f, 39, -8.4f, 0.6f, 0}};
    SHELL_SWEEP(shells, CLAVICLE, .sides = 5, .across = v3(0, 1, 0));
    shells->hull = NO_HULL;
    shell_plate(shells, BLADE, 3, 3);
}

static void add_shaft(ShellBuilder *shells, const Knot *knots, int count, int sides) {
    shell_sweep(shells, knots, count, (Sweep){.sides = sides, .normal = v3(0, 1, 0)});
}

void shape_humerus(ShellBuilder *shells) {
    static const Knot BONE[] = {{0, -0.05f, 0, 0, 0, 0},        {0, -0.025f, 0, 0.4f, 0.4f, 0},
                                {0, 0.04f, 0, 0.52f, 0.5f, 0},  {0, 0.14f, 0, 0.3f, 0.3f, 0.25f},
                                {0, 0.5f, 0, 0.24f, 0.25f, 0},  {0, 0.84f, 0, 0.27f, 0.24f, 0.2f},
                                {0, 0.95f, 0, 0.54f, 0.32f, 0}, {0, 1.01f, 0, 0.44f, 0.28f, 0},
                                {0, 1, 0, 0, 0, 0.6f}};
    add_shaft(shells, BONE, COUNT_OF(BONE), 6);
}

void shape_forearm_bones(ShellBuilder *shells) {
    static const Knot RADIUS[] = {
        {0.12f, -0.01f, 0, 0.3f, 0.3f, 0.2f},  {0.14f, 0.06f, 0, 0.32f, 0.32f, 0},
        {0.14f, 0.16f, 0, 0.19f, 0.19f, 0.2f}, {0.17f, 0.5f, 0, 0.21f, 0.21f, 0},
        {0.14f, 0.85f, 0, 0.21f, 0.2f, 0.15f}, {0.12f, 0.96f, 0, 0.36f, 0.3f, 0},
        {0.12f, 1.01f, 0, 0.3f, 0.25f, 0.2f}};
    static const Knot ULNA[] = {{-0.25f, -0.02f, 0, 0.2f, 0.24f, 0},
                                {-0.3f, 0.07f, 0, 0.26f, 0.3f, 0},
                                {-0.36f, 0.45f, 0, 0.16f, 0.17f, 0.1f},
                                {-0.32f, 0.9f, 0, 0.13f, 0.13f, 0.2f},
                                {-0.3f, 0.99f, 0, 0.19f, 0.19f, 0}};
    add_shaft(shells, RADIUS, COUNT_OF(RADIUS), 5);
    add_shaft(shells, ULNA, COUNT_OF(ULNA), 4);
}

void shape_femur(ShellBuilder *shells) {
    static const Knot BONE[] = {
        {0.22f, 0.02f, 0, 0, 0, 0},        {0.2f, 0.045f, 0, 0.24f, 0.22f, 0},
        {0.13f, 0.1f, 0, 0.34f, 0.28f, 0}, {0.08f, 0.2f, 0, 0.21f, 0.21f, 0.2f},
        {0, 0.5f, 0, 0.19f, 0.2f, 0},      {0, 0.82f, 0, 0.23f, 0.21f, 0.2f},
        {0, 0.94f, 0, 0.48f, 0.36f, 0},    {0, 1.005f, 0, 0.43f, 0.32f, 0},
        {0, 0.985f, 0, 0, 0, 0.7f}};
    static const Knot HEAD[] = {{-0.16f, -0.05f, 0, 0, 0, 0},
                                {-0.15f, -0.03f, 0, 0.24f, 0.24f, 0},
                                {-0.12f, 0.015f, 0, 0.29f, 0.29f, 0},
                                {-0.05f, 0.055f, 0, 0.17f, 0.17f, 0.35f},
                                {0.1f, 0.12f, 0, 0.18f, 0.18f, 0.1f}};
    add_shaft(shells, BONE, COUNT_OF(BONE), 6);
    add_shaft(shells, HEAD, COUNT_OF(HEAD), 6);
}

void shape_shin_bones(ShellBuilder *shells) {
    static const Knot TIBIA[] = {
        {0, -0.005f, 0, 0.52f, 0.42f, 0.3f},    {0, 0.05f, 0, 0.6f, 0.48f, 0},
        {-0.04f, 0.17f, 0, 0.3f, 0.32f, 0.2f},  {-0.06f, 0.55f, 0, 0.24f, 0.26f, 0},
        {-0.05f, 0.86f, 0, 0.23f, 0.23f, 0.2f}, {-0.04f, 0.97f, 0, 0.38f, 0.34f, 0},
        {-0.04f, 1.01f, 0, 0.32f, 0.28f, 0.2f}};
    static const Knot FIBULA[] = {{0.48f, 0.06f, -0.1f, 0.18f, 0.18f, 0},
                                  {0.48f, 0.18f, -0.1f, 0.11f, 0.11f, 0.2f},
                                  {0.36f, 0.86f, -0.1f, 0.1f, 0.1f, 0.1f},
                                  {0.36f, 1, -0.1f, 0.17f, 0.17f, 0}};
    add_shaft(shells, TIBIA, COUNT_OF(TIBIA), 6);
    add_shaft(shells, FIBULA, COUNT_OF(FIBULA), 4);
}

void shape_long_bone(ShellBuilder *shells) {
    static const Knot BONE[] = {{0, 0, 0, 0.36f, 0.36f, 0.2f},     {0, 0.06f, 0, 0.48f, 0.44f, 0},
                                {0, 0.18f, 0, 0.28f, 0.28f, 0.2f}, {0, 0.34f, 0, 0.26f, 0.26f, 0},
                                {0, 0.5f, 0, 0.25f, 0.25f, 0},     {0, 0.66f, 0, 0.26f, 0.26f, 0},
                                {0, 0.82f, 0, 0.28f, 0.28f, 0.2f}, {0, 0.94f, 0, 0.48f, 0.44f, 0},
                                {0, 1, 0, 0.36f, 0.36f, 0.2f}};
    add_shaft(shells, BONE, COUNT_OF(BONE), 6);
}

/// A block of small bones at the joint, and `count` rods that fan out from it.
static void add_fan(ShellBuilder *shells, int count, float block_end, float rod_end) {
    const Knot block[] = {{0, 0, 0, 0.24f, 0.22f, 0.2f},
                          {0, block_end / 2, 0, 0.55f, 0.42f, 0},
                          {0, block_end, 0, 0.5f, 0.35f, 0.3f}};
    add_shaft(shells, block, COUNT_OF(block), 5);
    for (int i = 0; i < count; i++) {
        float x = 2 * (float)i / (float)(count - 1) - 1, width = 0.55f / (float)count;
        const Knot rod[] = {
            {0.35f * x, 0.8f * block_end, 0, 0.3f, width, 0.3f},
            {0.46f * x, glm_lerp(block_end, rod_end, 0.55f), 0, 0.24f, 0.8f * width, 0},
            {0.55f * x, rod_end, 0, 0.36f, 1.3f * width, 0}};
        SHELL_SWEEP(shells, rod, .sides = 3, .across = v3(0, 0, 1), .normal = v3(0, 1, 0));
    }
}

void shape_hand_bones(ShellBuilder *shells) {
    add_fan(shells, 4, 0.15f, 0.42f);
}

void shape_foot_bones(ShellBuilder *shells) {
    add_fan(shells, 4, 0.4f, 0.84f);
}
