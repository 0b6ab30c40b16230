"""Each type and method on the starter, with the papers' own examples."""

import pytest

from indonet import mwe
from indonet.corpora import Sentence


@pytest.mark.parametrize(
    ("lang", "text", "type", "expression"),
    [
        ("hi", "घड़ी टिक टिक करती है।", "reduplication", "टिक टिक"),
        ("hi", "वह अहिस्ता-अहिस्ता चला।", "reduplication", "अहिस्ता-अहिस्ता"),
        ("bn", "সে চলতে চলতে গান গায়।", "reduplication", "চলতে চলতে"),
        ("ta", "அது வழ வழ என்று இருக்கிறது.", "reduplication", "வழ வழ"),
        ("en", "I heard a knock knock at the door.", "reduplication", "knock knock"),
        ("en", "They stood side by side.", "reduplication", "side by side"),
        ("hi", "कुछ चाय वाय लो।", "partial-reduplication", "चाय वाय"),
        ("hi", "यह उससे मिलता जुलता है।", "partial-reduplication", "मिलता जुलता"),
        ("hi", "वह चलते फिरते पढ़ता है।", "partial-reduplication", "चलते फिरते"),
        ("bn", "সে আবোল তাবোল বলে।", "partial-reduplication", "আবোল তাবোল"),
        ("bn", "ছেলেটা বোকা সোকা।", "partial-reduplication", "বোকা সোকা"),
        ("hi", "वह चतुर-चालाक है।", "hyphenated", "चतुर-चालाक"),
        ("en", "My brother-in-law came.", "hyphenated", "brother-in-law"),
        ("hi", "राम घर से निकल गया।", "compound-verb", "निकल गया"),
        ("hi", "वह चला गया।", "compound-verb", "चला गया"),
        ("bn", "কাজটা তাড়াতাড়ি করে ফেলো।", "compound-verb", "করে ফেলো"),
        ("hi", "उसने मेरी मदद नहीं की।", "conjunct-verb", "मदद की"),
        ("en", "We will call him up.", "verb-particle", "call up"),
        (
            "en",
            "We met at Indira Gandhi International Airport.",
            "named-entity",
            "Indira Gandhi International Airport",
        ),
    ],
)
def test_examples_in_raw_text(kb, text_file, lang, text, type, expression):
    assert (expression, type) in [
        (one.expression, one.type) for one in mwe.extract(kb, text_file(text), lang)
    ]


@pytest.mark.parametrize(
    ("lang", "text", "type", "reason"),
    [
        ("hi", "खट/NOUN खट/NOUN", "reduplication", "repeated"),
        ("hi", "घर/NOUN घर/NOUN", "reduplication", "meaningful"),
        ("hi", "धन/NOUN दौलत/NOUN", "semantic-pair", "synonyms"),
        ("hi", "रिश्ते/NOUN/रिश्ता नाते/NOUN/नाता", "semantic-pair", "synonyms"),
        ("hi", "दिन/NOUN रात/NOUN", "semantic-pair", "antonyms"),
        ("hi", "जीना/VERB मरना/VERB", "semantic-pair", "antonyms"),
        ("hi", "भाई/NOUN बहन/NOUN", "semantic-pair", "wordnet"),
        ("hi", "चाय/NOUN कॉफ़ी/NOUN", "semantic-pair", "sisters"),
        ("bn", "দিন/NOUN রাত/NOUN", "semantic-pair", "antonyms"),
        ("hi", "जाना/ADJ माना/ADJ", "partial-reduplication", "rhyme"),
        ("hi", "हँस/VERB उठा/AUX/उठ", "compound-verb", "vector"),
        ("hi", "सलाह/NOUN दी/VERB/देना", "conjunct-verb", "verbalizer"),
        ("hi", "तसल्ली/NOUN देना/VERB", "conjunct-verb", "verbalizer"),
        ("hi", "जम्हाई/NOUN लेना/VERB", "conjunct-verb", "verbalizer"),
        ("hi", "प्यार/NOUN होना/VERB", "conjunct-verb", "state"),
        ("hi", "गर्व/NOUN हुआ/VERB/हो", "conjunct-verb", "state"),
        ("hi", "निष्कर्ष/NOUN निकलना/VERB", "conjunct-verb", "with a verb of"),
        ("hi", "सवाल/NOUN उठ/VERB", "conjunct-verb", "with a verb of"),
    ],
)
def test_examples_that_need_the_wordnet(full_kb, found, tagged, lang, text, type, reason):
    [candidate] = found(tagged(text), lang, type, full_kb).values()
    assert reason in candidate.reasons[0]


def test_a_concrete_object_makes_no_conjunct_verb(full_kb, found, tagged):
    assert not found(tagged("चाय/NOUN लेना/VERB"), "hi", "conjunct-verb", full_kb)


def test_a_word_that_a_real_lexicon_lacks_is_onomatopoeic(full_kb, found, tagged):
    [candidate] = found(tagged("ঝুপঝাপাস/ADV ঝুপঝাপাস/ADV"), "bn", "reduplication", full_kb).values()
    assert "onomatopoeic" in candidate.reasons[0]


