---@meta
-- Glory kills.

--- Where the attacker is, as the victim faces.
---@alias gore.GlorySide "front"|"behind"|"left"|"right"|"above"

--- With "both", the right hand does as it is told and the left does the mirror image.
---@alias gore.GloryLimb "left"|"right"|"both"|"boot"

--- A part, a zone's largest part, a slice ("jaw") or an organ ("heart"), wherever it is now.
---@alias gore.GloryTarget gore.PartName|gore.Part

--- A target, or a point in the world.
---@alias gore.GloryPlace gore.GloryTarget|gore.VectorLike

---@alias gore.GloryHand "open"|"claw"|"grip"|"fist"

--- A glory kill's conditions, all of which must hold, and its script.
---@class gore.GloryKillFields
---@field run? fun(kill: gore.GloryKill) A victim that is still alive when it returns dies then.
---@field clips? string|gore.GloryClips An animator's, for `kill:perform`. With no `run`, they are all that plays.
---@field aim? string|string[] The part or zone looked at.
---@field from? gore.GlorySide|gore.GlorySide[]
---@field distance? number|number[] Metres from the eye to the nearest part: the most (2), or `{ least, most }`.
---@field weapon? string|string[] What the attacker holds, or one that it extends.
---@field needs? string|string[] Parts, slices and organs that must still be attached.
---@field wall? number There must be a wall within this many metres of the victim.
---@field ledge? number There must be a drop within this many metres of the victim.
---@field room? number The level must be this many metres clear of the victim, all round.
---@field weight? number How likely it is among those that fit; 1 by default.
---@field when? fun(situation: gore.GlorySituation): boolean?, string? A rule; it may add why it says no.

---@class gore.GlorySituation
---@field victim gore.Actor
---@field from gore.Vector The attacker's eye.
---@field aim gore.Vector
---@field part gore.Part The one looked at.
---@field side gore.GlorySide
---@field distance number
---@field weapon? string

---@class (partial) gore.Enemy
local Enemy = {}

--- Declares a glory kill, or replaces an inherited one of that name; `false` takes that one away.
--- If any of an enemy's own kills fits, none that it inherits is considered.
---@param name string
---@param fields gore.GloryKillFields|false
---@return gore.Enemy self
function Enemy:glory_kill(name, fields) end

---@class (partial) gore.Actor
local Actor = {}

--- The names of the glory kills for which it has the parts.
---@return string[]
function Actor:glory_kills() end

---@class gore.GloryRequest
---@field victim? gore.Actor By default the staggered enemy that the attacker is facing.
---@field from? gore.VectorLike The eye; by default the attacker's.
---@field aim? gore.VectorLike The point looked at; by default where the attacker's gaze meets the victim.
---@field weapon? gore.WeaponName By default the one in hand.
---@field force? string Plays this kill, staggered or not. Only its `needs`, `wall`, `ledge` and `clips` apply.

--- Starts a glory kill that fits. Those that played lately are less likely.
---@param request? gore.GloryRequest
---@return gore.GloryKill? kill
---@return string? reason why there is none
function gore.glory_kill(request) end

gore.glory = {}

---@class gore.GloryVerdict
---@field name string
---@field chance number From 0 to 1.
---@field reason? string Why it was refused.

--- What gore.glory_kill would make of each of the victim's kills. It changes nothing.
---@param request? gore.GloryRequest
---@return gore.GloryVerdict[]
---@return string? problem why there is no victim to judge
function gore.glory.explain(request) end

--- Ends the glory kill that is playing, if any, at once.
function gore.glory.cancel() end

---@return boolean
function gore.glory.playing() end

---@class gore.GloryWall
---@field point gore.Vector Level with the victim's head.
---@field normal gore.Vector

---@class gore.GloryLedge
---@field point gore.Vector Over the drop, level with the victim's feet.
---@field direction gore.Vector

