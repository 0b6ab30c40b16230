/** The list of a job's candidates, and the keys that work down it. */
import { api, inTurn, query, save, say } from "./api.js";
import { find, offered, showCandidate, suggest, whenLinked } from "./candidate.js";
import { badge, byId, element, faint, written } from "./dom.js";
import { finished } from "./jobs.js";

const PAGE = 50;
const list = byId("list");
const fields = (id) => Object.fromEntries(new FormData(byId(id)));
const current = () => items[place];
let job, reviewer, items = [], place = 0, total = 0, exhausted = false;
// This sitting's decisions, latest last, each with its candidate.
let made = [];

function row(item) {
  const { candidate, review } = item;
  return element("li", { id: `candidate-${item.number}`, role: "option" },
    written(candidate.expression, job.lang), faint(review.type || candidate.type),
    review.status !== "open" && badge(review.status), faint((item.learned ?? candidate.score).toFixed(2)));
}

async function loadMore() {
  const filters = fields("filters");
  // A candidate that a decision has moved out of the filter no longer counts towards the offset.
  const offset = items.filter((item) => !filters.status || item.review.status === filters.status).length;
  const page = await api(`jobs/${job.id}/candidates?${query({ ...filters, offset, limit: PAGE })}`);
  const fresh = page.results.filter((item) => !items.some((known) => known.number === item.number));
  if (!items.length) total = page.total;
  exhausted = page.results.length < PAGE;
  items.push(...fresh);
  list.append(...fresh.map(row));
}

async function moveTo(wanted) {
  if (wanted > items.length - 10 && !exhausted) await loadMore();
  list.children[place]?.removeAttribute("aria-selected");
  place = Math.max(0, Math.min(wanted, items.length - 1));
  byId("detail").hidden = !items.length;
  byId("no-candidates").hidden = items.length > 0;
  byId("total").textContent = items.length ? `${place + 1} of ${total.toLocaleString("en")}` : "";
  if (!items.length) return;
  list.children[place].ariaSelected = "true";
  list.children[place].scrollIntoView({ block: "nearest" });
  list.setAttribute("aria-activedescendant", list.children[place].id);
  showCandidate(job, current(), reviewer);
}

async function reload() {
  items = [];
  exhausted = false;
  list.replaceChildren();
  await moveTo(0);
}

function update(item, review) {
  item.review = review;
  list.children[items.indexOf(item)]?.replaceWith(row(item));
}

async function record(action, body, done) {
  const item = current();
  if (!item) return;
  const outcome = await api(`jobs/${job.id}/candidates/${item.number}/${action}`, { ...fields("details"), ...body });
  made.push([outcome.decision.number, item]);
  update(item, outcome.review);
  say(`${done}: ${outcome.decision.judgement.expression}`);
  await moveTo(place + 1);
  list.focus({ preventScroll: true });
}

const accept = () => record("decision", { verdict: "accept" }, "Accepted");
const reject = () => record("decision", { verdict: "reject" }, "Rejected");

function link(offer) {
  if (!offer) return say("There is no such synset to link to. Press / to find one.", "error");
  return record("link", { concept: offer.concept, as_new: offer.as_new }, "Linked");
}

async function undo() {
  const earlier = current()?.review.decisions.find((decision) => decision.reviewer === reviewer);
  const [number, item] = made.pop() ?? [earlier?.number, current()];
  if (!number) return say("There is nothing to undo.", "error");
  const outcome = await api(`decisions/${number}/undo`, {});
  update(item, outcome.review);
  say(`Undone: ${outcome.decision.judgement.expression}`);
  await moveTo(items.includes(item) ? items.indexOf(item) : place);
}

const KEYS = {
  j: () => moveTo(place + 1), arrowdown: () => moveTo(place + 1),
  k: () => moveTo(place - 1), arrowup: () => moveTo(place - 1),
  a: accept, r: reject, u: undo,
  l: async () => link((await offered())[0]),
  e: () => byId("details").expression.focus(),
  "/": () => byId("find").q.focus(),
};
for (let digit = 1; digit <= 9; digit++) KEYS[digit] = async () => link((await offered())[digit - 1]);

document.addEventListener("keydown", (event) => {
  if (byId("desk").hidden || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Escape") {
    // Left to itself, the key would empty a search field.
    event.preventDefault();
    list.focus();
  }
  if (event.target.matches("input, select, textarea")) return;
  // On an Indic keyboard layout a key gives another letter, so its place on the board stands in.
  const name = /^[ -~]+$/.test(event.key) ? event.key : event.code.replace(/^(Key|Digit)/, "");
  const action = KEYS[name.toLowerCase()];
  if (!action) return;
  event.preventDefault();
  inTurn(action)();
});

const on = (id, type, action) => byId(id).addEventListener(type, inTurn(action));
on("accept", "click", accept);
on("reject", "click", reject);
on("undo", "click", undo);
on("list", "click", ({ target }) => target.closest("li") && moveTo([...list.children].indexOf(target.closest("li"))));
on("list", "scroll", () => !exhausted && list.scrollHeight - list.scrollTop < 2 * list.clientHeight && loadMore());
on("filters", "change", reload);
on("details", "change", ({ target }) => target.name === "meaning" && suggest());
on("find", "submit", ({ target }) => { find(target.q.value); list.focus(); });
on("missed", "submit", async ({ target }) => {
  await api("decisions", { lang: job.lang, expression: target.expression.value });
  say(`Added to the gold list: ${target.expression.value}`);
  target.reset();
});
on("get-sheet", "click", () => save(`jobs/${job.id}/download?format=csv`, `job-${job.id}.csv`));
on("get-gold", "click", () => save(`gold?format=csv&lang=${job.lang}`, `gold-${job.lang}.csv`));
on("put-sheet", "change", async ({ target }) => {
  const [file] = target.files;
  target.value = "";
  const report = await api(`sheets?${query({ lang: job.lang, name: file.name })}`, file);
  say(`${report.decided} decisions recorded, ${report.unchanged} unchanged, ${report.disputed.length} disputed.`);
  await reload();
});
on("rerank", "click", async () => {
  say("Learning…", "");
  const ended = await finished(await api(`jobs/${job.id}/rerank`, {}));
  if (ended.state !== "done") throw new Error(ended.message);
  byId("filters").order.value = "learned";
  say(`Ranked anew: ${ended.message}.`);
  await reload();
});
whenLinked((offer) => inTurn(() => link(offer))());

export async function openJob(id, name) {
  [job, reviewer, made] = [await api(`jobs/${id}`), name, []];
  await reload();
  list.focus({ preventScroll: true });
}