def test_semantic_pairs_on_the_starter(found, tagged):
    pairs = found(
        tagged("चाचा/NOUN मामा/NOUN", "पानी/NOUN जल/NOUN", "चाचा/NOUN पानी/NOUN"), "hi", "semantic-pair"
    )
    assert {expression: one.reasons[0].split()[3] for expression, one in pairs.items()} == {
        "चाचा मामा": "sisters",
        "पानी जल": "synonyms",
    }


def test_conjunct_verbs_fall_back_on_the_hierarchy(kb, tagged, found, monkeypatch):
    monkeypatch.setattr(type(kb), "categories", lambda self: [])
    assert list(found(tagged("मदद/NOUN दी/VERB/देना", "पानी/NOUN दिया/VERB/देना"), "hi", "conjunct-verb")) == [
        "मदद दी"
    ]


def test_forms_that_differ_invisibly_are_counted_as_one(found, text_file):
    text = "उसने मदद की।\nहमने मदद की।\nसबने मद\u200cद की।\n"
    assert found(text_file(text), "hi", "conjunct-verb")["मदद की"].forms == {"मदद की": 3}


def test_inflected_variants_count_together_under_the_commonest_form(found, text_file):
    text = "उसने मदद की।\nहमने मदद की।\nवे मदद करेंगे।\n"
    candidate = found(text_file(text), "hi", "conjunct-verb")["मदद की"]
    assert (candidate.lemmas, candidate.frequency) == (["मदद", "करना"], 3)
    assert candidate.forms == {"मदद की": 2, "मदद करेंगे": 1}
    assert candidate.examples == text.splitlines()
    assert candidate.known and candidate.concepts
    assert set(mwe.MEASURES) <= set(candidate.measures)


@pytest.mark.parametrize("text", ["वह धीरे\nधीरे चला गया", "वह धीरे। धीरे चला", "वह धीरे, धीरे चला"])
def test_nothing_crosses_a_sentence_or_a_comma(found, text_file, text):
    assert not found(text_file(text), "hi", "reduplication")


def test_hyphens_however_they_are_tokenised(found, tagged):
    corpus = tagged(
        "well-known/ADJ", "well/ADV -/PUNCT known/VERB/know", "well-/ADV known/VERB/know", "non-stop/ADJ"
    )
    assert {name: one.frequency for name, one in found(corpus, "en", "hyphenated").items()}["well-known"] >= 2
    assert "non-stop" not in found(corpus, "en", "hyphenated")


def test_compound_nouns_of_every_length_without_their_fragments(found, tagged):
    corpus = tagged(
        "a/DET railway/NOUN station/NOUN",
        "a/DET science/NOUN fiction/NOUN writer/NOUN",
        "a/DET red/ADJ blood/NOUN corpuscle/NOUN",
        "a/DET city/NOUN water/NOUN supply/NOUN board/NOUN office/NOUN",
        times=4,
        filler=300,
    )
    assert set(found(corpus, "en", "compound-noun")) == {
        "railway station",
        "science fiction writer",
        "red blood corpuscle",
        "city water supply board office",
    }


def test_a_users_names_are_found_and_lower_their_fragments(found, tagged):
    corpus = tagged("कमल/NOUN विहार/NOUN में/ADP", "शिव/NOUN मंदिर/NOUN में/ADP", times=3)
    assert list(found(corpus, "hi", "named-entity", names=["कमल विहार"])) == ["कमल विहार"]
    nouns = found(corpus, "hi", "compound-noun", names=["कमल विहार"])
    assert list(nouns) == ["शिव मंदिर", "कमल विहार"]
    assert "part of a name" in nouns["कमल विहार"].reasons[-1]


def test_the_lexicons_instances_are_names(found, tagged):
    assert list(found(tagged("अजमेर/NOUN शरीफ़/PROPN", "घर/NOUN शरीफ़/PROPN"), "hi", "named-entity")) == [
        "अजमेर शरीफ़"
    ]


def test_users_add_patterns(found, tagged):
    corpus = tagged("under/ADP the/DET weather/NOUN", times=4, filler=300)
    assert not found(corpus, "en", "collocation")
    assert list(found(corpus, "en", "collocation", patterns=["ADP the|a? NOUN"])) == ["under the weather"]


def test_an_expression_is_listed_once_under_its_narrowest_type(kb, tagged):
    [candidate] = mwe.extract(kb, tagged("traffic/NOUN light/NOUN", times=3), "en")
    assert (candidate.type, candidate.reasons[-1]) == ("compound-noun", "also fits the type collocation")


def test_a_stray_hyphen_does_not_change_an_expressions_type(kb, tagged):
    [candidate] = mwe.extract(kb, tagged("pick/VERB up/ADP", times=5) + tagged("pick-up/NOUN"), "en", top=1)
    assert (candidate.type, candidate.frequency) == ("verb-particle", 5)
    assert "also fits the type hyphenated" in candidate.reasons


