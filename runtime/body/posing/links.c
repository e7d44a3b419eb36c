#include "body/posing/links.h"

/// A box is fitted to a fragment, such as a jaw, which may lie far from its part's main bone.
static int bone_of(const Anatomy *anatomy, const FleshPart *part) {
    return part->shape.kind == SHAPE_BOX ? part->center_bone : anatomy->parts[part->part].bone;
}

Rigid link_pose(const Anatomy *anatomy, const FleshPart *part, const Mat4 *skin) {
    Mat4 frame = m4_multiply(skin[bone_of(anatomy, part)], m4_from_rigid(part->frame));
    return m4_to_rigid(&frame);
}

Vec3 link_position(const Anatomy *anatomy, const FleshPart *part, const Mat4 *skin) {
    return m4_point(&skin[bone_of(anatomy, part)], part->frame.position);
}

void flesh_nearest_links(const Anatomy *anatomy, const Flesh *flesh, int links[ANATOMY_MAX_PARTS]) {
    for (int part = 0; part < anatomy->part_count; part++) {
        int link = flesh_link_of(flesh, part), parent = anatomy->parts[part].parent;
        links[part] = link != NO_LINK ? link : parent != NO_PART ? links[parent] : 0;
    }
}

int flesh_link_of(const Flesh *flesh, int part) {
    for (int link = 0; link < flesh->part_count; link++) {
        if (flesh->parts[link].part == part) return link;
    }
    return NO_LINK;
}
