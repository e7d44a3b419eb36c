#include "tests/support/worlds/render_scene.h"

#include "app/window/display.h"

#include <epoxy/gl.h>

int render_scene_open(void **state) {
    RenderScene *scene = SDL_calloc(1, sizeof *scene);
    EXPECT(scene, "out of memory");
    *state = scene;
    scene->display = display_open("", PICTURE_SIZE, PICTURE_SIZE, false);
    EXPECT(scene->display, "%s", SDL_GetError());
    return 0;
}

int render_scene_close(void **state) {
    RenderScene *scene = *state;
    for (int i = 0; i < COUNT_OF(scene->renderers); i++) gore_renderer_destroy(scene->renderers[i]);
    display_close(scene->display);
    SDL_Quit();
    SDL_free(scene);
    return 0;
}

RenderScene *render_scene_reset(void **state) {
    RenderScene *scene = *state;
    scene->quality = GORE_QUALITY_LOW;
    scene->environment = (GoreEnvironment){.sun_direction = {0, 1, 0},
                                           .sun_color = {1, 1, 1},
                                           .sky_color = {0, 0, 0.3f},
                                           .horizon_color = {0, 0, 0.3f},
                                           .exposure = 1};
    scene->view = gore_view_def();
    scene->view.width = scene->view.height = PICTURE_SIZE;
    scene->view.framebuffer = display_framebuffer(scene->display);
    scene->list = (GoreDrawList){.environment = &scene->environment, .items = scene->items};
    return scene;
}

static void build_face(SceneBox *box, int face, Vec3 center, Vec3 size) {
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

SceneBox *render_scene_add_box(RenderScene *scene, Vec3 center, Vec3 size) {
    EXPECT(scene->list.item_count < SCENE_MAX_BOXES, "the stage is full");
    SceneBox *box = &scene->boxes[scene->list.item_count];
    *box = (SceneBox){
        .mesh = {++scene->last_key, box->vertices, box->indices, BOX_VERTICES, BOX_INDICES},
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
    scene->items[scene->list.item_count++] = &box->item;
    return box;
}

void render_scene_look(RenderScene *scene, Vec3 from, Vec3 at) {
    Vec3 forward = glms_vec3_normalize(v3_sub(at, from));
    scene->view.camera.position = v3_to_public(from);
    scene->view.camera.forward = v3_to_public(forward);
    scene->view.camera.up = fabsf(forward.y) < 0.99f ? (GoreVec3){0, 1, 0} : (GoreVec3){0, 0, -1};
}

GoreRenderer *render_scene_renderer(RenderScene *scene) {
    GoreRenderer **renderer = &scene->renderers[scene->quality];
    GoreRendererDef def = gore_renderer_def();
    def.quality = scene->quality;
    EXPECT(*renderer || gore_renderer_create(&def, renderer) == GORE_OK, "%s",
           gore_renderer_error(*renderer));
    return *renderer;
}

void render_scene_draw(RenderScene *scene) {
    GoreRenderer *renderer = render_scene_renderer(scene);
    EXPECT(gore_renderer_draw(renderer, &scene->list, &scene->view) == GORE_OK, "%s",
           gore_renderer_error(renderer));
    glReadPixels(0, 0, PICTURE_SIZE, PICTURE_SIZE, GL_RGBA, GL_UNSIGNED_BYTE,
                 scene->picture.pixels);
    assert_int_equal(glGetError(), GL_NO_ERROR);
}

Vec3 render_scene_color_at(const RenderScene *scene, Vec3 point) {
    const GoreCamera *camera = &scene->view.camera;
    Mat4 to_clip =
        m4_multiply(glms_perspective(camera->field_of_view, 1, 0.1f, 1000),
                    glms_look(v3_from_public(camera->position), v3_from_public(camera->forward),
                              v3_from_public(camera->up)));
    Vec3 place = glms_project(point, to_clip, (vec4s){{0, 0, PICTURE_SIZE, PICTURE_SIZE}});
    EXPECT(place.x >= 0 && place.x < PICTURE_SIZE && place.y >= 0 && place.y < PICTURE_SIZE,
           "(%g, %g, %g) is out of view", point.x, point.y, point.z);
    const uint8_t *pixel = scene->picture.pixels[(int)place.y][(int)place.x];
    return v3_scale(v3(pixel[0], pixel[1], pixel[2]), 1 / 255.0f);
}

bool render_scene_sky_at(const RenderScene *scene, Vec3 point) {
    Vec3 color = render_scene_color_at(scene, point);
    return color.z > 0.45f && color.x < 0.05f;
}

int picture_differences(const Picture *a, const Picture *b, int tolerance) {
    int count = 0;
    for (int y = 0; y < PICTURE_SIZE; y++)
        for (int x = 0; x < PICTURE_SIZE; x++) {
            bool differs = false;
            for (int i = 0; i < 3; i++)
                differs |= SDL_abs(a->pixels[y][x][i] - b->pixels[y][x][i]) > tolerance;
            count += differs;
        }
    return count;
}
