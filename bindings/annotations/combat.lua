---@meta
-- Doing harm: shots, blasts, and taking bodies apart.

--- One blow on one actor. In a weight rule, the fields from `weight` on are not yet filled in.
---@class gore.Hit
---@field part gore.PartName where it went in
---@field zone gore.Zone
---@field side gore.Side
---@field slice? gore.PartName
---@field bone? string
---@field organ? gore.PartName the first organ on its path
---@field through string[] the parts, bones and organs on its path, in order
---@field armor? string the armour that stopped it
---@field weak_point? string the one that it struck
---@field weapon? string
---@field damage_type? string
---@field attacker? gore.Attacker
---@field point gore.Vector on the skin
---@field normal gore.Vector
---@field direction gore.Vector the way that it travelled
---@field impulse gore.Vector N·s
---@field exit? gore.Vector where it came out
---@field distance number from the muzzle, or the middle of the blast
---@field speed number of a blade, where it struck
---@field on_living boolean
---@field base_damage number
---@field weight number
---@field damage number base_damage times weight
---@field lethal boolean
---@field severs boolean it passed a `sever_at` threshold
---@field bursts boolean
---@field gibs boolean
---@field id? integer on a living enemy with `host_health`, for actor:kill
---@field seed? integer that of the shot, blast or slash
---@field actor? gore.Actor only in the lists that gore.shoot and gore.explode return

---@class gore.Shot
---@field from gore.VectorLike
---@field to gore.VectorLike it flies through here and on
---@field weapon? gore.WeaponName
---@field damage? number from 0 up; these three replace the weapon's own
---@field impulse? number
---@field penetration? number
---@field layers? gore.Layer[] of the bodies that stop it; default { "shots" }
---@field ignore? gore.Actor it passes through this one
---@field seed? integer from 1 up: the spread and the victims' deaths are drawn from it, and from nothing else

---@param shot gore.Shot
---@return gore.Hit[] hits those that landed at once
function gore.shoot(shot) end

--- Damage and impulse fall in a straight line to nothing at `radius`. The level gives cover.
---@class gore.Explosion
---@field position gore.VectorLike
---@field radius? number default 4
---@field damage? number default 200
---@field impulse? number N·s on a 75 kg body; default 600
---@field upward? number bends the push to the sky: 1 is about 45 degrees; default 0.7
---@field height? number raises the place on each body where the push acts; default -0.15
---@field weapon? gore.WeaponName whose hit weights apply
---@field seed? integer as a shot's

---@param explosion gore.Explosion
---@return gore.Hit[]
function gore.explode(explosion) end

--- How what comes off is thrown, on top of the motion that it had.
---@class gore.Throw
---@field impulse? gore.VectorLike N·s, shared by mass
---@field velocity? gore.VectorLike added whatever the mass
---@field scatter? number the speed at which pieces fly apart; default 0, or 3.5 for a burst
---@field clean? boolean one part comes off as under a blade, with no tatters

---@class (partial) gore.Actor
local Actor = {}

---@class gore.Damage
---@field part? gore.PartLike|string or an organ, a slice or armour; by default the part nearest `point`, or the torso
---@field damage? number from 0 up, before weighting; needed unless there is a weapon
---@field weapon? gore.WeaponName whose weights, handlers and figures apply
---@field damage_type? string by default the weapon's, or "bullet"
---@field direction? gore.VectorLike by default from the attacker, or from the front
---@field point? gore.VectorLike by default on the side of the part that faces the blow
---@field impulse? number N·s; by default the weapon's, or in proportion to the damage
---@field wound_radius? number by default the weapon's, or no wound
---@field tears? boolean false keeps it from severing, bursting or gibbing, and lets it past armour
---@field seed? integer as a shot's

--- Lands a hit with no ray. It is weighed, raises "hit", and may kill through the death handler.
---@param damage gore.Damage
---@return gore.Hit
function Actor:damage(damage) end

--- Detaches a part or a slice, with all that hangs on it.
---@param part gore.PartLike
---@param throw? gore.Throw
---@return gore.Actor? piece
---@return string? reason if nothing came off
function Actor:sever(part, throw) end

--- Bursts a part into its slices, and spills its organs.
---@param part gore.PartLike
---@param throw? gore.Throw
---@return gore.Actor[]? pieces heaviest first
---@return string? reason
function Actor:burst(part, throw) end

--- Tears it in half at the waist. The actor stays as the lower half.
---@param throw? gore.Throw
---@return gore.Actor? upper
---@return string? reason
function Actor:tear(throw) end

--- Bursts it into all its slices and organs. The actor stays as one of them.
---@param throw? gore.Throw
---@return gore.Actor[]? pieces
---@return string? reason
function Actor:gib(throw) end

--- Pulls out an organ ("heart", "left_eye", "lung" for both), leaving a cavity; or a slice ("jaw").
---@param name gore.PartName
---@param throw? gore.Throw
---@return gore.Actor? piece
---@return string? reason
function Actor:rip_out(name, throw) end

--- Breaks a limb's part in the middle, where it then flops, or leaves the "jaw" hanging. It raises "fracture", and
--- does no damage.
---@param part gore.PartLike
---@return boolean broke false if it was broken already, is gone, or is a hand, foot, head or torso
function Actor:fracture(part) end

---@param part gore.PartLike
---@return boolean
function Actor:fractured(part) end

--- A piece that has just come off hangs by strands from its stump, and then drops.
---@param seconds number up to 60; 0 drops it now
---@return boolean hangs false if its stump is not near
function Actor:dangle(seconds) end

---@class gore.Cut
---@field point gore.VectorLike
---@field normal gore.VectorLike
---@field reach? number only flesh this near to `point` is cut, each limb right through
---@field scatter? number the speed at which the sides part; default 0.6
---@field ragged? boolean it leaves tatters, as a sever does

--- Cuts it, and any pieces of it, along a plane in the world. A miss changes nothing.
---@param cut gore.Cut
---@return gore.Actor[]? pieces
---@return string? reason
function Actor:cut(cut) end

---@alias gore.WoundKind "hole"|"gash"|"cavity"|"bruise"|"burn"

---@class gore.Wound
---@field point gore.VectorLike it goes on the nearest skin
---@field kind? gore.WoundKind
---@field radius? number half of a gash's length
---@field along? gore.VectorLike the way that a gash runs

--- Takes flesh from the skin inward; where that is gone, it goes deeper. It takes no health and severs nothing.
---@param wound gore.Wound
function Actor:wound(wound) end

--- The share of a part's flesh that this actor still has, from 1 to 0. A zone or a name with no side gives that of
--- all its parts, and nil that of the whole body.
---@param part? string|gore.Part
---@return number
function Actor:flesh(part) end

--- It collapses and dissolves, and is then removed.
---@param seconds? number default 3
function Actor:melt(seconds) end
