---@meta
-- The hero.

--- Those from `scale` on correct guesses about the model, as they do for an enemy.
---@class gore.HeroFields
---@field model? string a rigged humanoid, or a pair of first-person arms; by default, the one in gore.fallbacks
---@field view? "first"|"third" "first" by default. Arms have only that
---@field height? number scales it to this standing height; arms, to suit a person so tall
---@field scale? number
---@field forward? gore.VectorLike
---@field up? gore.VectorLike
---@field tint? gore.Color
---@field bones? table<string, string|false>
---@field parts? table<string, gore.PartFields|false>
---@field springs? false|table<string, gore.SpringFields|false>
---@field ignore_bones? string[]
---@field hide_meshes? string[]
---@field keep_meshes? string[]
---@field clips? table<gore.Role, string|false>
---@field clip_files? string[]

--- Declares the attacker's body, which performs the glory kills. In a handler only `view` can be given, and the
--- stock body is made if there is no hero. With no argument it only reads. The hero is an actor that can be read,
--- hidden and given clips, but not harmed.
---@param fields? gore.HeroFields
---@return gore.Actor? hero nil at a file's top level, and if there is none
---@return "first"|"third"|nil view
function gore.hero(fields) end

--- A moment of a glory kill that is seen in third person.
---@class gore.GloryMoment
---@field subject gore.Vector what the hero is looking at, or the way to it within arm's reach
---@field hero gore.Vector where its chest is
---@field ahead gore.Vector level, from the hero to the victim
---@field aside gore.Vector level, to the side being tried
---@field size number of the larger fighter, beside a 1.8 m person
---@field seconds number since the kill began

---@class gore.GloryView
---@field position gore.VectorLike
---@field target? gore.VectorLike by default, the subject
---@field field_of_view? number

---@class gore.GloryAngleFields
---@field view fun(at: gore.GloryMoment): gore.GloryView
---@field weight? number|fun(kill: gore.GloryKill): number? 1 by default

--- Adds a candidate camera for kills in third person, or replaces the one of that name; false removes it.
---@param name string
---@param fields gore.GloryAngleFields|false
function gore.glory.angle(name, fields) end
