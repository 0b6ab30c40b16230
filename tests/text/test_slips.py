import pytest

from indonet.text.slips import near_misses


@pytest.mark.parametrize(
    ("typed", "proper"),
    [("न्यायलय", "न्यायालय"), ("बच्ना", "बचाना"), ("छेदअ", "छेद"), ("रृतु", "ऋतु"), ("recieve", "receive")],
)
def test_one_stroke_is_a_slip(typed, proper):
    assert near_misses(typed, ["पानी", typed, proper]) == [proper]


@pytest.mark.parametrize(
    ("word", "other"), [("मौसी", "मौसा"), ("अनैतिक", "नैतिक"), ("सरकारी", "सरकार"), ("कमल", "कबल"), ("", "")]
)
def test_genders_derivations_and_short_words_are_other_words(word, other):
    assert near_misses(word, [other]) == []
