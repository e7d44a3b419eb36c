---@meta
-- Substances: what bodies are made of.

--- Declared with gore.substance. The stock ones are "flesh", "machine", "bone", "stone" and "slime".
---@alias gore.SubstanceName string

--- A "hollow" layer is not drawn, so that the bones and the inside of the skin show.
---@alias gore.Pattern "plain"|"fat"|"muscle"|"organ"|"bone"|"sponge"|"plating"|"machinery"|"rock"|"gel"|"hollow"

---@class gore.SubstanceLayer
---@field pattern? gore.Pattern "plain" by default.
---@field thickness? number Metres, on a body of about the model's own size; 0.01 by default. Thin limbs have less.
---@field color? gore.Color White by default. For "bone" and "organ", it multiplies their usual colours.
---@field accent? gore.Color Of the pattern's details: sinews, marrow, pores, seams, cables, veins or bubbles.
---@field glow? gore.Color The light that it gives off, or that its seams, lamps or veins do.
---@field texture? gore.TextureFile A picture that repeats, and multiplies the colour.
---@field size? number Metres across a feature of the pattern, or one repeat of the texture; 0.05 by default.
---@field roughness? number From 0 to 1; 0.6 by default.
---@field metallic? number From 0 to 1.
---@field blood? number From 0 to 1: how much of its blood is on it or in it.

---@class gore.SubstanceBlood
---@field color? gore.Color By default, its enemy's `blood_color`.
---@field viscosity? number By default, its enemy's `blood_viscosity`.
---@field amount? number A multiple of a human's.

---@class gore.XrayStyle
---@field body? gore.Color
---@field rim? gore.Color The glow round the edges, and the usual colour of an "xray" coat.
---@field bone? gore.Color
---@field shows? string[] "bones", "organs", or single ones such as "heart", in a bullet-cam; by default, all.

---@class gore.SubstanceFields
---@field extends? gore.SubstanceName "flesh" unless you say.
---@field layers? gore.SubstanceLayer[] Up to four, from the outside in, for cuts and wounds. The last fills the rest.
---@field skin? "model"|"layer"|"none" Outside: the model's materials (the default), the first layer, or nothing.
---@field bones? gore.SubstanceLayer|false How they look, or false for none.
---@field organs? table<string, gore.OrganFields|false>|false Changes those that a body has; `other` is any not named.
---@field viscera? gore.SubstanceLayer How guts look, and organs that have no model.
---@field guts? boolean They trail from an open belly.
---@field tatters? boolean It tears in flaps and strands.
---@field blood? gore.SubstanceBlood|false
---@field debris? table<string, number> Particles that every wound throws, by style, and how much of each.
---@field gibs? table<string, number> The same for when something comes off: meshes, as a rule.
---@field stumps? table<string, number> The same for what streams from a fresh stump.
---@field sounds? table<string, gore.SoundName|false> What plays in place of "flesh_hit", "splat" or any other sound.
---@field xray? gore.XrayStyle
---@field coated? { frost?: gore.SubstanceName|false, char?: gore.SubstanceName|false } What it then breaks as.

--- Declares a substance. One with a stock substance's name extends that one and takes its place. The entries of
--- `blood`, `sounds`, `xray` and `coated` are inherited one by one.
---@param name string
---@param fields gore.SubstanceFields
function gore.substance(name, fields) end

--- A substance with all that it inherits, to be read only.
---@class gore.Substance: gore.SubstanceFields
---@field name string
---@field debris table<string, number>
---@field gibs table<string, number>
---@field stumps table<string, number>
---@field sounds table<string, string|false>
---@field coated table<string, string|false>

---@class (partial) gore.EnemyFields
---@field substance? gore.SubstanceName|table<string|integer, string> One, or by place: { "flesh", arm = "machine" }

---@class (partial) gore.Actor
local Actor = {}

--- What it is made of at a part or a point, or else at its heaviest part. Frozen flesh is "ice" and charred flesh
--- "charcoal". It also answers for an actor that has been removed.
---@param where? gore.PartName|gore.Part|gore.VectorLike
---@return gore.Substance
function Actor:substance(where) end
