---@meta
-- Kinds of name. Each is a string, which `gore check` looks up among what your scripts and models have.

--- Declared with gore.enemy.
---@alias gore.EnemyName string

--- Declared with gore.weapon.
---@alias gore.WeaponName string

--- Declared with gore.sound.
---@alias gore.SoundName string

--- Declared with gore.particles.
---@alias gore.ParticlesName string

--- A zone, part, slice or organ, as `gore inspect` lists them. Without its side, it stands for both.
---@alias gore.PartName string

--- A bone, as the model names it.
---@alias gore.BoneName string

--- A clip, as the model names it.
---@alias gore.ClipName string
