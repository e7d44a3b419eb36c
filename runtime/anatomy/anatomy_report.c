#include "anatomy/anatomy_report.h"

#include "base/math.h"

#include <string.h>

enum { JSON_DIGITS = 5, LINE_WIDTH = 96 };

static int widest(int width, const char *word) {
    return (int)strlen(word) > width ? (int)strlen(word) : width;
}

static int count_bones(const Anatomy *anatomy, int part) {
    int count = 0;
    for (int i = 0; i < anatomy->skeleton.bone_count; i++) {
        count += anatomy->bone_parts[i] == part && anatomy->skeleton.bones[i].is_joint;
    }
    return count;
}

/// A mesh with several materials is several sections in a row.
static bool starts_mesh(const Anatomy *anatomy, int section) {
    return section == 0 ||
           strcmp(anatomy->sections[section].name, anatomy->sections[section - 1].name) != 0;
}

static void print_summary(const Anatomy *anatomy, ReportScale scale, Text *text) {
    const Model *model = anatomy->model;
    text_print(text, "File       %s\nFormat     %s\nTriangles  %u\nBones      %d\nMeshes    ",
               model->path, model->format, anatomy->mesh.index_count / 3,
               anatomy->skeleton.bone_count);
    for (int i = 0; i < anatomy->section_count; i++) {
        if (starts_mesh(anatomy, i))
            text_print(text, "%s %s", i ? "," : "", anatomy->sections[i].name);
    }
    text_print(text, "\nKind       %s\nHeight     %.2f m\nMass       %.1f kg\n",
               body_kind_names[anatomy->kind], anatomy->height * scale.size,
               anatomy->mass * scale.mass);
    if (scale.size != 1) {
        text_print(
            text,
            "Prepared   at %.2f m, for all heights near that; the guesses are for that size\n",
            anatomy->height);
    }
    for (int i = 0; i < model->warning_count; i++) {
        text_print(text, "Warning    %s\n", model->warnings[i]);
    }
    for (int i = 0; i < anatomy->warning_count; i++) {
        text_print(text, "Warning    %s\n", anatomy->warnings[i]);
    }
}

static void print_guesses(const Anatomy *anatomy, Text *text) {
    int subject = 0, value = 0;
    for (int i = 0; i < anatomy->guess_count; i++) {
        subject = widest(subject, anatomy->guesses[i].subject);
        value = widest(value, anatomy->guesses[i].value);
    }
    text_print(text, "\nGuesses\n");
    for (int i = 0; i < anatomy->guess_count; i++) {
        const Guess *guess = &anatomy->guesses[i];
        text_print(text, "  %-*s  %-*s  %s\n", subject, guess->subject, value, guess->value,
                   guess->reason);
    }
}

static void print_parts(const Anatomy *anatomy, ReportScale scale, Text *text) {
    int name = widest(0, "name"), bone = widest(0, "first bone");
    for (int i = 0; i < anatomy->part_count; i++) {
        name = widest(name, anatomy->parts[i].name);
        bone = widest(bone, anatomy->skeleton.bones[anatomy->parts[i].bone].name);
    }
    text_print(text, "\nParts\n  %-*s  zone   side    %-*s  bones       kg  joint (degrees)\n",
               name, "name", bone, "first bone");
    for (int i = 0; i < anatomy->part_count; i++) {
        const Part *part = &anatomy->parts[i];
        const JointLimits *limits = &part->limits;
        text_print(text, "  %-*s  %-5s  %-6s  %-*s  %5d  %7.2f  ", name, part->name,
                   zone_names[part->zone], side_names[part->side], bone,
                   anatomy->skeleton.bones[part->bone].name, count_bones(anatomy, i),
                   part->mass * scale.mass);
        if (part->parent == NO_PART) {
            text_print(text, "root\n");
        } else if (limits->kind == JOINT_HINGE) {
            text_print(text, "hinge %ld to %ld\n", lroundf(glm_deg(limits->low)),
                       lroundf(glm_deg(limits->high)));
        } else {
            text_print(text, "cone %.0f by %.0f, twist %.0f\n", glm_deg(limits->swing_z),
                       glm_deg(limits->swing_y), glm_deg(limits->twist));
        }
    }
}

/// The humanoid map, as the field of an enemy that would give it.
static void print_humanoid(const Anatomy *anatomy, Text *text) {
    if (anatomy->kind != BODY_HUMANOID) return;
    text_print(text, "\nHumanoid bones\n  bones = {");
    size_t column = LINE_WIDTH;
    for (int i = 0; i < HUMAN_BONE_COUNT; i++) {
        if (anatomy->humanoid.bones[i] == NO_BONE) continue;
        const char *name = anatomy->skeleton.bones[anatomy->humanoid.bones[i]].name;
        size_t width = strlen(human_bone_names[i]) + strlen(name) + strlen("  = \"\",");
        if (column + width > LINE_WIDTH) {
            text_print(text, "\n   ");
            column = 0;
        }
        text_print(text, " %s = ", human_bone_names[i]);
        text_json_string(text, name);
        text_print(text, ",");
        column += width;
    }
    text_print(text, "\n  }\n");
}