--- A glory kill as it plays. Its directions are `{ right, up, ahead }` as the attacker stands; a
--- `view` is the same, measured from the eye, and moves with the camera.
---@class (partial) gore.GloryKill
---@field name string
---@field victim gore.Actor
---@field part gore.Part The one that was looked at.
---@field side gore.GlorySide
---@field weapon? string
---@field wall? gore.GloryWall If the kill asks for one.
---@field ledge? gore.GloryLedge If the kill asks for one.
---@field ahead gore.Vector The level direction in the world that the attacker faces.
local Kill = {}

---@class gore.GloryTiming
---@field seconds? number Game time. Each verb has a default that suits it.
---@field ease? "smooth"|"in"|"out"|"linear"|"overshoot"
---@field arc? gore.VectorLike How far the middle of the way bows out.
---@field wait? boolean With false, the script goes on while this plays.

---@class gore.GloryAlign: gore.GloryTiming
---@field distance? number From the eye to the target's surface; 0.55 by default. A huge one is kept further off.
---@field rise? number How far above the target the eye is.
---@field facing? number|false Degrees that the victim is turned from facing the attacker; 180 shows its back.
---@field toward? gore.VectorLike A direction in the world for the attacker to face.
---@field orbit? number Degrees that the attacker then steps round the target, to their right.
---@field field_of_view? number

--- Steps up to the target and watches it, leaping or crouching to its height.
---@param target gore.GloryTarget
---@param how? gore.GloryAlign
function Kill:align(target, how) end

---@class gore.GloryCamera: gore.GloryTiming
---@field look? gore.GloryPlace A target is followed; a point stays put.
---@field by? gore.VectorLike Moves the eye. The level stops it.
---@field roll? number Degrees.
---@field field_of_view? number

--- Moves the camera. It does not wait unless told to.
---@param how gore.GloryCamera
function Kill:camera(how) end

--- Shakes the camera; it dies away in a few tenths of a second.
---@param degrees? number
function Kill:shake(degrees) end

--- Runs game time at `scale` for some unslowed seconds. It does not wait.
---@param scale number
---@param seconds number
function Kill:slow(scale, seconds) end

---@class gore.GloryReach: gore.GloryTiming
---@field hand? gore.GloryHand
---@field fingers? gore.VectorLike The way that the fingers or toes point.
---@field back? gore.VectorLike The way that the back of the hand or the top of the foot faces.

--- Lets go, and holds a limb in view: a wind-up, or a gesture.
---@param limb gore.GloryLimb
---@param view gore.VectorLike
---@param how? gore.GloryReach
function Kill:reach(limb, view, how) end

---@class gore.GloryGrab: gore.GloryTiming
---@field side? gore.VectorLike The side of the target that the hand goes on.
---@field fingers? gore.VectorLike
---@field hand? gore.GloryHand By default what suits its thickness.
---@field sink? number Metres into the skin.

--- Puts a hand on the target's skin, where it stays, even if that flesh is torn off.
---@param limb gore.GloryLimb
---@param target gore.GloryTarget
---@param how? gore.GloryGrab
function Kill:grab(limb, target, how) end

---@class gore.GloryPull: gore.GloryTiming
---@field to? gore.GloryPlace Where the middle of what is held goes.
---@field by? gore.VectorLike From there, or from where it is.
---@field view? gore.VectorLike Holds it up to the camera instead; a larger thing is held further off.
---@field turn? gore.VectorLike Degrees: top away, clockwise from above, clockwise as seen.
---@field back? gore.VectorLike With `fingers`, turns it until the hand lies this way.
---@field fingers? gore.VectorLike
---@field firmness? number From 0, at which it swings freely in the hand, to 1.

--- Moves what the limb holds. The rest of the body follows, and the level stops it.
---@param limb gore.GloryLimb
---@param how gore.GloryPull
function Kill:pull(limb, how) end

--- A quick, firm pull that turns.
---@param limb gore.GloryLimb
---@param turn gore.VectorLike degrees: top away, clockwise from above, clockwise as seen
---@param how? gore.GloryPull
function Kill:twist(limb, turn, how) end

---@class gore.GlorySlam: gore.GloryPull
---@field speed? number Metres a second at which a target that is hit is knocked away.

