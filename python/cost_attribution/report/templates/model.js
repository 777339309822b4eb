"use strict";
// A model's page, which is drawn when its address is opened.

const all = (selector, within = document) => [...within.querySelectorAll(selector)];
let modelData;
const models = () => (modelData ??= JSON.parse(document.querySelector("#model script").textContent));

function element(tag, content, properties) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...[content].flat());
  return made;
}

// A node's name, as a link if it has a page.
function nodeName(id, name = models().pages[id]?.name ?? id) {
  return Object.hasOwn(models().pages, id) ? element("a", name, { href: `#model/${encodeURIComponent(id)}` }) : name;
}

function showModel(id) {
  const { pages, bars, unit } = models();
  if (!Object.hasOwn(pages, id)) return false;
  const page = pages[id];
  const part = (name) => document.querySelector(`#model [data-part="${name}"]`);
  const fill = (name, children, tag) => part(name).replaceChildren(...(children.length ? children : [element(tag, "None", { className: "muted" })]));
  const money = (value) => `${value.toLocaleString("en", { minimumFractionDigits: 2 })} ${unit}`;

  part("name").textContent = page.name;
  part("total").textContent = page.total;
  part("url").hidden = !page.url;
  if (page.url) part("url").href = page.url;
  all("#model dd").forEach((fact, place) => (fact.textContent = page.facts[place]));

  const peak = Math.max(...page.costs);
  part("peak").textContent = `The tallest bar is ${money(peak)}`;
  part("costs").replaceChildren(
    ...page.costs.map((cost, place) => {
      const commits = page.changes.filter(([bar]) => bar === place).map(([, commit]) => commit);
      const bar = element("i", [], { title: [bars[place], money(cost), ...commits].join(" · "), className: commits.length ? "commit" : "" });
      bar.style.height = `${(100 * Math.max(cost, 0)) / (peak || 1)}%`;
      return bar;
    }),
  );

  const changes = page.changes.map(([bar, ...cells]) => [bars[bar], ...cells]);
  for (const [name, rows] of Object.entries({ savings: page.savings, changes, runs: page.runs, query: page.query })) {
    fill(name, rows.map((cells) => element("tr", cells.map((cell) => element("td", cell)))), "tr");
  }
  for (const name of ["parents", "children"]) fill(name, page[name].map((other) => element("li", nodeName(other))), "li");
  return true;
}
