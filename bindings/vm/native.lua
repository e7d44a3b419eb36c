---@meta vm.native
-- Annotations for what C gives the prelude; this file is never run. Other bindings add to it.

---@class prelude.Native
---@field [string] function
---@field gore table<string, function> the functions that scripts see
local native = {}

--- Raises an error at the script's line; with `field`, at the line nearby that names it.
---@param message string
---@param field? string
---@return any ... never
function native.fail(message, field) end

--- Makes errors point at this place until it is called with none.
---@param file? string
---@param line? integer
---@return string? file the place that they pointed at before
---@return integer? line
function native.blame(file, line) end

--- The innermost script that is running.
---@return string file
---@return integer line
function native.caller() end

---@param word string
---@param known string[]
---@return string phrase `; did you mean "head"?`, or an empty string
function native.suggest(word, known) end

--- Queues a coroutine, which ends if `owner` is removed.
---@param owner? gore.Actor
---@param body function
function native.queue(owner, body, ...) end

--- Queues a coroutine for each of the functions, with no owner.
---@param bodies function[]
---@param argument any
function native.queue_each(bodies, argument) end

return native
