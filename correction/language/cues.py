"""The words around a claim that say how it is meant: tried, concluded, checked or taken back."""

import re

from correction.language.vocabulary import MULTIPLIERS

BEGINS_IN_WORDS = re.compile(
    r"(\b(times|plus|minus|twice|half|double|triple|root|squared|per|negative|choose|than)"
    r"|(%|\b(half|thirds?|quarters?|fifths?|tenths?|percent|square|cube|root|factorial)) of"
    r"|\b(multiplied|divided) by|\d\S* (from|by|over|of)|[a-z] [x×*])\W*$",
    re.IGNORECASE,
)
"""After this, a sum may be only the end of a longer one."""
QUALIFIES = re.compile(
    r"(?:\\\w+\{ ?)?(?:(?:remainder|r\d*|rem|times|squared|cubed|mod|modulo|percent|out|over"
    rf"|{'|'.join(sorted(MULTIPLIERS))})\b|(?:more|less|fewer|greater) than \W*\d"
    r"|(?:and|with|of) (?:a |\d+ ?/|remainder|\d+ \w+ (?:left|rem)))",
    re.IGNORECASE,
)
"""Before one of these, a number may be only the start of a value: 7/2 = 3 remainder 1."""

SUPPOSES = re.compile(
    r"\b(let|if|when|whenever|at|for|try|trying|test|testing|suppose|assume|assuming|case|take|"
    r"taking|put|putting|sub|substitute|substituting|plug|plugging|set|setting|say|guess|where|"
    r"choose|with|pretend)( in| that| \d| the point| us say)?\W*$",
    re.IGNORECASE,
)
CONCLUDES = re.compile(
    r"\b(so|therefore|thus|hence|answers?|ans|solutions?|finally|gives?|get)\b", re.IGNORECASE
)
OPERATES = re.compile(
    r"\b(add|adding|subtract\w*|take|taking|away|minus|plus|mov\w+( the)?|by)\s*$", re.IGNORECASE
)
CHECKS = re.compile(
    r"(^|[.:(,;→>]\s*|\b(?:to|us|s|we|now|a|then|so|and|quick|calc|calculator|gdc|sanity"
    r"|final|double) )\W*(text\W*)?(check|checking|verify"
    r"|verifying)\b"
    r"(?! (on|in|out|for|to)\b)|^test:|\bi (?:double[- ])?checked\b",
    re.IGNORECASE,
)
DENIES = re.compile(
    r"[✗✘]|n['’]t\b|\b(not|no|never|cannot|false|wrong|incorrect|reject\w*|discard\w*|ignore\w*|"
    r"cant|doesnt|isnt|nope|rej|extraneous|impossible|contradict\w*|invalid|fails?|too|instead"
    r"|undefined|neither|whether)\b",
    re.IGNORECASE,
)
RULES_OUT = re.compile(
    r"[✗✘]|\b(rej|discard|ignore|extraneous|impossible|invalid|no\b|nope|can'?t|cannot"
    r"|does ?n[o']?t work|out of range|too (big|small|large)|n/a"
    r"|not (possible|valid|allowed|a sol))",
    re.IGNORECASE,
)
OTHER_ARITHMETIC = re.compile(r"mod(ulo)?\b|remainder|\bbase[ -]\d|\w: [\d\\].*=.*\w: [\d\\]")
"""In a sentence with one of these, = may not mean equal."""
ROUNDS = re.compile(
    r"\b(round\w*|approx\w*|about|roughly|nearest|estimat\w*|whole|\d ?[ds]\.?[pf])\b",
    re.IGNORECASE,
)


DESCRIBES = re.compile(
    r"\b(?:of|in|from|differentiate|integrate|diff|int|deriv)\W*$", re.IGNORECASE
)
"""In "the derivative of x² = 2x", the words are part of the first side."""
TICK = re.compile(r"[✓✔✅]|checkmark")
TAKES_BACK = re.compile(
    r"\b(?:no,? (?:sorry|wait|hang on)|wait,? no|sorry(?! (?:for|about|if))|oops|whoops|oh no"
    r"|(?:crossed|scribbled|struck|rubbed) (?:it |this |that )?out|scratch that|never ?mind|nvm"
    r"|ignore (?:th(?:at|is|e above)|above)|start(?:ing)? (?:again|over)|try again|redo|restart"
    r"|i meant?\b|my (?:bad|mistake)|(?:that|this)(?:'?s| is) (?:wrong|not right)|actually,? no"
    r"|wait|hang on|no that'?s)\b(?<!to wait)(?! (?:for|time|in|at|until|\d+ (?:min|hour|day)))",
    re.IGNORECASE,
)
"""What stands before one of these is a false start."""
SUPPORT = re.compile(
    r"[,;]? (?:because|since|by (?=[A-Zt])|as (?!a |an )|which|with reason|e\.g\.)"
    r"|[;:] (?=[a-z]+ [a-z])"
    r"| \((?=[^()]*[a-z]{2} )(?![^()]*(?:sin|cos|tan|ln|log) )| [-–—] (?=[a-z]{3,} )"
    r"| \((?=(?:or |about |accept |[≈=~] ?)?[-−£$]?[\d./]+(?: \d{3})* ?[^\d,()+−-]*\d?\)\.?$)"
)
"""In a key, what follows one of these supports the answer, and is no part of it."""


AN_EXAMPLE = re.compile(
    r"^\W*(?:e\.?g\b|for (?:example|instance)|any\b)|answers (?:may|will) vary", re.IGNORECASE
)
"""Such a key gives one right answer of many."""


ARGUES = re.compile(r"\b(?:so|because|since|therefore|hence)\b|∴", re.IGNORECASE)
MISGIVING = re.compile(
    r"\s*(?:\?\?+|[(,.]? ?\b(?:i (?:think i|must have|dont get|don't get)|not sure"
    r"|seems? [a-z]+"
    r"|which (?:seems|is (?:weird|odd|strange))|(?:that|this) (?:can'?t|cannot) be|idk|weird)\b).*",
    re.IGNORECASE,
)
"""The student's own doubt about a result, which does not apply to the right one."""
UNCERTAINTY = re.compile(r"uncertaint|margin of error|tolerance|\berror in\b", re.IGNORECASE)
BELOW_ZERO = re.compile(r"\bbelow\b|overdrawn|\b(?:owes?|debt|loss)\b", re.IGNORECASE)
"""Words that may stand for the minus sign of an answer."""
NEVER_NEGATIVE = re.compile(r"(?i)\bcan(?:['’]?t| ?not) (?:be|have)(?: a)? (?:neg|[-−]ve)")
