"use strict";
// The page reads without this script. It adds the tabs, the month, a run's nodes, search and sort.
// All that is open is in the address, as in #teams/2026-11 or #jobs/<run>, so Back and reload work.

const months = document.querySelector("#month");
const runs = document.querySelector("#run") && setUpRuns(document.querySelector("#run"));

function showAddress(event) {
  const [, asked, rest] = location.hash.match(/^#?([a-z]*)\/?(.*)/);
  const detail = new URLSearchParams(`id=${rest}`).get("id");
  const exists = asked === "model" ? showModel(detail) : all(".view").some((view) => view.id === asked);
  const name = exists ? asked : "overview";
  const wasShown = document.getElementById(name).classList.contains("shown");
  for (const view of all(".view")) view.classList.toggle("shown", view.id === name);
  for (const link of all("nav a")) link.ariaCurrent = link.hash === `#${name}` ? "page" : null;

  if (months) {
    const options = [...months.options];
    const chosen = options.find((option) => name === "teams" && option.value === detail) ?? options.find((option) => option.defaultSelected);
    months.value = chosen.value;
    for (const statement of all(".statement")) statement.hidden = statement.dataset.month !== months.value;
  }
  runs?.show(name === "jobs" ? detail : "", Boolean(event) && wasShown);
  if (!wasShown || name === "model") scrollTo(0, 0);
}

function setUpRuns(dialog) {
  let details, opened, cameFromJobs;

  function line(className, names, cells) {
    const row = dialog.querySelector("template").content.firstElementChild.cloneNode(true);
    row.className = className;
    row.cells[0].append(...names);
    cells.forEach((text, place) => (row.cells[place + 1].textContent = text));
    return row;
  }

  function nodeLine([name, id, failure, ...cells]) {
    const names = [nodeName(id, name)];
    if (failure) {
      names.push(" ", element("span", failure, { className: "badge" }));
      names.at(-1).dataset.status = "failed";
    }
    return line("", names, cells);
  }

  function open(button) {
    details ??= unpacked(dialog.querySelector("script"));
    opened = button;
    const run = details[button.dataset.run];
    for (const fact of all("[data-fact]", dialog)) fact.textContent = run.facts[fact.dataset.fact];
    dialog.querySelector("h3 .badge").dataset.status = run.status;
    const logs = dialog.querySelector("#run-logs");
    logs.hidden = !run.url;
    if (run.url) logs.querySelector("a").href = run.url;

    dialog.querySelector("tbody").replaceChildren(...run.nodes.map(nodeLine));
    dialog.querySelector("tfoot").replaceChildren(
      ...(run.rest ? [line("rest", ["Other nodes, and statements with no node"], ["", ...run.rest])] : []),
      line("total", ["The whole run"], ["", ...run.total]),
    );
    for (const step of all("[data-step]", dialog)) step.disabled = !button[step.dataset.step];
    if (!dialog.open) {
      dialog.showModal();
      dialog.querySelector("#close-run").focus();
    }
  }

  const address = (button) => `#jobs/${encodeURIComponent(button.dataset.run)}`;
  for (const button of all("[data-run]")) button.addEventListener("click", () => (location.hash = address(button)));
  for (const step of all("[data-step]", dialog)) step.addEventListener("click", () => location.replace(address(opened[step.dataset.step])));
  dialog.addEventListener("close", () => {
    if (!dialog.open && location.hash.startsWith("#jobs/")) cameFromJobs ? history.back() : location.replace("#jobs");
  });

  return {
    show(id, fromJobs) {
      const button = all("[data-run]").find((other) => other.dataset.run === id);
      if (!dialog.open) cameFromJobs = fromJobs;
      button ? open(button) : dialog.close();
    },
  };
}

function setUpQueries(table) {
  const rows = [...table.tBodies[0].rows];
  const search = document.querySelector("#search");
  const toTop = () => table.parentElement.scrollTo(0, 0);
  search.addEventListener("input", () => {
    toTop();
    const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
    for (const row of rows) row.hidden = !words.every((word) => row.textContent.toLowerCase().includes(word));
    const count = rows.filter((row) => !row.hidden).length;
    document.querySelector("#matches").textContent = words.length ? `${count} of ${rows.length} match` : "";
    // Its sums are those of all queries, and would be taken for those of the matches.
    table.tFoot.hidden = words.length > 0;
  });

  const headings = all("thead th", table);
  const collator = new Intl.Collator("en", { numeric: true });
  const compare = (a, b) => ("value" in a.dataset ? a.dataset.value - b.dataset.value : collator.compare(a.textContent, b.textContent));
  headings.forEach((heading, column) => {
    const button = heading.querySelector("button");
    button.addEventListener("click", () => {
      const order = { ascending: "descending", descending: "ascending" }[heading.ariaSort] ?? button.dataset.first;
      for (const other of headings) other.ariaSort = other === heading ? order : null;
      toTop();
      const sign = order === "ascending" ? 1 : -1;
      table.tBodies[0].append(...[...rows].sort((a, b) => sign * compare(a.cells[column], b.cells[column])));
    });
  });
}

all("#query-list").forEach(setUpQueries);
months?.addEventListener("change", () => (location.hash = `#teams/${months.value}`));
addEventListener("hashchange", showAddress);
showAddress();
