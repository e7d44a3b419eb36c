#include "anatomy/motion/spring_rig.h"

#include "base/math.h"

/// Shares of the body's height. A fringe shorter than the first keeps its shape on a corpse, and a
/// strand longer than the second falls quite slack.
static const float shortest_draped = 0.07f, fully_draped = 0.16f;
/// So does a bun or a plume, which holds itself up: these are sines of a strand's slope downwards.
static const float least_fall = 0.1f, full_fall = 0.5f;
static const float firm_stiffening = 4, firm_drag = 0.6f; ///< For a strand that keeps its shape.
/// Parts swing about, so one may meet a strand that it clears by this share of the body's height.
static const float contact_margin = 0.15f;

static bool has_hull(const Anatomy *anatomy, int bone) {
    for (int i = 0; i < anatomy->hull_count; i++) {
        if (anatomy->hulls[i].bone == bone) return true;
    }
    return false;
}

/// The nearest bone above `root` with flesh of its own.
static int find_anchor(const Anatomy *anatomy, int root) {
    int part = anatomy->bone_parts[root], bone = anatomy->skeleton.bones[root].parent;
    while (bone >= 0 && !has_hull(anatomy, bone)) bone = anatomy->skeleton.bones[bone].parent;
    return bone >= 0 && anatomy->bone_parts[bone] == part ? bone : anatomy->parts[part].center_bone;
}

static void list_joints(SpringRig *rig, const Anatomy *anatomy, const SpringChoice *choices) {
    float reaches[MODEL_MAX_BONES]; // Along each strand, to each joint's tail.
    for (int bone = 0; bone < anatomy->skeleton.bone_count; bone++) {
        const SpringChoice *choice = &choices[bone];
        int above = anatomy->skeleton.bones[bone].parent;
        int parent = rig->joint_of_bone[bone] = above < 0 ? -1 : rig->joint_of_bone[above];
        if (!choice->swings) continue;
        int index = rig->joint_of_bone[bone] = rig->joint_count++;
        if (parent < 0)
            rig->strands[rig->strand_count++] =
                (SpringStrand){.root = index, .anchor = find_anchor(anatomy, bone)};
        SpringJoint *joint = &rig->joints[index];
        *joint =
            (SpringJoint){.bone = bone,
                          .parent = parent,
                          .strand = parent < 0 ? rig->strand_count - 1 : rig->joints[parent].strand,
                          .head = m4_column(&anatomy->skeleton.bones[bone].bind, 3),
                          .tail = choice->tail,
                          .center = choice->declared ? choice->declared->center : -1,
                          .settings = choice->settings,
                          .declared = choice->declared != NULL,
                          .neighbours = {-1, -1}};
        reaches[index] = (parent < 0 ? 0 : reaches[parent]) + v3_distance(joint->head, joint->tail);
        SpringStrand *strand = &rig->strands[joint->strand];
        if (reaches[index] <= strand->length) continue;
        strand->tip = index;
        strand->length = reaches[index];
        float fall =
            -v3_direction(v3_sub(joint->tail, rig->joints[strand->root].head), v3(0, 0, 0)).y;
        strand->drape =
            glm_smoothstep(shortest_draped, fully_draped, strand->length / anatomy->height) *
            glm_smoothstep(least_fall, full_fall, fall);
        rig->longest = fmaxf(rig->longest, strand->length);
    }
}

/// Makes `other` a neighbour of `joint`, which keeps the nearest joint of each of two strands.
static void offer_neighbour(const SpringRig *rig, SpringJoint *joint, int other) {
    int slot = 0, *slots = joint->neighbours;
    while (slot < SPRING_MAX_NEIGHBOURS && slots[slot] >= 0 &&
           rig->joints[slots[slot]].strand != rig->joints[other].strand)
        slot++;
    if (slot < SPRING_MAX_NEIGHBOURS &&
        (slots[slot] < 0 || v3_distance(joint->tail, rig->joints[other].tail) <
                                v3_distance(joint->tail, rig->joints[slots[slot]].tail)))
        slots[slot] = other;
}

/// Joints of different strands are neighbours if they move the same triangle.
static void find_neighbours(SpringRig *rig, const GoreMesh *mesh) {
    for (uint32_t first = 0; first + 2 < mesh->index_count; first += 3) {
        int joints[3 * GORE_MAX_INFLUENCES], count = 0;
        for (uint32_t corner = first; corner < first + 3; corner++) {
            const GoreVertex *vertex = &mesh->vertices[mesh->indices[corner]];
            for (int k = 0; k < GORE_MAX_INFLUENCES && vertex->weights[k] > 0; k++) {
                int joint = rig->joint_of_bone[vertex->bones[k]];
                if (joint >= 0 && !rig->joints[joint].declared) joints[count++] = joint;
            }
        }
        for (int pair = 0; pair < count * count; pair++) {
            SpringJoint *joint = &rig->joints[joints[pair / count]];
            int other = joints[pair % count];
            if (joint->strand != rig->joints[other].strand) offer_neighbour(rig, joint, other);
        }
    }
}