--- Drives what the limb holds into a point on the level, or into a target, and waits for it to land.
---@param limb gore.GloryLimb
---@param place gore.GloryPlace
---@param how? gore.GlorySlam
function Kill:slam(limb, place, how) end

--- Lets fly what the limb holds. A victim that is thrown dies. It does not wait unless told to.
---@param limb gore.GloryLimb
---@param velocity gore.VectorLike
---@param how? gore.GloryTiming
function Kill:throw(limb, velocity, how) end

--- Lets go, and takes the limb out of sight. It does not wait unless told to.
---@param limb gore.GloryLimb
---@param how? gore.GloryTiming
function Kill:release(limb, how) end

---@class gore.GloryStrike: gore.GloryTiming
---@field side? gore.VectorLike The side of the target that is hit; by default the nearest to the limb.
---@field hand? gore.GloryHand
---@field speed? number Metres a second at which it is knocked away; 5 by default.
---@field through? number Metres of follow-through.
---@field sink? number Metres into the skin at which the blow lands.

--- Hits the target, with a shake, a sound and blood. It returns as the blow lands.
---@param limb gore.GloryLimb
---@param target gore.GloryTarget
---@param how? gore.GloryStrike
function Kill:strike(limb, target, how) end

--- Strikes with the sole of the boot.
---@param target gore.GloryTarget
---@param how? gore.GloryStrike
function Kill:stomp(target, how) end

--- Takes off a part or a slice. As with `rip_out`, `burst`, `tear` and `cut`, the victim dies, but
--- stays on its feet until it is dropped or the kill ends.
---@param target gore.GloryTarget
---@param velocity? gore.VectorLike
---@return gore.Actor? piece
function Kill:sever(target, velocity) end

--- Frees an organ, leaving a cavity.
---@param organ gore.PartName
---@param velocity? gore.VectorLike
---@return gore.Actor? piece
function Kill:rip_out(organ, velocity) end

--- Bursts a part into its slices and organs.
---@param target gore.GloryTarget
---@param velocity? gore.VectorLike
---@return gore.Actor[]? pieces
function Kill:burst(target, velocity) end

--- Parts the victim at the waist.
---@return gore.Actor? piece
function Kill:tear() end

--- Cuts the victim along a plane.
---@param place gore.GloryPlace
---@param normal gore.VectorLike
---@return gore.Actor[]? pieces
function Kill:cut(place, normal) end

--- The victim dies and goes limp. Hands that hold it keep their hold.
---@param velocity? gore.VectorLike
---@param height? number of the push, as on a 1.8 m body: above 0 topples it, and below sweeps its legs
function Kill:drop(velocity, height) end

--- Plays a clip on the victim, as actor:play does.
---@param clip gore.Role|gore.ClipName
---@param how? gore.Playing
---@return number seconds
function Kill:play(clip, how) end

--- Cues a declared sound.
---@param name gore.SoundName
---@param place? gore.GloryPlace
function Kill:sound(name, place) end

--- Throws a declared style of particles; blood is the victim's.
---@param style gore.ParticlesName
---@param place gore.GloryPlace
---@param direction? gore.VectorLike
function Kill:particles(style, place, direction) end

--- Waits in game time.
---@param seconds? number from 0 up
function Kill:wait(seconds) end

--- Runs the functions side by side, and returns once they all have.
---@param ... fun()
function Kill:together(...) end

--- Swaps left and right in all that follows.
function Kill:mirror() end

--- Where the middle of a target is now.
---@param target gore.GloryTarget
---@return gore.Vector
function Kill:position(target) end

--- The floor under a place.
---@param place gore.GloryPlace
---@return gore.Vector
function Kill:floor(place) end

--- Turns `{ right, up, ahead }` into a direction in the world.
---@param way gore.VectorLike
---@return gore.Vector
function Kill:direction(way) end

--- Turns a direction in the world into `{ right, up, ahead }`.
---@param way gore.VectorLike
---@return gore.Vector
function Kill:bearing(way) end
