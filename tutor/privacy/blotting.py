"""Hiding who wrote a solution. Students sign their work, and spell their names as they please."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property

from django.db.models import QuerySet

from tutor.classes.models import Alias, SchoolClass, Student
from tutor.folding import folded, words_of
from tutor.marking.models import Submission

Span = tuple[int, int]

ANYONES = re.compile(r"[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+|(?<=\bid)[\s:#.=]{1,3}\w*\d\w*")
"""An email or an ID that says what it is, whether or not it is on the roster."""
ALSO_WORDS = {
    **dict.fromkeys(("sin", "cos", "tan", "sec", "cot", "log", "ln"), r" ?[\d(^θα]| [a-z]\b"),
    **dict.fromkeys(("min", "max", "pi", "mod", "ha"), r" ?[(=]| (?:of|is|value|point)\b"),
    **dict.fromkeys(("so", "an", "to", "do", "he", "in", "no", "on", "or", "by"), r",? [\w(]"),
}
"""Names that are also mathematics or small words, and what follows them when they are."""
_AFTER_A_NUMBER = re.compile(r"[\d\\=×*/] ?$")
_SIGN = "=+×*/÷^<>−-"
_SAYS_ID = re.compile(r"(?:\b(?:no|number|student|pupil|candidate)\W{0,3}|#)$")


def private_words(students: QuerySet[Student]) -> set[str]:
    """The folded words of every name, ID and email that they have had."""
    stored = [x for row in students.values(*Alias.FIELDS) for x in row.items()]
    stored += Alias.objects.filter(student__in=students).values_list("field", "value")
    words: set[str] = set()
    for field, value in stored:
        if field == "name" and "@" not in value:
            parts = re.split(r"[\s,.()-]+", unicodedata.normalize("NFC", value))
            # In Chinese, Japanese or Korean, no space parts the given name from the family name.
            unspaced = [x for x in parts if x and _is_unspaced(x[0])]
            given = [x[n:] for x in unspaced for n in (1, 2) if len(x) - n > 1]
            words |= set(map(folded, (*parts, *given)))
        else:
            words.add(folded(value.partition("@")[0]))
    return {x for x in words if len(x) > 1 or x.isdigit() or (x and _is_unspaced(x))}


def remember_mentions(students: QuerySet[Student], school_class: SchoolClass) -> None:
    """Before students are deleted, note which words of their classmates' work name them. That
    stores nothing about them but what those classmates wrote."""
    blotter = Blotter(words := private_words(students))
    for record in school_class.imports.all():  # A file is often named after its student.
        if (source := blotter(record.source)) != record.source:
            school_class.imports.filter(pk=record.pk).update(source=source)
    work = Submission.objects.filter(assignment__school_class=school_class)
    for each in work.exclude(student__in=students).only("text", "private_words"):
        if blotter.may_change(each.text):
            hidden = " ".join(folded(each.text[a:b]) for a, b in blotter.spans(each.text))
            each.private_words = sorted({*each.private_words, *(x for x in words if x in hidden)})
            each.save(update_fields=["private_words"])


@dataclass(frozen=True)
class Blotter:
    private: Collection[str]
    problem: str = ""
    """A name that the problem uses is a character's, and a number in it is no ID."""

    def __call__(self, text: str) -> str:
        """The length stays, and so do the places of the highlights."""
        for start, end in list(self.spans(text)):
            text = text[:start] + re.sub(r"\S", "•", text[start:end]) + text[end:]
        return text

    def may_change(self, text: str) -> bool:
        return bool(self._pattern.search(folded(text)))

    def spans(self, text: str) -> Iterator[Span]:
        plain = folded(text)
        places = [n for n, character in enumerate(text) for _ in folded(character)]

        def span(found: re.Match[str]) -> Span:
            end = places[found.end() - 1] + 1
            while end < len(text) and unicodedata.combining(text[end]):
                end += 1
            return places[found.start()], end

        yield from map(span, ANYONES.finditer(plain))
        whole = [x for x in self._pattern.finditer(plain) if _is_whole(text, *span(x))]
        for found in whole:
            is_in_a_name = any(_are_neighbours(found, other) for other in whole)
            if is_in_a_name or not self._is_innocent(found):
                yield span(found)

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        """A name, or names run together, or an ID with or without its leading zeros."""
        longest_first = sorted(self.private, key=lambda word: (-len(word), word))
        names = "|".join(re.escape(word) for word in longest_first if not word.isdigit()) or "(?!)"
        ids = "|".join(x.lstrip("0") or x for x in longest_first if x.isdigit()) or "(?!)"
        return re.compile(rf"(?:{names})+|(?<![\d.,])0*(?:{ids})(?![.,]?\d)")

    def _is_innocent(self, found: re.Match[str]) -> bool:
        word, before, after = found[0], found.string[: found.start()], found.string[found.end() :]
        if word.isdigit():
            is_worked = before.rstrip().endswith(tuple(_SIGN)) or after.lstrip().startswith(
                tuple(_SIGN)
            )
            is_long = len(word) > 3 or (word[0] == "0" and len(word) > 1)
            is_given = word in words_of(self.problem)
            return not _SAYS_ID.search(before) and (is_worked or is_given or not is_long)
        if word in ALSO_WORDS and (
            re.match(ALSO_WORDS[word], after) or _AFTER_A_NUMBER.search(before)
        ):
            return True
        return word in self._given

    @cached_property
    def _given(self) -> set[str]:
        return {*words_of(self.problem), *words_of(re.sub("['’]", " ", self.problem))}


def _is_whole(text: str, start: int, end: int) -> bool:
    """Al is not in "equal"."""
    edges = ((text[start], text[start - 1 : start]), (text[end - 1], text[end : end + 1]))
    return not any(
        inner.isalpha() and outer.isalpha() and not (_is_unspaced(inner) or _is_unspaced(outer))
        for inner, outer in edges
    )


def _are_neighbours(a: re.Match[str], b: re.Match[str]) -> bool:
    """Sam may be in the problem and tan in the working, but Sam Tan is a signature."""
    first, second = sorted((a, b), key=lambda each: each.start())
    is_close = re.fullmatch(r",? ", a.string[first.end() : second.start()])
    return bool(is_close) and a[0] != b[0] and not (a[0].isdigit() or b[0].isdigit())


def _is_unspaced(character: str) -> bool:
    return unicodedata.name(character, "").startswith(("CJK", "HIRA", "KATA", "HANGUL", "THAI"))
