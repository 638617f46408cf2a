"""One case, and the notation in which the families write theirs.

  $name, ${name}   the case's value of that name, which may use the notation too
  `a|b|c`          one of these; in a value, the same one wherever the value is used
  @                a suffix that makes a global name unique in the program
"""

import random
import re
import string

CHOICE = re.compile(r"`([^`]*)`")
BODY_FOLLOWS = re.compile(r"(else|(else )?(for|if|while) \(.*\))$")


def indented(text):
    lines, depth, hanging = [], 0, False
    for line in filter(None, map(str.strip, text.splitlines())):
        level = 0 if line.startswith("#") else depth + hanging - line.startswith("}")
        lines.append("  " * level + line + "\n")
        depth += line.count("{") - line.count("}")
        hanging = bool(BODY_FOLLOWS.match(line))
    return "".join(lines)


class Case:
    """Depends on no other case, so that it stays the same when they are left out."""

    def __init__(self, seed, number, kind, features):
        self.rng = random.Random(f"{seed}/{number}")
        self.number, self.kind, self.features = number, kind, features
        self.suffix = f"_c{number:04}"
        self.values, self.parts, self.edit = {}, {}, None
        self.default(**kind.values)

    def choose(self, text):
        return CHOICE.sub(lambda match: self.rng.choice(match[1].split("|")), text)

    def default(self, **values):
        for name, value in values.items():
            if name not in self.values:
                self.values[name] = self.choose(value) if isinstance(value, str) else value

    def add(self, file, text):
        text = self.choose(text)
        while "$" in text:
            text = string.Template(text).substitute(self.values)
        if text.strip():
            self.parts[file] = self.parts.get(file, "") + indented(text.replace("@", self.suffix))
