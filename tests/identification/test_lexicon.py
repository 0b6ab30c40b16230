import pytest

import indonet
from indonet.corpora import read_sentences
from indonet.identification import Identifier, identify, identify_file

CONLLU = """\
# newdoc id = letters
# sent_id = a-1
# text = She can't give it up
1\tShe\tshe\tPRON\tPRP\tCase=Nom\t4\tnsubj\t4:nsubj\t_
2-3\tcan't\t_\t_\t_\t_\t_\t_\t_\t_
2\tca\tcan\tAUX\tMD\t_\t4\taux\t_\t_
3\tn't\tnot\tPART\tRB\t_\t4\tadvmod\t_\t_
4\tgive\tgive\tVERB\tVB\t_\t0\troot\t_\tGloss=a b
4.1\tgive\tgive\tVERB\tVB\t_\t_\t_\t4:conj\t_
5\tit\tit\tPRON\tPRP\t_\t4\tdobj\t_\t_
6\tup\tup\tADP\tRP\t_\t4\tcompound:prt\t_\t_

"""


def found(*arguments, **options):
    return [(one.category, " ".join(one.words)) for one in identify(*arguments, **options)]


@pytest.mark.parametrize(
    ("text", "lang", "expected"),
    [
        ("She gave it up.", "en", [("VPC.full", "gave up")]),
        ("The old dog kicked the bucket.", "en", [("VID", "kicked the bucket")]),
        ("उसने मेरी मदद नहीं की।", "hi", [("LVC.full", "मदद की")]),
        ("दादाजी कल चल बसे।", "hi", [("MVC", "चल बसे")]),
        ("", "en", []),
    ],
)
def test_inflected_and_split_entries(kb, text, lang, expected):
    assert found(kb, text, lang) == expected


def test_offsets_and_verbal_only(kb):
    text = "Hello. The prime minister gave it up."
    assert found(kb, text, "en") == [("NID", "prime minister"), ("VPC.full", "gave up")]
    (verb,) = identify(kb, text, "en", verbal=True)
    assert [text[start:end] for start, end in verb.spans] == ["gave", "up"]


def test_a_linked_expression_is_found_at_once(own_db):
    with indonet.open(own_db) as kb:
        assert found(kb, "राजा ने प्राण त्यागे।", "hi") == []
        kb.curation.add_expression(kb.lookup("मरना", "hi")[0].concept, "hi", "प्राण त्यागना", author="tester")
        assert found(kb, "राजा ने प्राण त्यागे।", "hi") == [("VID", "प्राण त्यागे")]


def test_a_parse_bridges_a_long_gap(kb, cupt):
    words = "Give/VERB/0/root all/DET/6/det those/DET/6/det bad/ADJ/6/amod old/ADJ/6/amod habits/NOUN/1/obj"
    (sentence,) = read_sentences([cupt("in.cupt", f"{words} up/ADP/1/compound:prt")])
    assert Identifier(kb, "en").find(sentence) == [("VPC.full", (0, 6))]


def test_conllu_keeps_all_that_it_had(kb, tmp_path):
    (tmp_path / "in.conllu").write_text(CONLLU)
    identify_file(kb, tmp_path / "in.conllu", "en", tmp_path / "out.cupt")
    header, id, *lines = (tmp_path / "out.cupt").read_text().split("\n")
    assert header.endswith("MISC PARSEME:MWE")
    assert id == "# source_sent_id = . . a-1"
    assert "\n".join(line.rsplit("\t", 1)[0] for line in lines) == CONLLU
    assert [line.split("\t")[10] for line in lines if "\t" in line] == [*"****", "1:VPC.full", *"**1"]


def test_old_marks_are_ignored_even_if_malformed(kb, cupt, tmp_path):
    words = "We/PRON/2/nsubj/{} gave/VERB/0/root/{} up/ADP/2/compound:prt/{}"
    identify_file(kb, cupt("in.cupt", words.format("1:VID", "what?", "_")), "en", tmp_path / "out.cupt")
    expected = cupt("expected.cupt", words.format("*", "1:VPC.full", "1"))
    assert (tmp_path / "out.cupt").read_text() == expected.read_text()


def test_raw_text_becomes_cupt(cli, tmp_path):
    (tmp_path / "in.txt").write_text("She gave\tit up. # It rained!\n")
    result = cli("mwe", "identify", tmp_path / "in.txt", "--lang", "en", "-o", tmp_path / "out.cupt")
    assert "1 VPC.full" in result.stdout
    written = (tmp_path / "out.cupt").read_text()
    assert "# source_sent_id = . . 1\n# text = She gave it up." in written
    assert "2\tgave\tgive\tVERB\t_\t_\t_\t_\t_\t_\t1:VPC.full\n" in written
    assert "\tSpaceAfter=No\t1\n" in written
    sentences = list(read_sentences([tmp_path / "out.cupt"]))
    assert " ".join(form for one in sentences for form in one.forms) == "She gave it up . # It rained !"


@pytest.mark.parametrize(
    ("text", "lang", "cause"),
    [("\n", "en", "empty"), ("She gave it up.", "hi", "Latin script"), ("Er gab auf.", "de", "no words")],
)
def test_bad_input_writes_nothing(kb, tmp_path, text, lang, cause):
    (tmp_path / "in.txt").write_text(text)
    with pytest.raises(indonet.BadInput, match=cause):
        identify_file(kb, tmp_path / "in.txt", lang, tmp_path / "out.cupt")
    assert not (tmp_path / "out.cupt").exists()
