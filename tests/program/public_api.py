"""Reads the public headers, so that tests cover every call and struct without listing them."""
import re
from collections import namedtuple

from hosts import HEADERS

Member = namedtuple("Member", "type name length")  # `length` is "" unless it is an array
Function = namedtuple("Function", "result name parameters header")

PATHS = sorted((HEADERS / "gore").glob("*.h"))
TEXTS = {path.name: re.sub(r"//.*|/\*.*?\*/", "", path.read_text()) for path in PATHS}
TEXT = "\n".join(TEXTS.values())


def members(declaration):
    """`const char *a, *b[3]` as two members."""
    pointer = re.search(r"\(\*(\w+)\)", declaration)
    if pointer:
        return [Member("function", pointer[1], "")]
    base, rest = re.fullmatch(r"\s*((?:const |struct )*\w+)(.*)", declaration, re.S).groups()
    found = re.findall(r"((?:\*|const\b|\s)*)(\w+)(\[\w+\])?", rest)
    return [
        Member(f"{base} {stars.strip()}".strip(), name, length) for stars, name, length in found
    ]


def parts(parameters):
    return [] if parameters == "void" else parameters.split(",")


STRUCTS = {
    name: [member for line in body.split(";")[:-1] for member in members(line)]
    for name, body in re.findall(r"typedef struct (\w+) \{(.*?)\}", TEXT, re.S)
}
DEFAULTS = dict(re.findall(r"^GORE_DEFAULTS\((\w+), (\w+)\)", TEXT, re.M))
FUNCTIONS = [
    Function(result.strip(), name, [m for part in parts(listed) for m in members(part)], header)
    for header, text in TEXTS.items()
    for result, name, listed in re.findall(r"^GORE_API ([^(]*?)(\w+)\((.*?)\);", text, re.M | re.S)
]
CONSTANTS = sorted(
    set(re.findall(r"GORE_\w+", " ".join(re.findall(r"enum \w* ?\{(.*?)\}", TEXT, re.S))))
    - {"GORE_RESULTS", "GORE_RESULT_ENUMERATOR", "GORE_EVENT_TYPES", "GORE_EVENT_ENUMERATOR"}
    | set(re.findall(r"X\((GORE_\w+)", TEXT))
)
