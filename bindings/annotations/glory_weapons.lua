---@meta
-- Weapons in glory kills.

--- The weapon is in the right hand, mirrored or not. A verb that wounds with it kills the victim, who
--- stays on its feet.
---@class (partial) gore.GloryKill
local Kill = {}

---@class gore.GloryBrandish: gore.GloryTiming
---@field forward? gore.VectorLike The way that it points; upwards by default.
---@field up? gore.VectorLike The way that its top, or the back of its blade, faces.
---@field reverse? boolean Grips it with the blade by the little finger, until the next `brandish`.

--- Holds the weapon in view: a wind-up, or a flourish.
---@param view gore.VectorLike of its grip
---@param how? gore.GloryBrandish
function Kill:brandish(view, how) end

--- Puts the weapon away until a verb next uses it. So does any verb that needs the fingers that hold it.
function Kill:stow() end

--- Lets go of the weapon. It stays in the flesh that its blade is in, as an attachment with the weapon's name, or
--- else it falls. The attacker draws another once the kill is over.
---@return boolean in_flesh
function Kill:leave() end

---@class gore.GloryTake: gore.GloryTiming
---@field weapon? gore.WeaponName What it counts as; by default the weapon that has its name.

--- Takes an attachment, or a rigid mesh of the victim's model, as the weapon in hand. It is left, as by `leave`,
--- when the hand is needed or the script returns.
---@param name string
---@param how? gore.GloryTake
function Kill:take(name, how) end

--- Where the weapon's blade or barrel really is.
---@return gore.Vector hilt
---@return gore.Vector tip
function Kill:blade() end

---@class gore.GloryStab: gore.GloryTiming
---@field side? gore.VectorLike The side of the target that it goes in; by default the nearest to the shoulder.
---@field depth? number Metres. By default most of the blade, or enough to come out of the far side.
---@field windup? number Seconds in which it is lined up first.

--- Thrusts into the target, and wounds it where the blade goes in and comes out. The blade stays there, and
--- `pull` moves the victim by it, or after a miss ends the kill. With no target, it only wounds what the blade
--- is in now.
---@param target? gore.GloryTarget
---@param how? gore.GloryStab
---@return gore.Hit? hit nil if it missed
function Kill:stab(target, how) end

--- Draws the blade back out along its own line.
---@param how? gore.GloryTiming
function Kill:withdraw(how) end

---@class gore.GlorySlash
---@field way? gore.VectorLike The way that the edge moves; from right to left by default.
---@field cut? boolean With false, only the tip goes in, and leaves a gash.
---@field seconds? number Of the swing.
---@field windup? number

--- Swings through the target, and cuts it in the plane that the blade sweeps. It hits bystanders too.
---@param target gore.GloryTarget
---@param how? gore.GlorySlash
---@return gore.Actor[]? pieces
function Kill:slash(target, how) end

---@class gore.GlorySaw
---@field way? gore.VectorLike The way that the bar moves; down by default.
---@field along? gore.VectorLike The way that it points; ahead by default.
---@field seconds? number 1 by default.
---@field windup? number

--- Works the weapon through the body, on a line through the target, as gore.saw does.
---@param target gore.GloryTarget
---@param how? gore.GlorySaw
---@return boolean parted
function Kill:saw(target, how) end

---@class gore.GloryShoot: gore.GloryTiming
---@field side? gore.VectorLike The side of the target that the gun is on.
---@field gap? number Metres from the muzzle to the skin.
---@field pause? number Seconds for which it holds its aim.

--- Aims, and fires from the muzzle along the barrel. With no target, it fires as the gun is held now.
---@param target? gore.GloryTarget
---@param how? gore.GloryShoot
---@return gore.Hit[]
function Kill:shoot(target, how) end
