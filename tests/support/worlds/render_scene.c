#include "tests/support/worlds/render_scene.h"

#include "app/window/display.h"

#include <epoxy/gl.h>

int stage_open(void **state) {
    Stage *stage = SDL_calloc(1, sizeof *stage);
    EXPECT(stage, "out of memory");
    *state = stage;
    stage->display = display_open("", STAGE_SIZE, STAGE_SIZE, false);
    EXPECT(stage->display, "%s", SDL_GetError());
    return 0;
}

int stage_close(void **state) {
    Stage *stage = *state;
    for (int i = 0; i < COUNT_OF(stage->renderers); i++) gore_renderer_destroy(stage->renderers[i]);
    display_close(stage->display);
    SDL_Quit();
    SDL_free(stage);
    return 0;
}

Stage *stage_reset(void **state) {
    Stage *stage = *state;
    stage->quality = GORE_QUALITY_LOW;
    stage->environment = (GoreEnvironment){.sun_direction = {0, 1, 0},
                                           .sun_color = {1, 1, 1},
                                           .sky_color = {0, 0, 0.3f},
                                           .horizon_color = {0, 0, 0.3f},
                                           .exposure = 1};
    stage->view = gore_view_def();
    stage->view.width = stage->view.height = STAGE_SIZE;
    stage->view.framebuffer = display_framebuffer(stage->display);
    stage->list = (GoreDrawList){.environment = &stage->environment, .items = stage->items};
    return stage;
}

static void build_face(StageBox *box, int face, Vec3 center, Vec3 size) {
    static const int triangles[] = {0, 1, 3, 0, 3, 2};
    int axis = face / 2;
    float side = face % 2 ? -1 : 1;
    for (int corner = 0; corner < 4; corner++) {
        float across = (float)(corner & 1), up = (float)(corner >> 1);
        Vec3 normal = {0}, offset = {0};
        normal.raw[axis] = side;
        offset.raw[axis] = side / 2;
        offset.raw[(axis + 1) % 3] = side * (across - 0.5f);
        offset.raw[(axis + 2) % 3] = up - 0.5f;
        box->vertices[4 * face + corner] =
            (GoreVertex){.position = v3_to_public(v3_add(center, glms_vec3_mul(offset, size))),
                         .normal = v3_to_public(normal),
                         .uv = {across, 1 - up},
                         .color = {255, 255, 255, 255},
                         .weights = {1}};
    }
    for (int i = 0; i < 6; i++) box->indices[6 * face + i] = 4 * face + triangles[i];
}

StageBox *stage_add_box(Stage *stage, Vec3 center, Vec3 size) {
    EXPECT(stage->list.item_count < STAGE_CAPACITY, "the stage is full");
    StageBox *box = &stage->boxes[stage->list.item_count];
    *box = (StageBox){
        .mesh = {++stage->last_key, box->vertices, box->indices, BOX_VERTICES, BOX_INDICES},
        .material = {.color = {1, 1, 1, 1}, .roughness = 1},
        .range = {&box->material, 0, BOX_INDICES},
        .placement = {{[0] = 1, [5] = 1, [10] = 1, [15] = 1}},
        .item = {.mesh = &box->mesh,
                 .ranges = &box->range,
                 .range_count = 1,
                 .bones = &box->placement,
                 .bone_count = 1,
                 .center = v3_to_public(center),
                 .radius = v3_length(size) / 2,
                 .tint = {1, 1, 1},
                 .blood_color = {0.2f, 0.004f, 0.004f}},
    };
    for (int face = 0; face < 6; face++) build_face(box, face, center, size);
    stage->items[stage->list.item_count++] = &box->item;
    return box;
}

void stage_look(Stage *stage, Vec3 from, Vec3 at) {
    Vec3 forward = glms_vec3_normalize(v3_sub(at, from));
    stage->view.camera.position = v3_to_public(from);
    stage->view.camera.forward = v3_to_public(forward);
    stage->view.camera.up = fabsf(forward.y) < 0.99f ? (GoreVec3){0, 1, 0} : (GoreVec3){0, 0, -1};
}

GoreRenderer *stage_renderer(Stage *stage) {
    GoreRenderer **renderer = &stage->renderers[stage->quality];
    GoreRendererDef def = gore_renderer_def();
    def.quality = stage->quality;
    EXPECT(*renderer || gore_renderer_create(&def, renderer) == GORE_OK, "%s",
           gore_renderer_error(*renderer));
    return *renderer;
}

void stage_draw(Stage *stage) {
    GoreRenderer *renderer = stage_renderer(stage);
    EXPECT(gore_renderer_draw(renderer, &stage->list, &stage->view) == GORE_OK, "%s",
           gore_renderer_error(renderer));
    glReadPixels(0, 0, STAGE_SIZE, STAGE_SIZE, GL_RGBA, GL_UNSIGNED_BYTE, stage->picture.pixels);
    assert_int_equal(glGetError(), GL_NO_ERROR);
}

Vec3 stage_color_at(const Stage *stage, Vec3 point) {
    const GoreCamera *camera = &stage->view.camera;
    Mat4 to_clip =
        m4_multiply(glms_perspective(camera->field_of_view, 1, 0.1f, 1000),
                    glms_look(v3_from_public(camera->position), v3_from_public(camera->forward),
                              v3_from_public(camera->up)));
    Vec3 place = glms_project(point, to_clip, (vec4s){{0, 0, STAGE_SIZE, STAGE_SIZE}});
    EXPECT(place.x >= 0 && place.x < STAGE_SIZE && place.y >= 0 && place.y < STAGE_SIZE,
           "(%g, %g, %g) is out of view", point.x, point.y, point.z);
    const uint8_t *pixel = stage->picture.pixels[(int)place.y][(int)place.x];
    return v3_scale(v3(pixel[0], pixel[1], pixel[2]), 1 / 255.0f);
}

bool stage_sky_at(const Stage *stage, Vec3 point) {
    Vec3 color = stage_color_at(stage, point);
    return color.z > 0.45f && color.x < 0.05f;
}

int picture_differences(const Picture *a, const Picture *b, int tolerance) {
    int count = 0;
    for (int y = 0; y < STAGE_SIZE; y++)
        for (int x = 0; x < STAGE_SIZE; x++) {
            bool differs = false;
            for (int i = 0; i < 3; i++)
                differs |= SDL_abs(a->pixels[y][x][i] - b->pixels[y][x][i]) > tolerance;
            count += differs;
        }
    return count;
}