/// The file's colliders, and then the capsule of each part.
static void list_colliders(SpringRig *rig, const Anatomy *anatomy) {
    const DeclaredSprings *declared = &anatomy->model->springs;
    for (int i = 0; i < declared->collider_count; i++) {
        SpringCollider collider = declared->colliders[i];
        if (collider.bone >= 0) {
            const Mat4 *bind = &anatomy->skeleton.bones[collider.bone].bind;
            collider =
                (SpringCollider){collider.bone, m4_point(bind, collider.from),
                                 m4_point(bind, collider.to), collider.radius * anatomy->scale};
        }
        rig->colliders[rig->collider_count++] = collider;
    }
    for (const Part *part = anatomy->parts; part < anatomy->parts + anatomy->part_count; part++) {
        int bone = part->zone == ZONE_HEAD ? part->center_bone : part->bone;
        rig->colliders[rig->collider_count++] =
            (SpringCollider){bone, rigid_point(part->frame, v3(0, -part->half_length, 0)),
                             rigid_point(part->frame, v3(0, part->half_length, 0)), part->radius};
    }
}

/// Writes a joint's contacts, unless `contacts` is null, and returns how many it has: the file's,
/// or without any, the parts that its strand can reach. A part's capsule is rough, so it is taken
/// as no larger than leaves the joint as it is bound.
static int list_contacts(const SpringRig *rig, const Anatomy *anatomy, const SpringJoint *joint,
                         const DeclaredSpring *declared, SpringContact *contacts) {
    int count = declared ? declared->collider_count : 0;
    for (int i = 0; contacts && i < count; i++) {
        int collider = declared->colliders[i];
        contacts[i] =
            (SpringContact){collider, rig->colliders[collider].radius + joint->settings.radius};
    }
    if (count > 0) return count;
    const SpringStrand *strand = &rig->strands[joint->strand];
    Vec3 root = rig->joints[strand->root].head;
    for (int part = 0; part < anatomy->part_count; part++) {
        int index = anatomy->model->springs.collider_count + part;
        const SpringCollider *collider = &rig->colliders[index];
        float gap = v3_distance(spring_collider_nearest(collider, root), root) - collider->radius;
        // Arms that hang at the sides would only flick a skirt or a cape about.
        bool is_arm =
            anatomy->parts[part].zone == ZONE_ARM && anatomy->bone_parts[joint->bone] != part;
        if (is_arm || gap > strand->length + contact_margin * anatomy->height) continue;
        float bound = v3_distance(spring_collider_nearest(collider, joint->tail), joint->tail);
        if (contacts)
            contacts[count] =
                (SpringContact){index, fminf(collider->radius + joint->settings.radius, bound)};
        count++;
    }
    return count;
}

/// Short strands of many bones would whip about with the usual settings, so they are made firmer.
static void firm_up(SpringJoint *joint, const SpringStrand *strand, const SpringChoice *choice) {
    if (choice->has_usual_stiffness)
        joint->settings.stiffness *= glm_lerp(firm_stiffening, 1, strand->drape);
    if (choice->has_usual_drag)
        joint->settings.drag = glm_lerp(firm_drag, joint->settings.drag, strand->drape);
}

static bool assemble(SpringRig *rig, const Anatomy *anatomy, const SpringChoice *choices,
                     Arena *arena) {
    int count = 0, contact_count = 0;
    for (int bone = 0; bone < anatomy->skeleton.bone_count; bone++) count += choices[bone].swings;
    if (count == 0) return true;
    rig->joints = ARENA_NEW(arena, SpringJoint, count);
    rig->strands = ARENA_NEW(arena, SpringStrand, count);
    rig->colliders = ARENA_NEW(arena, SpringCollider,
                               anatomy->model->springs.collider_count + anatomy->part_count);
    rig->joint_of_bone = ARENA_NEW(arena, int, anatomy->skeleton.bone_count);
    if (!rig->joints || !rig->strands || !rig->colliders || !rig->joint_of_bone) return false;
    list_joints(rig, anatomy, choices);
    find_neighbours(rig, &anatomy->mesh);
    list_colliders(rig, anatomy);
    for (SpringJoint *joint = rig->joints; joint < rig->joints + count; joint++) {
        firm_up(joint, &rig->strands[joint->strand], &choices[joint->bone]);
        joint->first_contact = contact_count;
        joint->contact_count =
            list_contacts(rig, anatomy, joint, choices[joint->bone].declared, NULL);
        contact_count += joint->contact_count;
    }
    rig->contacts = ARENA_NEW(arena, SpringContact, contact_count);
    for (SpringJoint *joint = rig->joints; rig->contacts && joint < rig->joints + count; joint++)
        list_contacts(rig, anatomy, joint, choices[joint->bone].declared,
                      rig->contacts + joint->first_contact);
    return rig->contacts != NULL;
}

bool spring_rig_build(SpringRig *rig, const Anatomy *anatomy, const SpringOverride *overrides,
                      int override_count, Arena *arena, Error *error) {
    *rig = (SpringRig){0};
    SpringChoice *choices =
        MEMORY_NEW(arena->allocator, SpringChoice, anatomy->skeleton.bone_count);
    if (!choices) return FAIL_MEMORY(error);
    bool built = springs_choose(anatomy, overrides, override_count, choices, error) &&
                 (assemble(rig, anatomy, choices, arena) || FAIL_MEMORY(error));
    memory_free(arena->allocator, choices);
    return built;
}
