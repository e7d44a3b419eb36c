"""Reads the public headers, so that tests cover every call and struct without listing them."""
import re
from collections import namedtuple
from types import SimpleNamespace

from hosts import HEADERS

Member = namedtuple("Member", "type name length")  # `length` is "" unless it is an array
Function = namedtuple("Function", "result name parameters header")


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


def read_headers(folder):
    paths = sorted((folder / "gore").glob("*.h"))
    texts = {path.name: re.sub(r"//.*|/\*.*?\*/", "", path.read_text()) for path in paths}
    text = "\n".join(texts.values())
    declaration = re.compile(r"^GORE_API ([^(]*?)(\w+)\((.*?)\);", re.M | re.S)
    enumerators = " ".join(re.findall(r"enum \w* ?\{(.*?)\}", text, re.S))
    return SimpleNamespace(
        paths=paths,
        structs={
            name: [member for line in body.split(";")[:-1] for member in members(line)]
            for name, body in re.findall(r"typedef struct (\w+) \{(.*?)\}", text, re.S)
        },
        defaults=dict(re.findall(r"^GORE_DEFAULTS\((\w+), (\w+)\)", text, re.M)),
        functions=[
            Function(result.strip(), name, [m for p in parts(listed) for m in members(p)], header)
            for header in texts
            for result, name, listed in declaration.findall(texts[header])
        ],
        constants=sorted(
            set(re.findall(r"GORE_\w+", enumerators))
            - {
                "GORE_RESULTS",
                "GORE_RESULT_ENUMERATOR",
                "GORE_EVENT_TYPES",
                "GORE_EVENT_ENUMERATOR",
            }
            | set(re.findall(r"X\((GORE_\w+)", text))
        ),
    )


API = read_headers(HEADERS)
PATHS, STRUCTS, DEFAULTS, FUNCTIONS = API.paths, API.structs, API.defaults, API.functions
