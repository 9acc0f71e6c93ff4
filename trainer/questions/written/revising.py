"""Compare revisions of a question, and mark an old paper by a new key."""

from collections.abc import Sequence

from msgspec.structs import replace

from trainer.game.rulebook import Text
from trainer.questions.written.marking import share, spellings
from trainer.questions.written.model import TYPED, Written


def _wording(text: Text, languages: Sequence[str]) -> tuple[str, ...]:
    return tuple(text[code] for code in languages)


def _places(
    old: Sequence[Text], new: Sequence[Text], languages: Sequence[str]
) -> tuple[int, ...] | None:
    """Where each old text now is, if they are the same texts. A translation may have been added."""
    before, after = ([_wording(text, languages) for text in texts] for texts in (old, new))
    return tuple(map(after.index, before)) if sorted(before) == sorted(after) else None


def rekeyed(issued: Written, current: Written) -> Written | None:
    """The question as it was issued, with the current key; None if old answers do not carry."""
    if issued.kind != current.kind:
        return None
    revised = replace(current, text=issued.text, languages=issued.languages)
    if issued.kind in TYPED:
        return revised
    old, new = [each.text for each in issued.shown], [each.text for each in current.asked]
    order = _places(old, new, issued.languages)
    match_order = _places(issued.shown_matches, current.matches, issued.languages)
    if order is None or match_order is None:
        return None
    return replace(revised, order=order, match_order=match_order)


def _key(written: Written, languages: Sequence[str]) -> object:
    earning = [each for each in written.options if each.worth > 0]
    match written.kind:
        case "amount":
            return {(each.amount, each.margin, each.worth) for each in earning}
        case "short":
            return {(spelling, each.worth) for each in earning for spelling in spellings(each)}
        case "ordering":
            return [_wording(each.text, languages) for each in written.options]
        case "matching":
            return {
                (_wording(each.text, languages), _wording(each.match, languages))
                for each in written.asked
            }
        case "multiple":
            weighed = (each for each in written.options if each.worth)
            return {(_wording(each.text, languages), share(written, each)) for each in weighed}
    return {(_wording(each.text, languages), each.worth) for each in earning}


def same_key(a: Written, b: Written) -> bool:
    """Whether the same answers are right, whatever the shuffle, feedback and wrong choices."""
    languages = [code for code in a.languages if code in b.languages] or a.languages
    return a.kind == b.kind and _key(a, languages) == _key(b, languages)
