<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.4.dtd">
<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">
  <Lexicon id="orchard" label="Orchard words" language="en-GB" email="" license="CC BY-NC 4.0" version="2"
           url="https://example.org/orchard" citation="Orchard words, second edition">
    <Requires ref="garden" version="1"/>
    <LexicalEntry id="orchard-mango-n" index="mango">
      <Lemma writtenForm="mango" partOfSpeech="n"><Pronunciation variety="GB">ˈmæŋɡəʊ</Pronunciation></Lemma>
      <Form writtenForm="mangoes"/>
      <Sense id="orchard-mango__1.13.00.." synset="orchard-1"><Count>3</Count><Count>4</Count></Sense>
      <Sense id="orchard-mango-2" synset="orchard-2" dc:identifier="Mango%1:20:00::">
        <Example>the mango by the gate</Example>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="orchard-mango_tree-n">
      <Lemma writtenForm="mango_tree" partOfSpeech="n"/>
      <Sense id="orchard-mango_tree-1" synset="orchard-2" n="1"/>
    </LexicalEntry>
    <LexicalEntry id="orchard-fruit-n">
      <Lemma writtenForm="fruit" partOfSpeech="n"/>
      <Sense id="orchard-fruit-1" synset="orchard-3">
        <SenseRelation relType="derivation" target="orchard-fruity-1"/>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="orchard-fruity-s">
      <Lemma writtenForm="fruity" partOfSpeech="s"/>
      <Sense id="orchard-fruity-1" synset="orchard-4" adjposition="a" subcat="orchard-frame">
        <SenseRelation relType="derivation" target="orchard-fruit-1"/>
        <SenseRelation relType="domain_topic" target="orchard-3"/>
      </Sense>
    </LexicalEntry>
    <Synset id="orchard-1" ili="in" partOfSpeech="n" lexfile="noun.food" confidenceScore="0.9">
      <Definition language="hi">एक मीठा फल</Definition>
      <Definition>a sweet &amp; juicy
        fruit with a flat stone</Definition>
      <ILIDefinition>a sweet fruit with a flat stone</ILIDefinition>
      <SynsetRelation relType="hypernym" target="orchard-3"/>
      <SynsetRelation relType="other" target="orchard-2" dc:type="grows on"/>
      <Example>a "ripe" mango</Example>
    </Synset>
    <Synset id="orchard-2" ili="" partOfSpeech="n" members="orchard-mango_tree-1 orchard-mango-2">
      <Definition>the tree that bears mangoes</Definition>
    </Synset>
    <Synset id="orchard-3" ili="i900001" partOfSpeech="n">
      <SynsetRelation relType="hyponym" target="orchard-1"/>
    </Synset>
    <Synset id="orchard-4" ili="">
      <SynsetRelation relType="other" target="orchard-3" dc:type="modifies_noun"/>
    </Synset>
    <SyntacticBehaviour id="orchard-frame" subcategorizationFrame="It is ----"/>
  </Lexicon>
  <Lexicon id="bagicha" label="बगीचा" language="hi" email="" license="CC0" version="1">
    <LexicalEntry id="aam">
      <Lemma writtenForm="आम" partOfSpeech="n"/>
      <Form writtenForm="आमों"><Tag category="case">oblique</Tag></Form>
      <Sense id="aam-1" synset="orchard-1"/>
    </LexicalEntry>
    <LexicalEntry id="phal">
      <Lemma writtenForm="फल" partOfSpeech="n"/>
      <Sense id="phal-1" synset="c1"/>
    </LexicalEntry>
    <Synset id="c1" ili="i900001" partOfSpeech="n"/>
  </Lexicon>
  <LexiconExtension id="more" label="More" language="en" email="" license="CC0" version="1">
    <Extends ref="garden" version="1"/>
    <ExternalLexicalEntry id="garden-king_coconut-n">
      <ExternalLemma><Tag category="origin">Sri Lanka</Tag></ExternalLemma>
      <ExternalForm id="garden-form"/>
      <Sense id="more-1" synset="garden-7"/>
      <ExternalSense id="garden-sense"/>
    </ExternalLexicalEntry>
    <ExternalSynset id="garden-7"/>
  </LexiconExtension>
</LexicalResource>
