export const root = document.body.dataset.root;
export const byId = (id) => document.getElementById(id);

/** Children that are strings become text nodes, so no text is ever read as markup. */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

export const written = (text, lang) => element("span", { lang, dir: "auto" }, text);
export const faint = (text) => element("span", { className: "faint" }, text);
export const badge = (name) => element("span", { className: `badge ${name}` }, name);
