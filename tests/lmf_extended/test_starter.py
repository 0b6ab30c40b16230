"""The starter's export: its shape, its way back, and what editing it does."""

import gzip

import pytest
from lxml import etree

import indonet
from indonet.lmf.extended.xsd import SCHEMA_FILE, xsd

UNCLE, CHACHA = "i93825", "iwn-4264"


@pytest.fixture(scope="module")
def exported(kb, tmp_path_factory):
    path = tmp_path_factory.mktemp("lmf") / "starter.xml"
    indonet.export(kb, path, "lmf")
    return path


@pytest.fixture(scope="module")
def tree(exported):
    return etree.parse(str(exported))


def test_the_round_trip(trips, starter_db):
    trips.assert_round_trip(starter_db)


def test_loading_it_over_its_own_sources_doubles_nothing(trips, exported, starter_db, own_db):
    for _ in range(2):
        trips.load(exported, db=own_db)
    assert trips.answers(own_db) == trips.answers(starter_db)
    assert trips.export(own_db).read_bytes() == exported.read_bytes()


def test_the_shipped_schema_is_current_and_accepts_it(tree):
    assert SCHEMA_FILE.read_text(encoding="utf-8") == xsd()
    schema = etree.XMLSchema(file=str(SCHEMA_FILE))
    assert schema.validate(tree), schema.error_log
    assert not schema.validate(etree.fromstring(etree.tostring(tree).replace(b'Score="1.0"', b'Score="2"')))


def test_an_axis_joins_synsets_uws_and_sumo(tree):
    (axis,) = tree.xpath(f"//SenseAxis[@id='{CHACHA}']")
    *synsets, sense = axis.xpath("Target/@ID")
    assert {"iwn-hi-4264", "iwn-mr-4264"} < set(synsets)
    assert axis.xpath("SenseAxisRelation[not(@secondary)]/@target") == [UNCLE]
    assert axis.xpath(".//InterlingualExternalRef[@externalSystem='SUMO']/@relType") == ["hypernym"]
    (uw,) = tree.xpath(f"//LexicalEntry[@headword='uncle']/Sense[@id='{sense}']")
    assert uw.xpath("Restrictions/Restriction[@label='icl']/Restriction[@label='mod']/@target") == ["father"]
    assert uw.xpath("Lemmas/Lemma[@language='hi'][@mappingScore]/@writtenForm") == ["चाचा"]


def test_uws_of_one_headword_and_concept_are_one_sense(tree, kb):
    senses = tree.xpath("//Sense[count(Restrictions[not(@linked)]) > 1]")
    assert senses
    for sense in senses:
        first, *others = sense.xpath("Restrictions[not(@linked)]/@uw")
        assert set(others) <= set(kb.uw(first).same_sense)


def test_every_indowordnet_lexicon_has_the_relations(tree):
    for lexicon in ("iwn-hi", "iwn-mr"):
        types = set(tree.xpath(f"//Lexicon[@id='{lexicon}']//SynsetRelation/@relType"))
        assert {"antonym", "gradation", "hypernym", "troponym", "entails", "ability", "capability"} <= types


def test_the_dataset_version_follows_the_content(trips, tree, own_db):
    with indonet.open(own_db) as kb:
        kb.curation.correct_gloss("iwn-hi-4264", "पिता का छोटा भाई", author="tester")
    versions = [
        document.xpath("//Dataset/@version")[0] for document in (tree, etree.parse(str(trips.export(own_db))))
    ]
    assert versions[0] != versions[1]


def test_the_command_line_writes_checks_and_loads_it_compressed(cli, trips, exported):
    file, db = trips.path(".xml.gz"), trips.path(".db")
    for arguments in (
        ["export", "--format", "lmf", "-o", file],
        ["validate", file],
        ["load", "--db", db, file],
    ):
        assert cli(*arguments).exit_code == 0
    assert gzip.decompress(file.read_bytes()) == exported.read_bytes()


def test_an_export_of_the_sample_says_so_and_joins_no_real_source(trips, own_db):
    with indonet.open() as sample:
        indonet.export(sample, file := trips.path(".xml"), "lmf")
    assert "model-written sample" in file.read_text(encoding="utf-8")[:200]
    assert trips.export(trips.load(file)).read_bytes() == file.read_bytes()
    with pytest.raises(indonet.IndoNetError, match="holds the starter"):
        indonet.load(file, own_db)


def axis_edited(trips, exported, id, change):
    document = etree.parse(str(exported))
    change(document.xpath(f"//SenseAxis[@id='{id}']")[0])
    document.write(str(file := trips.path(".xml")), encoding="utf-8")
    return file


@pytest.mark.parametrize("over_its_sources", [False, True])
@pytest.mark.parametrize("id", [CHACHA, UNCLE])
def test_an_edited_parent_holds(trips, exported, own_db, kb, id, over_its_sources):
    tree_id = kb.concept_id("13104059-n")
    file = axis_edited(
        trips, exported, id, lambda axis: axis.find("SenseAxisRelation").set("target", tree_id)
    )
    with indonet.open(trips.load(file, db=own_db if over_its_sources else None)) as edited:
        assert edited.concept(id).broader == [tree_id]


def test_a_removed_parent_stays_removed(trips, exported):
    file = axis_edited(trips, exported, UNCLE, lambda axis: axis.remove(axis.find("SenseAxisRelation")))
    with indonet.open(trips.load(file)) as edited:
        assert edited.concept(UNCLE).broader == []


def test_hand_written_axes_join_and_place_loaded_synsets(trips, own_db, kb):
    file = trips.write("""<LexicalResource><GlobalInformation schemaVersion="1.0" label="My axes"/><SenseAxes>
        <SenseAxis id="one" relType="eq_synonym" aliases="iwn-hi-4264 pwn30-10736091-n"/>
        <SenseAxis id="two" relType="eq_synonym" aliases="iwn-hi-7152">
          <SenseAxisRelation target="one" relType="instance"/>
        </SenseAxis></SenseAxes></LexicalResource>""")
    trips.assert_valid(file)
    with indonet.open(trips.load(file, db=own_db)) as edited:
        assert edited.concept_id(CHACHA) == UNCLE
        assert edited.concept(UNCLE).broader == kb.concept(UNCLE).broader
        assert edited.concept("iwn-7152").broader == [UNCLE]
    trips.assert_round_trip(own_db)


def test_a_restored_source_can_be_removed(trips, exported, kb):
    db = trips.load(exported)
    indonet.remove(["iwn-mr", "iwn-links"], db)
    with indonet.open(db) as rest:
        assert "mr" not in rest.languages()
        assert rest.concept(CHACHA).synsets["hi"] == kb.concept(CHACHA).synsets["hi"]
        assert all(edge.source != "iwn-links" for concept in rest.concepts() for edge in concept.edges)
    trips.assert_valid(trips.export(db))
