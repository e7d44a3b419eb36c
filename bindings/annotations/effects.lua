---@meta
-- Lights, beams and decals.

--- A PNG, JPEG, WebP, TGA, BMP, GIF or PSD file, beside this script or on the search path. Name it in
--- gore.preload unless a style of particles uses it.
---@alias gore.TextureFile string

--- What an effect can ride on. It follows flesh onto a severed piece, and ends when that is removed.
---@alias gore.Carrier gore.Actor|gore.Part|gore.Body

---@class gore.Light
---@field position gore.VectorLike
---@field color? gore.Color
---@field range? number at which it has faded to nothing; default 8

--- Give `from`, `position` or both.
---@class gore.LightFields
---@field from? gore.Carrier
---@field position? gore.VectorLike in the world; by default the middle of `from`
---@field color? gore.Color
---@field range? number at which it has faded to nothing; default 8
---@field seconds? number by default it lasts until it is removed
---@field strength? gore.Curve over its seconds; it multiplies the colour
---@field flicker? number from 0 to 1: the share of its light that comes and goes

--- Adds a point light, which casts no shadow.
---@param light gore.LightFields
---@return gore.PointLight
function gore.light(light) end

--- Replaces the scene's point lights, but for those that ride on something or have `seconds`.
---@param lights gore.Light[]
function gore.set_lights(lights) end

--- A light. Once it has ended, its methods do nothing.
---@class gore.PointLight
local PointLight = {}

--- It goes on riding on what it rode on.
---@param position gore.VectorLike
function PointLight:move(position) end

--- It rides on `carrier` from where it is now; with nil, it stays there.
---@param carrier? gore.Carrier
function PointLight:attach(carrier) end

--- Takes it to a share of its own strength.
---@param share number from 0 to 100
---@param seconds? number
function PointLight:fade(share, seconds) end

---@param seconds? number for which it fades out first
function PointLight:remove(seconds) end

---@return boolean
function PointLight:exists() end

---@class gore.BeamFields
---@field from gore.Carrier|gore.VectorLike
---@field to gore.Carrier|gore.VectorLike
---@field position? gore.VectorLike where it starts now, if not in the middle of the carrier `from`
---@field target? gore.VectorLike the same for `to`
---@field radius? number of its halo; default 0.06
---@field glow? gore.Color the light that it gives off, which may be above 1; blue by default
---@field color? gore.Color what it reflects; black by default
---@field additive? boolean false makes it hide what is behind it, as a rope does
---@field texture? gore.TextureFile its width runs along the beam; by default a soft line
---@field tile? number metres to each repeat of the texture; by default it is stretched over all
---@field scroll? number repeats a second, towards `to`
---@field jitter? number metres by which it strays from straight, which makes it an arc
---@field forks? integer from 0 to 8 thinner branches
---@field seconds? number by default it lasts until it is removed
---@field strength? gore.Curve over its seconds; it multiplies the opacity

--- Adds a ribbon that faces the camera: a laser, a rope or an arc.
---@param beam gore.BeamFields
---@return gore.Beam
function gore.beam(beam) end

--- Once it has ended, its methods do nothing.
---@class gore.Beam
local Beam = {}

--- Moves its start.
---@param position gore.VectorLike
function Beam:move(position) end

--- Moves its far end.
---@param target gore.VectorLike
function Beam:aim(target) end

--- Its start rides on `carrier` from where it is now; with nil, it stays there.
---@param carrier? gore.Carrier
function Beam:attach(carrier) end

--- Takes it to a share of its opacity.
---@param share number
---@param seconds? number
function Beam:fade(share, seconds) end

---@param seconds? number for which it fades out first
function Beam:remove(seconds) end

---@return boolean
function Beam:exists() end

---@class gore.DecalFields
---@field texture gore.TextureFile
---@field position gore.VectorLike
---@field normal? gore.VectorLike out of the surface; up by default
---@field radius? number half of its longer side; default 0.25. It reaches half as far in front and behind.
---@field angle? number degrees counter-clockwise. At 0 its top is up; on a floor, towards -Z.
---@field color? gore.Color multiplies the texture
---@field glow? gore.Color the light that it gives off, times the picture
---@field roughness? number from 0 to 1; default 0.9
---@field seconds? number by default it lasts until it is removed
---@field strength? gore.Curve over its seconds; it multiplies the opacity

--- Projects a picture onto the level's solid bodies, which then carry it. Actors are not marked.
---@param decal gore.DecalFields
---@return gore.Decal
function gore.decal(decal) end

--- Once it has ended, its methods do nothing.
---@class gore.Decal
local Decal = {}

--- Takes it to a share of its opacity.
---@param share number
---@param seconds? number
function Decal:fade(share, seconds) end

---@param seconds? number for which it fades out first
function Decal:remove(seconds) end

---@return boolean
function Decal:exists() end
