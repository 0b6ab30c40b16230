/** The pane that shows one candidate: its evidence, and the synsets that it might join. */
import { api, query } from "./api.js";
import { byId, element, faint, root, written } from "./dom.js";

const SHOWN = 5;
let shown;
let offers = Promise.resolve([]);
let onLink;

export const whenLinked = (action) => { onLink = action; };
export const offered = () => offers;

function concordanceLine(example, { forms, expression }, lang) {
  const form = [expression, ...Object.keys(forms)].find((each) => example.includes(each));
  const at = form ? example.indexOf(form) : example.length;
  const marked = form && element("mark", {}, form);
  return element("li", { className: "example", lang, dir: "auto" },
    example.slice(0, at), marked, form && example.slice(at + form.length));
}

function offerRow(offer, place) {
  const { item } = shown;
  const button = (text, asNew) => element("button", {
    className: asNew === offer.as_new ? "primary" : "",
    ariaLabel: `${text}: ${offer.lemmas[0] ?? offer.concept}`,
    // The second click of a double click would land on the next candidate's button.
    onclick: ({ detail }) => detail < 2 && onLink({ ...offer, as_new: asNew }, item),
  }, text);
  return element("li", {}, element("kbd", {}, String(place + 1)),
    element("div", {},
      element("a", { href: `${root}concept/${offer.concept}`, target: "_blank" },
        written(offer.lemmas.slice(0, 5).join(", "), offer.lang)),
      offer.label && offer.label.split(", ")[0] !== offer.lemmas[0] && faint(` · ${offer.label}`),
      element("p", {}, written(offer.gloss, offer.gloss_lang ?? offer.lang)),
      element("p", { className: "faint" }, offer.evidence.join("; "))),
    button("Link", false), button("New under it", true), offer.score && faint(`score ${offer.score.toFixed(2)}`));
}

function showOffers(asked, none) {
  const list = byId("suggestions");
  const note = (text) => list.replaceChildren(element("li", { className: "faint" }, text));
  note("Looking…");
  const mine = offers = asked.then((found) => {
    if (mine === offers) found.length ? list.replaceChildren(...found.map(offerRow)) : note(none);
    return found;
  }, (error) => {
    if (mine === offers) note(error.message);
    return [];
  });
}

export function suggest() {
  const { job, item } = shown;
  const fields = query({ meaning: byId("details").meaning.value, limit: SHOWN });
  const asked = api(`jobs/${job.id}/candidates/${item.number}/suggestions?${fields}`);
  showOffers(asked.then((page) => page.results), "No suggestion. Give a meaning, or find a synset.");
}

export function find(word) {
  const asked = api(`lookup?${query({ q: word, limit: 9 })}`);
  const asOffer = (hit) => ({ ...hit, as_new: false, evidence: [] });
  showOffers(asked.then((page) => page.results.filter((hit) => hit.concept).map(asOffer)), "No synset has that word.");
}

export function showCandidate(job, item, reviewer) {
  shown = { job, item };
  const { candidate, review } = item;
  const own = review.decisions.find((decision) => decision.reviewer === reviewer)?.judgement;
  const form = byId("details");
  Object.assign(byId("expression"), { textContent: candidate.expression, lang: job.lang });
  Object.assign(form.expression, { value: own?.expression ?? item.citation, lang: job.lang });
  form.type.value = own?.type || review.type || candidate.type;
  form.meaning.value = own?.meaning ?? "";
  form.samasa.value = own?.samasa ?? "";
  byId("standing").textContent = [
    `${candidate.frequency.toLocaleString("en")} occurrences`,
    candidate.known && "already in the lexicon",
    ...review.decisions.map((decision) => `${decision.reviewer}: ${decision.judgement.verdict}`),
  ].filter(Boolean).join(" · ");
  byId("examples").replaceChildren(...candidate.examples.map((each) => concordanceLine(each, candidate, job.lang)));
  byId("reasons").textContent = candidate.reasons.join("; ");
  const scores = Object.entries({ score: candidate.score, learned: item.learned, ...candidate.measures });
  byId("measures").replaceChildren(...scores.filter(([, value]) => value !== null).map(([name, value]) =>
    element("div", {}, element("dt", {}, name), element("dd", {}, String(Number(value.toPrecision(3)))))));
  byId("find").reset();
  suggest();
}
