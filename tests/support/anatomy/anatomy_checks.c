#include "tests/support/anatomy/anatomy_checks.h"

#include <string.h>

void model_strip_names(Model *model) {
    for (int i = 0; i < model->skeleton.bone_count; i++) {
        model->skeleton.bones[i].name = "";
        model->skeleton.bones[i].role = NULL;
    }
    for (int i = 0; i < model->section_count; i++) model->sections[i].name = "";
    model->declared_forward = v3(0, 0, 0);
}

void model_turn(Model *model, Quat rotation, float scale) {
    Mat4 motion = m4_from_transform(&(Transform){rotation, v3(0, 0, 0), v3(scale, scale, scale)});
    model->skeleton.root = m4_multiply(motion, model->skeleton.root);
    for (int i = 0; i < model->skeleton.bone_count; i++) {
        Bone *bone = &model->skeleton.bones[i];
        bone->bind = m4_multiply(motion, bone->bind);
        bone->inverse_bind = m4_multiply(bone->inverse_bind, m4_inverse(motion));
    }
    GoreVertex *vertices = (GoreVertex *)model->mesh.vertices;
    for (uint32_t i = 0; i < model->mesh.vertex_count; i++) {
        vertices[i].position =
            v3_to_public(m4_point(&motion, v3_from_public(vertices[i].position)));
        vertices[i].normal =
            v3_to_public(quat_rotate(rotation, v3_from_public(vertices[i].normal)));
    }
}

const Part *expect_part(const Anatomy *anatomy, const char *name) {
    int index = anatomy_find_part(anatomy, name);
    EXPECT(index != NO_PART && !strcmp(anatomy->parts[index].name, name), "%s has no part %s",
           anatomy->model->path, name);
    return &anatomy->parts[index];
}

int first_part_hit(const Anatomy *anatomy, Vec3 from, Vec3 to) {
    int part = NO_PART;
    float nearest = INFINITY;
    for (int i = 0; i < anatomy->hull_count; i++) {
        HullInterval span;
        if (!hull_clip_line(&anatomy->hulls[i].hull, from, v3_sub(to, from), &span)) continue;
        if (span.enter < nearest) nearest = span.enter, part = anatomy->hulls[i].part;
    }
    return part;
}

Vec3 hinge_bend(const Part *part) {
    EXPECT(part->limits.kind == JOINT_HINGE, "%s is not a hinge", part->name);
    return quat_rotate(part->child_joint_frame, v3(0, 1, 0));
}

bool cone_allows(const Part *part, Vec3 direction) {
    EXPECT(part->limits.kind == JOINT_CONE, "%s is not a cone", part->name);
    Vec3 local =
        quat_rotate(quat_inverse(part->parent_joint_frame), glms_vec3_normalize(direction));
    Vec3 swing = quat_to_rotation_vector(quat_between(v3(1, 0, 0), local));
    return hypotf(swing.y / part->limits.swing_y, swing.z / part->limits.swing_z) <= 1;
}

static void check_center(const Anatomy *anatomy, int index) {
    const Part *part = &anatomy->parts[index];
    for (int i = 0; i < anatomy->hull_count; i++) {
        const BoneHull *hull = &anatomy->hulls[i];
        if (hull->bone != part->center_bone || hull->part != index) continue;
        for (int k = 0; k < hull->hull.plane_count; k++) {
            EXPECT(plane_distance(hull->hull.planes[k], part->center) < 1e-5f * anatomy->height,
                   "the centre of %s is outside its hull", part->name);
        }
        return;
    }
    EXPECT(false, "%s has no hull on its centre's bone", part->name);
}

static void check_bind_pose_is_allowed(const Part *part) {
    Quat turn = quat_multiply(quat_inverse(part->parent_joint_frame), part->child_joint_frame);
    Vec3 angles = quat_to_rotation_vector(turn);
    if (part->limits.kind == JOINT_CONE) {
        EXPECT(cone_allows(part, v3_sub(part->tip, part->pivot)) && fabsf(angles.x) < 0.01f,
               "%s starts outside its cone", part->name);
    } else {
        EXPECT(hypotf(angles.x, angles.y) < 0.01f && angles.z > part->limits.low - 0.01f &&
                   angles.z < part->limits.high + 0.01f,
               "%s starts off its hinge, at (%g, %g, %g)", part->name, angles.x, angles.y,
               angles.z);
    }
}

Anatomy *expect_anatomy(const Model *model, const AnatomyOverrides *overrides) {
    Error error;
    Anatomy *anatomy = anatomy_build(&test_allocator, model, overrides, &error);
    EXPECT(anatomy, "%s", error.message);
    assert_int_not_equal(anatomy_find_part(anatomy, "torso"), NO_PART);
    float mass = 0;
    for (int i = 0; i < anatomy->part_count; i++) {
        const Part *part = &anatomy->parts[i];
        EXPECT(part->parent < i && (part->parent >= 0) == (i > 0), "%s is out of order",
               part->name);
        EXPECT(part->mass > 0 && part->radius > 0 && part->half_length >= 0 &&
                   v3_is_finite(part->frame.position),
               "%s has no capsule", part->name);
        assert_ptr_equal(expect_part(anatomy, part->name), part);
        assert_int_equal(anatomy->bone_parts[part->bone], i);
        check_center(anatomy, i);
        if (i > 0) check_bind_pose_is_allowed(part);
        mass += part->mass;
    }
    EXPECT_NEAR(mass, anatomy->mass, 1e-4 * mass);
    for (int i = 0; i < anatomy->skeleton.bone_count; i++) {
        assert_in_range(anatomy->bone_parts[i], 0, anatomy->part_count - 1);
    }
    return anatomy;
}
