import pytest
from lxml import etree

import indonet

UNCLE, KIN = "i93825", "iwn-4264"
LIMITS = [
    {"languages": ["mr"]},
    {"languages": ["en", "ta"]},
    {"sources": ["iwn-hi", "iwn-relations"]},
    {"licences": ["WordNet licence"]},
    {"subtree": UNCLE},
]


@pytest.mark.parametrize("limits", LIMITS, ids=str)
def test_a_share_is_valid_loads_alone_and_changes_nothing_in_the_whole(trips, starter_db, own_db, kb, limits):
    share = trips.export(starter_db, **limits)
    trips.assert_valid(share)
    with indonet.open(trips.load(share)) as alone:
        for loaded, chosen in zip(alone.concepts(), kb.concepts(indonet.Selection(**limits)), strict=True):
            assert (loaded.id, loaded.kind, loaded.synsets) == (chosen.id, chosen.kind, chosen.synsets)
            # Where Princeton's edge is left out, IndoWordNet's to the same parent may take its place.
            assert loaded.broader == chosen.broader or ("sources" in limits and not chosen.broader)
    assert indonet.load(share, own_db).replaced == []
    assert trips.answers(own_db) == trips.answers(starter_db)


def test_a_share_stays_a_share_when_it_is_exported_again(trips, starter_db, own_db):
    again = trips.export(trips.assert_round_trip(trips.load(trips.export(starter_db, subtree=UNCLE))))
    assert indonet.load(again, own_db).replaced == []
    assert trips.answers(own_db) == trips.answers(starter_db)


def test_shares_add_up(trips, starter_db):
    db = trips.load(*(trips.export(starter_db, languages=[lang]) for lang in ("hi", "en")))
    with indonet.open(db) as both:
        best = both.translate("चाचा", "hi", "en")[0]
        assert (best.lemma, best.relation) == ("uncle", "broader")


def test_a_share_of_another_version_is_refused(trips, starter_db, own_db):
    share = trips.edit(trips.export(starter_db, subtree=UNCLE), 'version="3.0"', 'version="3.0.1"')
    with pytest.raises(indonet.Conflict, match="another version of pwn30"):
        indonet.load(share, own_db)


def test_it_names_only_the_sources_and_licences_that_it_has(trips, starter_db):
    tree = etree.parse(str(trips.export(starter_db, licences=["wordnet licence"])))
    assert set(tree.xpath("//Source/@id | //@source")) == {"pwn30"}
    assert tree.xpath("//GlobalInformation/@licences") == ["WordNet licence"]
    tree = etree.parse(str(trips.export(starter_db, languages=["mr"])))
    assert set(tree.xpath("//@language")) == {"mr"}
    sources = set(tree.xpath("//Source/@id"))
    assert sources & {"iwn-mr", "iwn-hi", "pwn30", "cili"} == {"iwn-mr", "pwn30", "cili"}


def test_a_subtree_takes_only_the_words_and_terms_that_it_uses(trips, starter_db):
    tree = etree.parse(str(trips.export(starter_db, subtree=KIN)))
    assert set(tree.xpath("//@headword")) == {"uncle"}
    assert "familyRelation" in tree.xpath("//SumoFact/@term")
    assert not tree.xpath("//Inflection | //SumoFact[@term='Plant']")
