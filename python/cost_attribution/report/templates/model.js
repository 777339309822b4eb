"use strict";
// A model's page, which is drawn when its address is opened.

const all = (selector, within = document) => [...within.querySelectorAll(selector)];
let modelData;
const models = () => (modelData ??= unpacked(document.querySelector("#model script")));

// Undoes packing.py.
function unpacked(script) {
  const { data, values } = JSON.parse(script.textContent);
  return JSON.parse(JSON.stringify(data), (_, value) => (typeof value === "number" ? values[value] : value));
}

function element(tag, content, properties) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...[content].flat());
  return made;
}

// What an action has between backticks is code.
const withCode = (text) => text.split("`").map((piece, place) => (place % 2 ? element("code", piece) : piece));

// A node's name, as a link if it has a page.
function nodeName(id, name = models().pages[id]?.name ?? id.replace(/^(\w+)\.[^.]+\.(.*)/, "$2 ($1)")) {
  return Object.hasOwn(models().pages, id) ? element("a", name, { href: `#model/${encodeURIComponent(id)}` }) : name;
}

function showModel(id) {
  const { pages, bars, unit } = models();
  if (!Object.hasOwn(pages, id)) return false;
  const page = pages[id];
  const part = (name) => document.querySelector(`#model [data-part="${name}"]`);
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
    const card = part(name).closest(".card");
    card.hidden = !rows.length;
    part(name).replaceChildren(
      ...rows.map((cells) => {
        const row = card.querySelector("template").content.firstElementChild.cloneNode(true);
        cells.forEach((text, place) => row.cells[place].append(...withCode(text)));
        return row;
      }),
    );
  }
  for (const name of ["parents", "children"]) {
    const items = page[name].map((other) => element("li", nodeName(other)));
    part(name).replaceChildren(...(items.length ? items : [element("li", "None", { className: "muted" })]));
  }
  return true;
}