def test_synonym_preference_names_the_anti_collocations(found, tagged):
    corpus = tagged("खारा/ADJ पानी/NOUN", "जल/NOUN ।/PUNCT", times=6)
    candidate = found(corpus, "hi", "collocation")["खारा पानी"]
    assert candidate.measures["synonym_preference"] == 1
    assert "anti-collocations: खारा जल" in candidate.reasons


def test_xtract_grows_a_rigid_pair_into_its_phrase(found, tagged):
    others = [f"knock/VERB {word}/NOUN" for word in ("wood", "boxes", "walls", "prices")]
    corpus = tagged("loudly/ADV knock/VERB on/ADP the/DET door/NOUN ./PUNCT", times=8, filler=300)
    candidates = found(corpus + tagged(*others, times=2), "en", "collocation", window=5)
    candidate = next(one for name, one in candidates.items() if "door" in name)
    assert candidate.expression == "loudly knock on the door"
    assert candidate.reasons[0] == "Xtract: verb-object, mostly 3 words apart"
    assert (candidate.measures["mean_offset"], candidate.measures["offset_variance"]) == (3, 0)


def test_a_noun_finds_its_verb_across_modifiers_negation_and_the_passive(found, tagged):
    corpus = tagged(
        "we/PRON make/VERB a/DET decision/NOUN",
        "we/PRON make/VERB a/DET decision/NOUN",
        "he/PRON made/VERB/make a/DET very/ADV hard/ADJ decision/NOUN",
        "the/DET decision/NOUN was/AUX/be never/ADV made/VERB/make",
        "we/PRON make/VERB tea/NOUN ,/PUNCT a/DET decision/NOUN",
    )
    candidate = found(corpus, "en", "verb-noun")["make a decision"]
    assert (candidate.lemmas, candidate.frequency) == (["make", "decision"], 4)
    assert (candidate.measures["passive"], candidate.measures["indefinite_article"]) == (0.25, 1)


def test_dependencies_are_used_where_given(found):
    forms = ["the", "risk", "that", "we", "all", "so", "gladly", "took"]
    tags = ["DET", "NOUN", "PRON", "PRON", "DET", "ADV", "ADV", "VERB"]
    parsed = Sentence(
        forms, tags=tags, heads=[2, 8, 8, 8, 4, 7, 8, 0], relations=["det", "obj", *["dep"] * 6]
    )
    assert [one.frequency for one in found([parsed] * 2, "en", "verb-noun").values()] == [2]
    assert not found([Sentence(forms, tags=tags)] * 2, "en", "verb-noun")


def test_french_pairs_are_filtered_by_their_preferences(found, tagged):
    free = [
        f"il/PRON lave/VERB/laver {phrase}/NOUN/vitre"
        for phrase in ("la/DET vitre", "une/DET vitre", "ses/DET vitres")
    ]
    corpus = tagged(
        "il/PRON ne/ADV prend/VERB/prendre pas/ADV en/ADP compte/NOUN",
        "il/PRON perd/VERB/perdre patience/NOUN",
        *free,
        times=3,
        filler=300,
    )
    pairs = {name: one for name, one in found(corpus, "fr", "verb-noun").items() if "ix" not in name}
    assert set(pairs) == {"prend en compte", "perd patience"}
    assert "prefers no determiner 100%, singular 100%, with en 100%" in pairs["prend en compte"].reasons
    assert pairs["perd patience"].measures["syntactic_fixedness"] > 0


def test_romanian_case_and_article_come_from_features(found):
    features = ["", "Case=Acc,Nom|Definite=Def|Number=Sing"]
    sentence = Sentence(
        ["ia", "decizia"], tags=["VERB", "NOUN"], lemmas=["lua", "decizie"], features=features
    )
    [candidate] = found([sentence] * 2, "ro", "verb-noun").values()
    assert "prefers definite article 100%, singular 100%, accusative 100%" in candidate.reasons


def test_german_particles_close_their_clause(found, tagged):
    corpus = tagged(
        "er/PRON ruft/VERB/rufen sie/PRON morgen/ADV an/ADP ./PUNCT",
        "er/PRON steht/VERB an/ADP der/DET Tür/NOUN",
    )
    assert list(found(corpus, "de", "verb-particle")) == ["ruft an"]


def test_arabic_patterns_follow_pmi_and_each_phase_is_counted(kb, tagged):
    corpus = tagged(
        "مجلس/NOUN الأمن/NOUN", "الأمم/NOUN المتحدة/ADJ", "البيت/NOUN كبير/ADJ", "اطلع/VERB على/ADP", times=3
    )
    result = mwe.extract(
        kb, corpus + tagged("باب/NOUN قديم/ADJ"), "ar", types=["compound-noun", "verb-particle"]
    )
    assert {one.expression for one in result} == {"مجلس الأمن", "الأمم المتحدة", "اطلع على"}
    phases = [(phase.name, phase.left) for phase in result.phases if phase.type == "compound-noun"]
    assert phases[:4] == [("distinct bigrams", 5), ("frequency", 4), ("PMI", 4), ("patterns", 2)]