/// `before` is the punctuation that comes before the member.
static void put_string(Text *text, const char *before, const char *key, const char *value) {
    text_print(text, "%s\"%s\": ", before, key);
    text_json_string(text, value);
}

static void put_number(Text *text, const char *key, float value) {
    text_print(text, ", \"%s\": ", key);
    text_json_number(text, value, JSON_DIGITS);
}

static void put_vector(Text *text, const char *key, Vec3 value) {
    text_print(text, ", \"%s\": [", key);
    for (int i = 0; i < 3; i++) {
        text_json_number(text, value.raw[i], JSON_DIGITS);
        text_print(text, i < 2 ? ", " : "]");
    }
}

static void put_item(Text *text, int *count, const char *item) {
    if ((*count)++ > 0) text_print(text, ", ");
    text_json_string(text, item);
}

static void put_joint(Text *text, const Part *part, float size) {
    const JointLimits *limits = &part->limits;
    put_string(text, ", \"joint\": {", "kind", limits->kind == JOINT_HINGE ? "hinge" : "cone");
    put_vector(text, "pivot", v3_scale(part->pivot, size));
    if (limits->kind == JOINT_HINGE) {
        put_vector(text, "bend", quat_rotate(part->child_joint_frame, v3(0, 1, 0)));
        put_number(text, "low", glm_deg(limits->low));
        put_number(text, "high", glm_deg(limits->high));
    } else {
        put_number(text, "swing", glm_deg(limits->swing_z));
        put_number(text, "side_swing", glm_deg(limits->swing_y));
        put_number(text, "twist", glm_deg(limits->twist));
    }
    text_print(text, "}");
}

static void put_part(const Anatomy *anatomy, ReportScale scale, int index, Text *text) {
    const Part *part = &anatomy->parts[index];
    const Bone *bones = anatomy->skeleton.bones;
    put_string(text, index ? ",\n  {" : "\n  {", "name", part->name);
    put_string(text, ", ", "zone", zone_names[part->zone]);
    put_string(text, ", ", "side", side_names[part->side]);
    put_string(text, ", ", "bone", bones[part->bone].name);
    text_print(text, ", \"bones\": [");
    for (int i = 0, count = 0; i < anatomy->skeleton.bone_count; i++) {
        if (anatomy->bone_parts[i] == index && bones[i].is_joint)
            put_item(text, &count, bones[i].name);
    }
    text_print(text, "]");
    put_vector(text, "center", v3_scale(part->center, scale.size));
    put_number(text, "mass", part->mass * scale.mass);
    put_number(text, "radius", part->radius * scale.size);
    put_number(text, "length", 2 * (part->half_length + part->radius) * scale.size);
    if (part->parent != NO_PART) {
        put_string(text, ", ", "parent", anatomy->parts[part->parent].name);
        put_joint(text, part, scale.size);
    }
    text_print(text, "}");
}

static void put_members(const Anatomy *anatomy, ReportScale scale, Text *text) {
    const Model *model = anatomy->model;
    put_string(text, "", "file", model->path);
    put_string(text, ", ", "format", model->format);
    text_print(text, ", \"triangles\": %u, \"bones\": %d,\n\"meshes\": [",
               anatomy->mesh.index_count / 3, anatomy->skeleton.bone_count);
    for (int i = 0, count = 0; i < anatomy->section_count; i++) {
        if (starts_mesh(anatomy, i)) put_item(text, &count, anatomy->sections[i].name);
    }
    text_print(text, "],\n\"warnings\": [");
    int warnings = 0;
    for (int i = 0; i < model->warning_count; i++) put_item(text, &warnings, model->warnings[i]);
    for (int i = 0; i < anatomy->warning_count; i++)
        put_item(text, &warnings, anatomy->warnings[i]);
    put_string(text, "],\n", "kind", body_kind_names[anatomy->kind]);
    put_number(text, "scale", anatomy->scale * scale.size);
    put_number(text, "height", anatomy->height * scale.size);
    put_number(text, "mass", anatomy->mass * scale.mass);
    text_print(text, ",\n\"humanoid\": {");
    for (int i = 0, count = 0; i < HUMAN_BONE_COUNT; i++) {
        int bone = anatomy->humanoid.bones[i];
        if (bone == NO_BONE) continue;
        put_string(text, count++ ? ", " : "", human_bone_names[i],
                   anatomy->skeleton.bones[bone].name);
    }
    text_print(text, "},\n\"guesses\": [");
    for (int i = 0; i < anatomy->guess_count; i++) {
        put_string(text, i ? ",\n  {" : "\n  {", "subject", anatomy->guesses[i].subject);
        put_string(text, ", ", "value", anatomy->guesses[i].value);
        put_string(text, ", ", "reason", anatomy->guesses[i].reason);
        text_print(text, "}");
    }
    text_print(text, "],\n\"parts\": [");
    for (int i = 0; i < anatomy->part_count; i++) put_part(anatomy, scale, i, text);
    text_print(text, "]");
}

void anatomy_report(const Anatomy *anatomy, ReportScale scale, bool json, Text *text) {
    if (json) {
        put_members(anatomy, scale, text);
        return;
    }
    print_summary(anatomy, scale, text);
    print_guesses(anatomy, text);
    print_parts(anatomy, scale, text);
    print_humanoid(anatomy, text);
}
