---@meta
-- Blades and held weapons.

---@class gore.SlashOptions
---@field from gore.VectorLike[] the blade before: { hilt, tip }
---@field to gore.VectorLike[] the blade after. It turns the short way round
---@field seconds? number the game time that the movement took. Default 1/60
---@field swing? integer slashes with the same number are one swing
---@field weapon? gore.WeaponName
---@field damage? number in place of the weapon's
---@field impulse? number N·s, in place of the weapon's
---@field seed? integer as a shot's

--- Sweeps a blade through the actors. A swing hits each once, where it first touches, with the
--- damage type "blade". Without a `swing` number, a slash carries on the swing that ended at its
--- `from`, unless it turns back. A swing is over after half a second without a slash.
---@param options gore.SlashOptions
---@return gore.Hit[] hits each with its `actor`
function gore.slash(options) end

---@alias gore.CutRule fun(hit: gore.Hit, victim: gore.Actor, bite: number): number?

--- Replaces the rule that says how far from a blade's hit the flesh is cut, in metres; 0 leaves
--- only a gash. `bite` is the length of blade beyond the hit, and no cut reaches further than that.
--- The rule answers at once, and cannot change the world.
---@param rule gore.CutRule
---@return gore.CutRule? replaced the rule until now, which yours can fall back on
function gore.cut_rule(rule) end

--- View space has its origin at the eye, +X to the right, +Y up and -Z ahead.
---@class gore.Grip
---@field model? string a file. Its mesh called "hand", if any, is left out wherever another hand holds it
---@field scale? number metres for each unit of the model; default 1
---@field grip? gore.VectorLike the middle of its handle, in the model's space. With this, a stock hand holds it
---@field model_forward? gore.VectorLike the way that its blade or barrel points in the file; default +Z
---@field model_up? gore.VectorLike the way that its top, or the back of its blade, faces in the file; default +Y
---@field handle? "hilt"|"pistol"|"by_kind" along the blade, or across the barrel; by default "pistol" with a muzzle
---@field hand? string another model, whose mesh "hand" holds it in place of the stock one
---@field position? gore.VectorLike of its grip at rest, in view space
---@field forward? gore.VectorLike the way that it points at rest, in view space
---@field up? gore.VectorLike the way that its top faces at rest, in view space
---@field muzzle? gore.VectorLike in the model's space. It makes it a gun: it recoils, and flashes there
---@field hilt? gore.VectorLike in the model's space. What lies beyond it gets bloody from a hit
---@field tip? gore.VectorLike in the model's space: where its blade ends; by default its furthest point
---@field support? gore.VectorLike in the model's space: where a free left hand holds it in glory kills
---@field recoil? number how hard a shot or a blade's hit kicks. Default 1, a light pistol
---@field flash? gore.VectorLike|string the colour of the muzzle's flame

---@class (partial) gore.Weapon
local Weapon = {}

--- Says how the weapon looks in the attacker's hand. Fields that are left out are inherited.
---@param grip gore.Grip
---@return gore.Weapon self
function Weapon:hold(grip) end

--- Puts a weapon in the attacker's hand; false empties it. With no argument it only asks.
---@param weapon? gore.WeaponName|false
---@return string? weapon the one in hand
function gore.wield(weapon) end

--- Uses the weapon in hand: starts its "trigger" handler with its name, or else shoots ahead.
---@return boolean fired false if the hand is empty, the player has no control, or it is too soon
function gore.pull_trigger() end

---@class gore.HandMove
---@field position gore.VectorLike in view space, as in gore.Grip
---@field forward? gore.VectorLike
---@field up? gore.VectorLike
---@field seconds? number the game time that it takes to get there. Default 0

--- Sends the hand to a pose, where it stays. With no argument, it goes back to rest.
---@param move? gore.HandMove
function gore.move_hand(move) end

--- Where a point of the held model is in the world, leaving out sway and recoil.
---@param point gore.VectorLike in the model's space
---@return gore.Vector
function gore.hand_point(point) end

--- Moves a saw's bar to `hilt` and `tip`; call it in every tick. It returns the actor that the bar is in,
--- if any, and whether it has just cut one through.
---@alias gore.Saw fun(hilt: gore.VectorLike, tip: gore.VectorLike): gore.Actor?, boolean

--- Starts a stroke of a saw. Its bar hits the flesh that it is in, gashes it all along the way, and cuts the
--- body along that way once it comes out on the far side.
---@param weapon gore.WeaponName whose damage each hit does, five times a second
---@return gore.Saw
function gore.saw(weapon) end
