import { api, inTurn, say, token } from "./api.js";
import { openJob } from "./desk.js";
import { byId } from "./dom.js";
import { showJobs } from "./jobs.js";

function only(view) {
  for (const id of ["sign-in", "jobs", "desk"]) byId(id).hidden = id !== view;
  byId("who").hidden = view === "sign-in";
}

async function route() {
  if (!token.get()) return only("sign-in");
  const { name } = await api("me").catch((error) => {
    token.clear();
    only("sign-in");
    throw error;
  });
  byId("name").textContent = name;
  const job = Number(location.hash.slice(1));
  only(job ? "desk" : "jobs");
  await (job ? openJob(job, name) : showJobs());
}

byId("sign-in").addEventListener("submit", inTurn(() => {
  token.set(byId("token").value.trim());
  byId("token").value = "";
  say("", "");
  return route();
}));
byId("sign-out").addEventListener("click", inTurn(() => {
  token.clear();
  location.reload();
}));
addEventListener("hashchange", inTurn(() => location.hash === "#main" || route()));
inTurn(route)();
