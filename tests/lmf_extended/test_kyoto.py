from pathlib import Path

import pytest
from lxml import etree

import indonet
from indonet.lmf import validate

KYOTO = Path(__file__).with_name("files") / "kyoto.xml"


def test_the_sample_follows_the_official_dtd(shared_data):
    dtd = etree.DTD(str(shared_data / "schemas" / "kyoto-wordnet-lmf.dtd"))
    assert dtd.validate(etree.parse(str(KYOTO))), dtd.error_log


def test_it_is_validated_as_kyoto():
    report = validate(KYOTO)
    assert (report.dialect, report.counts) == ("KYOTO Wordnet-LMF", {"outside-reference": 1})


def test_an_element_of_the_extension_is_not_kyoto(trips):
    file = trips.edit(KYOTO, "</SenseAxes>", "</SenseAxes><Dataset version='1'/>")
    assert validate(file).counts["unknown-element"] == 1


def test_axes_join_synsets_pair_by_pair(trips):
    with indonet.open(trips.load(KYOTO)) as kb:
        tree = kb.concept("ita-1-001-n")
        assert {lang: synset.lemmas for lang, synset in tree.synsets.items()} == {
            "it": ["albero"],
            "nl": ["boom"],
        }
        assert tree.synsets["it"].examples == ["un albero in fiore"]
        assert [(link.term, link.relation) for link in tree.sumo] == [("BotanicalTree", "equivalent")]
        walnut = kb.concept("ita-1-002-n")
        assert (walnut.label, walnut.pos, walnut.broader) == ("albero di noce", "n", [tree.id])
        assert [(link.term, link.relation) for link in walnut.sumo] == [("FloweringPlant", "hypernym")]
        assert [(s.id, s.version) for s in kb.sources()] == [
            ("kyoto-it-orchard", "1"),
            ("kyoto-nl-boomgaard", "2"),
        ]


def test_a_near_synonym_is_a_relation_and_no_join(trips):
    with indonet.open(trips.load(KYOTO)) as kb:
        dutch = kb.lookup("notenboompje")[0].concept
        assert [relation.concept for relation in kb.relations(dutch, "similar")] == ["ita-1-002-n"]
        assert list(kb.concept(dutch).synsets) == ["nl"]


def test_an_axis_reaches_princeton_synsets_that_are_loaded(trips, own_db, kb):
    with indonet.open(trips.load(KYOTO, db=own_db)) as joined:
        assert joined.translate("boom", "nl", "hi")[0].lemma in kb.concept("13104059-n").synsets["hi"].lemmas
        assert joined.concept("ita-1-001-n").broader == kb.concept("13104059-n").broader


def test_bare_ids_of_two_files_do_not_collide(trips):
    other = trips.edit(
        trips.edit(KYOTO, 'label="Boomgaard" language="nld"', 'language="deu"'), '"boom"', '"Baum"'
    )
    with indonet.open(trips.load(other, db=trips.load(KYOTO))) as kb:
        assert [kb.lookup(word)[0].lemmas for word in ("boom", "Baum")] == [["boom"], ["Baum"]]


@pytest.mark.parametrize("alone", [True, False])
def test_what_kyoto_gave_makes_the_round_trip(trips, own_db, alone):
    trips.assert_round_trip(trips.load(KYOTO, db=None if alone else own_db))
