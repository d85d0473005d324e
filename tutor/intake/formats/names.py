"""People's names, as different systems write them."""

import unicodedata

_SUFFIXES = {"jr", "sr", "ii", "iii", "iv"}


def given_name_first(name: str) -> str:
    """Tidy a name, and turn `Muñoz, José` into `José Muñoz`."""
    name = " ".join(unicodedata.normalize("NFC", name).split())
    family, _, given = (part.strip() for part in name.partition(","))
    if not given or "," in given or given.rstrip(".").casefold() in _SUFFIXES:
        return name
    return f"{given} {family}".strip()


def name_key(name: str) -> str:
    """What two spellings of one name share. Accents stay: Zoe may not be Zoë."""
    return given_name_first(name).replace("’", "'").casefold()
