"use strict";
// The page of one thing, such as a model or an asset. It is drawn when its address is opened.

const detail = document.querySelector("#detail");
const detailKinds = JSON.parse(detail.dataset.kinds);
const part = (name) => detail.querySelector(`[data-part="${name}"]`);
let details;

function showDetail(kind, id) {
  details ??= unpacked(detail.querySelector("script"));
  const page = details.pages.find(([[, address]]) => address.startsWith(`#${kind}/`) && parsed(address).id === id);
  part("missing").hidden = Boolean(page);
  part("summary").hidden = !page;
  part("missing-name").textContent = id;
  part("tables").replaceChildren();
  if (!page) return;

  const [[name], total, url, costs, marks, facts, tables] = page;
  part("name").textContent = name;
  part("kind").textContent = kind === "model" ? id.split(".")[0] : detailKinds[kind];
  part("cost").hidden = total === null;
  part("total").textContent = total;
  part("url").hidden = !url;
  if (url) part("url").href = url;
  part("facts").replaceChildren(
    ...facts.map(([fact, ...cells]) => element("div", [element("dt", fact), ...cells.map((cell) => element("dd", content(cell)))])),
  );
  drawBars(costs, marks);
  part("tables").replaceChildren(...tables.map(tableCard));
}

function drawBars(costs, marks) {
  const money = (value) => details.symbol + value.toLocaleString("en", { minimumFractionDigits: 2 }) + details.suffix;
  const peak = Math.max(...costs);
  part("chart").hidden = !costs.length;
  part("peak").textContent = money(peak);
  part("marks").hidden = !marks.some(([bar]) => bar >= 0);
  part("costs").replaceChildren(
    ...costs.map((cost, place) => {
      const [days, isProvisional] = details.bars[place];
      const commits = marks.filter(([bar]) => bar === place).map(([, commit]) => commit);
      const bar = element("i", [], { title: [days + (isProvisional ? ", provisional" : ""), money(cost), ...commits].join(" · ") });
      bar.classList.toggle("commit", commits.length > 0);
      bar.classList.toggle("provisional", isProvisional);
      bar.style.height = `${(100 * Math.max(cost, 0)) / (peak || 1)}%`;
      return bar;
    }),
  );
}

function tableCard([name, rows, note]) {
  const card = fromTemplate(detail.querySelector(`template[data-table="${name}"]`));
  const blank = card.querySelector("tbody tr");
  blank.replaceWith(
    ...rows.map((cells) => {
      const row = blank.cloneNode(true);
      cells.forEach((cell, place) => row.cells[place].append(content(cell)));
      return row;
    }),
  );
  card.querySelector(".note").textContent = note;
  return card;
}
