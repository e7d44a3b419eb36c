---@meta
-- Bullets that take time, and the bullet-cam.

---@class (partial) gore.WeaponFields
---@field muzzle_speed? number Metres a second. With one, a bullet takes time to arrive and drops on its way.
---@field drag? number Per second: how fast the bullet's velocity approaches the wind's.

---@class (partial) gore.Shot
---@field bulletcam? boolean False keeps the bullet-cam from taking it.

--- Sets the air's velocity, which carries bullets that have drag. With no argument it only asks.
---@param velocity? gore.VectorLike
---@return gore.Vector velocity
function gore.wind(velocity) end

--- Narrows the view and draws a rifle's scope over it, while the player has control.
---@param field_of_view number|false degrees; false puts the scope away
function gore.scope(field_of_view) end

gore.bulletcam = {}

--- A hit that has yet to happen. Its point is on the hit hull, a little outside the skin.
---@class gore.PredictedHit: gore.Hit
---@field actor gore.Actor
---@field depth number Metres from where it goes in to where it comes out or stops.
---@field flight_time number Game seconds.

---@class gore.PastBulletcam
---@field enemy string
---@field zone gore.Zone
---@field organ? gore.PartName
---@field xray boolean
---@field angles table<gore.Beat, string>

--- What a shot would do. The fields from `hit` to `through` are those of its first kill. Rules always
--- have them; in an explanation they are the first hit's if it kills nobody, and nil for a miss.
---@class gore.PredictedShot
---@field hit gore.PredictedHit
---@field actor gore.Actor
---@field distance number
---@field flight_time number
---@field part gore.PartName
---@field zone gore.Zone
---@field organ? gore.PartName
---@field through string[]
---@field hits gore.PredictedHit[] One for each body on its path, in order.
---@field kills integer
---@field lethal boolean
---@field from gore.Vector
---@field impact? gore.Vector Where it comes to rest.
---@field weapon? string
---@field since_last number Game seconds since the scene's last bullet-cam ended, or math.huge.
---@field history gore.PastBulletcam[] The scene's last eight, newest first.
---@field xray? boolean Known once the rules have answered, so angles can use it.

--- Returns a factor on the chance, and a reason. True and nil count as 1, and false forbids it.
--- A rule answers at once, and cannot change the world.
---@alias gore.BulletcamRule fun(shot: gore.PredictedShot): number|boolean|nil, string?

--- Adds a rule, or replaces the one of that name; false removes it. A killing shot's chance of a cam
--- is the product of the rules.
---@param name string
---@param rule gore.BulletcamRule|false
function gore.bulletcam.rule(name, rule) end

--- The same, for the chance that a cam has an X-ray.
---@param name string
---@param rule gore.BulletcamRule|false
function gore.bulletcam.xray_rule(name, rule) end

--- Drops every rule declared so far, the stock ones too. With none, every kill gets a cam and an X-ray.
function gore.bulletcam.clear() end

---@class (partial) gore.Enemy
local Enemy = {}

--- A rule for this enemy and those that extend it. It takes the place of a global one of that name.
---@param name string
---@param rule gore.BulletcamRule|false
---@return gore.Enemy self
function Enemy:bulletcam_rule(name, rule) end

---@class gore.RuleAnswer
---@field name string
---@field value number|false
---@field reason? string

---@class gore.AngleAnswer
---@field name string
---@field beat gore.Beat
---@field side integer -1 is left of the line of fire, and 1 is right.
---@field score number Its weight times how much of the subject it shows.
---@field problem? string Why it cannot be used.

---@class gore.ShotExplanation
---@field shot gore.PredictedShot
---@field chance number The product of the rules, at most 1; 0 unless the shot kills.
---@field xray_chance number
---@field rules gore.RuleAnswer[]
---@field rule? string The one that counts most against it,
---@field reason? string and why.
---@field angles gore.AngleAnswer[] Tried only if it has a chance.
---@field blocked? string Why the camera would refuse it, whatever the rules say.

--- Predicts a shot and puts it to the rules and the angles, with no side effects.
---@param shot gore.Shot
---@return gore.ShotExplanation
function gore.bulletcam.explain(shot) end

---@class gore.ViewToCheck
---@field position gore.VectorLike
---@field target gore.VectorLike
---@field field_of_view? number Vertical degrees; 45 by default.
---@field aspect? number Width over height; 4/3 by default.
---@field clearance? number The room that the camera needs; 0.08 m by default.
---@field subject? gore.VectorLike The middle of what it must show. By default `actor`, or else `target`.
---@field radius? number Of the subject.
---@field actor? gore.Actor It never hides the subject.
---@field from? gore.VectorLike Where the camera has come from, in a straight line.

