<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "kyoto_wn.dtd">
<LexicalResource>
<GlobalInformation label="Two small wordnets"/>
<Lexicon languageCoding="ISO 639-3" label="Orchard" language="ita" owner="Nobody" version="1">
  <LexicalEntry><Lemma writtenForm="albero" partOfSpeech="N"/><Sense id="albero-1" synset="ita-1-001-n"/></LexicalEntry>
  <LexicalEntry><Lemma writtenForm="albero_di_noce" partOfSpeech="N"/><Sense id="noce-1" synset="ita-1-002-n"/></LexicalEntry>
  <Synset id="ita-1-001-n" baseConcept="1">
    <Definition gloss="pianta alta con un tronco"><Statement example="un albero in fiore"/></Definition>
    <SynsetRelations><SynsetRelation target="ita-1-002-n" relType="has_hyponym"/></SynsetRelations>
    <MonolingualExternalRefs><MonolingualExternalRef externalSystem="Domain" externalReference="botany"/></MonolingualExternalRefs>
  </Synset>
  <Synset id="ita-1-002-n" baseConcept="3">
    <SynsetRelations><SynsetRelation target="ita-1-001-n" relType="has_hyperonym"><Meta confidenceScore="0.9"/></SynsetRelation></SynsetRelations>
    <MonolingualExternalRefs><MonolingualExternalRef externalSystem="SUMO" externalReference="FloweringPlant" relType="plus"/></MonolingualExternalRefs>
  </Synset>
</Lexicon>
<Lexicon label="Boomgaard" language="nld" owner="Nobody" version="2">
  <LexicalEntry><Lemma writtenForm="boom" partOfSpeech="noun"/><Sense id="boom-1" synset="s1"/></LexicalEntry>
  <LexicalEntry><Lemma writtenForm="notenboompje" partOfSpeech="noun"/><Sense id="noot-1" synset="s2"/></LexicalEntry>
  <Synset id="s1" baseConcept="1">
    <SynsetRelations><SynsetRelation target="s2" relType="has_hyponym"/></SynsetRelations>
    <MonolingualExternalRefs><MonolingualExternalRef externalSystem="Domain" externalReference="botany"/></MonolingualExternalRefs>
  </Synset>
  <Synset id="s2" baseConcept="3">
    <SynsetRelations><SynsetRelation target="s1" relType="has_hyperonym"/></SynsetRelations>
    <MonolingualExternalRefs><MonolingualExternalRef externalSystem="Domain" externalReference="botany"/></MonolingualExternalRefs>
  </Synset>
</Lexicon>
<SenseAxes>
  <SenseAxis id="a1" relType="eq_synonym"><Target ID="ita-1-001-n"/><Target ID="eng-30-13104059-n"/></SenseAxis>
  <SenseAxis id="a2" relType="eq_synonym">
    <Target ID="s1"/><Target ID="ita-1-001-n"/>
    <InterlingualExternalRefs><InterlingualExternalRef externalSystem="SUMO" externalReference="BotanicalTree" relType="equal"/></InterlingualExternalRefs>
  </SenseAxis>
  <SenseAxis id="a3" relType="eq_near_synonym"><Target ID="s2"/><Target ID="ita-1-002-n"/></SenseAxis>
</SenseAxes>
</LexicalResource>
