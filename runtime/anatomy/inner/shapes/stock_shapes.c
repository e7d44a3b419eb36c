#include "anatomy/inner/shapes/stock_shapes.h"

#include <string.h>

const Tissue bone_tissue = {INNER_BONE,
                            1400,
                            {.name = "gore_inner_bone",
                             .surface = GORE_SURFACE_BONE,
                             .color = {0.82f, 0.76f, 0.62f, 1},
                             .roughness = 0.55f}};

#define ORGAN_TISSUE(label, density, red, green, blue)                                             \
    {                                                                                              \
        INNER_ORGAN, density, {                                                                    \
            .name = "gore_inner_" label, .surface = GORE_SURFACE_ORGAN,                            \
            .color = {red, green, blue, 1}, .roughness = 0.25f                                     \
        }                                                                                          \
    }

static const Tissue BRAIN = ORGAN_TISSUE("brain", 1040, 0.72f, 0.38f, 0.36f);
static const Tissue EYE = ORGAN_TISSUE("eye", 1030, 0.88f, 0.85f, 0.8f);
static const Tissue HEART = ORGAN_TISSUE("heart", 1050, 0.55f, 0.09f, 0.14f);
static const Tissue LUNG = ORGAN_TISSUE("lung", 300, 0.6f, 0.29f, 0.3f);
static const Tissue LIVER = ORGAN_TISSUE("liver", 1060, 0.2f, 0.04f, 0.028f);
static const Tissue KIDNEY = ORGAN_TISSUE("kidney", 1050, 0.38f, 0.11f, 0.08f);
static const Tissue GUTS = ORGAN_TISSUE("guts", 1040, 0.66f, 0.3f, 0.23f);
static const Tissue PLAIN = ORGAN_TISSUE("organ", 1050, 0.42f, 0.09f, 0.08f);

const StockShape stock_organs[] = {
    {"brain", shape_brain, &BRAIN, false},
    {"left_eye", shape_eye, &EYE, false},
    {"right_eye", shape_eye, &EYE, true},
    {"heart", shape_heart, &HEART, false},
    {"left_lung", shape_left_lung, &LUNG, false},
    {"right_lung", shape_right_lung, &LUNG, false},
    {"liver", shape_liver, &LIVER, false},
    {"left_kidney", shape_kidney, &KIDNEY, false},
    {"right_kidney", shape_kidney, &KIDNEY, true},
    {"guts", shape_guts, &GUTS, false},
    {"groin", shape_groin, &PLAIN, false},
    {"lump", shape_lump, &PLAIN, false},
    {0},
};

const StockShape *stock_find_organ(const char *name) {
    for (const StockShape *stock = stock_organs; stock->name; stock++)
        if (!strcmp(stock->name, name) || !strcmp(name_without_side(stock->name), name))
            return stock;
    return NULL;
}

const char *name_without_side(const char *name) {
    static const char *const PREFIXES[] = {"left_", "right_"};
    for (int i = 0; i < COUNT_OF(PREFIXES); i++)
        if (!strncmp(name, PREFIXES[i], strlen(PREFIXES[i]))) return name + strlen(PREFIXES[i]);
    return name;
}