---@class gore.ViewCheck
---@field has_room boolean
---@field path_clear boolean
---@field in_sight boolean Nothing hides the subject's middle.
---@field visible number The share of the subject that nothing hides.
---@field framed number The share of it that is in the frame.
---@field problem? string Nil if the view can be used.

--- Checks a camera against the level and the bodies in it.
---@param view gore.ViewToCheck
---@return gore.ViewCheck
function gore.bulletcam.check(view) end

---@alias gore.Beat "muzzle"|"flight"|"impact"|"fall"

--- How things stand at one moment of a beat.
---@class gore.BulletcamMoment
---@field progress number From 0 to 1. In the impact, the bullet goes in at 0.22 and its hit lands at 0.68.
---@field subject gore.Vector What must stay in sight: the bullet, the wound or the victim.
---@field bullet gore.Vector
---@field flown number Metres.
---@field depth number 0 as the bullet goes in, and 1 as it comes out or stops.
---@field forward gore.Vector The way that it flies.
---@field aside gore.Vector Across that, towards the side of the line of fire that is being tried.
---@field up gore.Vector
---@field muzzle gore.Vector
---@field entry gore.Vector
---@field exit gore.Vector
---@field victim gore.Vector Inside its first part, such as the pelvis.
---@field size number The victim's height, against a man's.

---@class gore.BulletcamView
---@field position gore.VectorLike
---@field target? gore.VectorLike By default the subject.
---@field field_of_view? number
---@field roll? number Degrees.

---@class gore.AngleFields
---@field beat gore.Beat
---@field view fun(at: gore.BulletcamMoment): gore.BulletcamView
---@field weight? number|fun(shot: gore.PredictedShot): number? 1 by default.

--- Adds a candidate camera for a beat, or replaces the one of that name; false removes it.
---@param name string
---@param fields gore.AngleFields|false
function gore.bulletcam.angle(name, fields) end

--- Replaces what happens in a bullet-cam. However the function ends, the bullet lands and the camera,
--- the clock and control come back. Game time stands still until its first beat, so pause with
--- gore.wait_unslowed.
---@param sequence fun(cam: gore.Bulletcam)
function gore.bulletcam.sequence(sequence) end

--- Ends the bullet-cam, if one is playing. Its bullet lands at once.
function gore.bulletcam.skip() end

---@return boolean
function gore.bulletcam.playing() end

--- A bullet-cam that is playing. Once it has ended, calling a method leaves the sequence.
---@class gore.Bulletcam
---@field shot gore.PredictedShot
---@field xray boolean Whether the rules gave it one.
local Bulletcam = {}

---@class gore.BeatOptions
---@field seconds? number Unslowed; 1 by default.
---@field time_scale? number|fun(at: gore.BulletcamMoment): number By default the world keeps pace with the bullet.
---@field spin? number Degrees that the bullet turns each unslowed second.
---@field each? fun(at: gore.BulletcamMoment) Called on every tick.

--- Plays a beat from its chosen angle, and returns at its end. One that has no clear angle is left out.
---@param beat gore.Beat
---@param options? gore.BeatOptions
function Bulletcam:play(beat, options) end

--- Turns the cam to the bullet's next kill, so that "impact" and "fall" play there and `shot` speaks of it.
---@return boolean turned false if there is none, or no angle on it is clear
function Bulletcam:next_kill() end

---@class gore.BulletcamLook
---@field vignette? number From 0 to 1.
---@field saturation? number 1 changes nothing. Blood keeps its colour.
---@field contrast? number 1 changes nothing.
---@field tint? gore.Color
---@field blur? number From 0 to 1: of what lies beyond the subject.
---@field wake? number How strongly the air ripples behind the bullet.
---@field xray? number From 0 to 1.
---@field xray_radius? number Metres round the wound, on a body of a man's size; 0.4 by default.
---@field xray_style? gore.XrayStyle Changes that of the victim's substance, until the cam follows another.

--- Changes the given parts of the look, for the rest of this cam.
---@param look gore.BulletcamLook
function Bulletcam:look(look) end

--- Sets the models of the bullet and the gun, which point along +Z. One that is left out, or cannot
--- be loaded, is not drawn.
---@param models { bullet?: string, gun?: string }
function Bulletcam:models(models) end
