// Reading from and drawing into a framebuffer that the host owns. Its picture is in its first draw
// buffer, whatever its read buffer is.
#pragma once

#include "render/resources/render_targets.h"

#include <gore/gl.h>

/// Fails unless the view's framebuffer is complete and has a draw buffer that can hold colours.
bool host_framebuffer_check(RenderContext *context, const GoreViewDef *view);
/// Copies its colours and depths into `targets->host`.
bool host_framebuffer_copy(RenderContext *context, const GoreViewDef *view, ViewTargets *targets);
/// Starts drawing into it, with its other draw buffers masked off.
void host_framebuffer_bind(const RenderContext *context, const GoreViewDef *view);
