-- Draws Gore's batches with LÖVE's meshes and one textured shader.
local painter = {}

--- The layout of a batch's vertices.
local vertex_format = {
  { "VertexPosition", "float", 3 }, { "VertexNormal", "float", 3 }, { "VertexTexCoord", "float", 2 },
  { "VertexColor", "byte", 4 },
}

local shader = love.graphics.newShader([[
  varying float light;
  #ifdef VERTEX
  attribute vec3 VertexNormal;
  uniform vec3 eye, forward, up;
  uniform vec2 lens;
  vec4 position(mat4 unused, vec4 place) {
    light = 0.8 + 0.45 * dot(VertexNormal, vec3(0.4, 0.7, 0.6));
    vec3 seen = (place.xyz - eye) * mat3(cross(forward, up), up, forward);
    return vec4(seen.xy * lens, seen.z - 0.1, seen.z);
  }
  #else
  uniform bool lit;
  uniform float cutoff;
  vec4 effect(vec4 color, Image picture, vec2 uv, vec2 unused) {
    vec4 pixel = Texel(picture, uv) * color;
    if (pixel.a < cutoff) discard;
    return vec4(pixel.rgb * (lit ? light : 1.0), pixel.a);
  }
  #endif
]])

--- What the GPU holds, by slot.
---@type table<integer, { changes: integer, object: any }>, table<integer, { changes: integer, object: any }>
local meshes, images = {}, {}

---@param slots table<integer, { changes: integer, object: any }>
---@param source { slot: integer, changes: integer }
---@param make fun(source: any): any
---@return any
local function cached(slots, source, make)
  local held = slots[source.slot]
  if held and held.changes == source.changes then return held.object end
  if held then held.object:release() end
  slots[source.slot] = { changes = source.changes, object = make(source) }
  return slots[source.slot].object
end

---@param texture gore.BatchTexture
---@return any
local function make_image(texture)
  local pixels = love.image.newImageData(texture.width, texture.height, "rgba8", texture.pixels)
  local image = love.graphics.newImage(pixels)
  pixels:release()
  local wraps = { ["repeat"] = "repeat", clamp = "clamp", mirror = "mirroredrepeat" }
  image:setWrap(wraps[texture.wrap_u], wraps[texture.wrap_v])
  image:setFilter("linear", texture.nearest and "nearest" or "linear")
  return image
end

---@param batch gore.Batch
---@return any
local function make_mesh(batch)
  local vertices, indices = love.data.newByteData(batch.vertices), love.data.newByteData(batch.indices)
  local mesh = love.graphics.newMesh(vertex_format, batch.vertex_count, "triangles", "static")
  mesh:setVertices(vertices)
  mesh:setVertexMap(indices, "uint32")
  vertices:release()
  indices:release()
  return mesh
end

---@param batches gore.Batch[]
---@param camera gore.Camera
function painter.draw(batches, camera)
  local graphics = love.graphics
  local zoom = 1 / math.tan(math.rad(camera.field_of_view) / 2)
  graphics.push("all")
  graphics.setShader(shader)
  shader:send("lens", { zoom * graphics.getHeight() / graphics.getWidth(), zoom })
  for name, value in pairs({ eye = camera.position, forward = camera.forward, up = camera.up }) do
    shader:send(name, { value.x, value.y, value.z })
  end
  for _, batch in ipairs(batches) do
    local solid, glows = batch.kind == "solid", batch.kind == "glow"
    graphics.setDepthMode("less", solid)
    graphics.setBlendMode(solid and "replace" or glows and "add" or "alpha", solid and "premultiplied" or nil)
    graphics.setMeshCullMode(batch.double_sided and "none" or "back")
    shader:send("lit", not glows)
    shader:send("cutoff", batch.alpha_cutoff)
    local mesh = cached(meshes, batch, make_mesh)
    mesh:setTexture(cached(images, batch.texture, make_image))
    graphics.draw(mesh)
  end
  graphics.pop()
end

return painter
