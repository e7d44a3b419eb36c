---@meta
-- What the game that embeds Gore adds for its scripts.

--- The functions that the host has defined, by name. Under `gore play` there are none, so test for one, or put a
--- stand-in here: `gore.host.score = gore.host.score or print`. Arguments and results may be booleans, numbers,
--- strings, vectors, actors, and tables of those.
---@type table<string, fun(...: any): any>
gore.host = {}
