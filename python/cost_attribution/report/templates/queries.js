"use strict";
// The filters, the search and the order of the queries. The controls write the address, and the list follows it.

function setUpQueries(table) {
  const rows = [...table.tBodies[0].rows];
  const filters = all("#query-filters select");
  const search = document.querySelector("#search");
  const headings = all("thead th", table);
  const collator = new Intl.Collator("en", { numeric: true });
  const compare = (a, b) => ("value" in a.dataset ? a.dataset.value - b.dataset.value : collator.compare(a.textContent, b.textContent));
  let texts;

  // A day such as "4 Dec" is one term. A term that is a whole name somewhere matches only that name,
  // so "orders" does not find stg_orders. Any other matches the start of a word.
  function terms(typed) {
    texts ??= rows.map((row) => [...row.cells].map((cell) => cell.textContent).join("\n"));
    return (typed.trim().replace(/\s+/g, " ").match(/\d{1,2} [a-z]{3}\b|\S+/gi) ?? []).map((term) => {
      const literal = term.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
      const whole = new RegExp(`(?<![\\p{L}\\p{N}_])${literal}(?![\\p{L}\\p{N}_])`, "iu");
      return texts.some((text) => whole.test(text)) ? whole : new RegExp(`(?<![\\p{L}\\p{N}])${literal}`, "iu");
    });
  }

  function choose(select, value) {
    // An address can ask for a value that no listed query has.
    if (![...select.options].some((option) => option.value === value)) select.add(new Option(value, value));
    select.value = value;
  }

  function show(options) {
    for (const select of filters) choose(select, options.get(select.name) ?? "");
    search.value = options.get("search") ?? "";
    const patterns = terms(search.value);
    rows.forEach((row, place) => {
      const own = row.dataset.options.split(" ");
      const isChosen = filters.every((select, filter) => !select.value || select.selectedIndex === Number(own[filter]));
      row.hidden = !isChosen || !patterns.every((pattern) => pattern.test(texts[place]));
    });
    const isFiltered = patterns.length > 0 || filters.some((select) => select.value);
    const counts = [rows.filter((row) => !row.hidden), rows].map((some) => some.length.toLocaleString("en"));
    document.querySelector("#matches").textContent = isFiltered ? `${counts[0]} of the ${counts[1]} listed match` : "";
    document.querySelector("#clear-filters").hidden = !isFiltered;
    // Its sums are those of all queries, and would be taken for those of the matches.
    table.tFoot.hidden = isFiltered;

    const sorted = headings.find((heading) => heading.dataset.sort === options.get("sort")) ?? headings.at(-1);
    const sign = options.get("order") === "ascending" ? 1 : -1;
    for (const heading of headings) heading.ariaSort = heading !== sorted ? null : sign > 0 ? "ascending" : "descending";
    table.tBodies[0].append(...[...rows].sort((a, b) => sign * compare(a.cells[sorted.cellIndex], b.cells[sorted.cellIndex])));
    table.parentElement.scrollTo(0, 0);
  }

  // Back leaves the view, and does not undo each letter that was typed.
  function change(changes) {
    const { options } = parsed(location.hash);
    for (const [name, value] of Object.entries(changes)) value ? options.set(name, value) : options.delete(name);
    history.replaceState(null, "", `#queries${options.size ? "?" : ""}${options}`);
    show(options);
  }

  for (const control of [...filters, search]) control.addEventListener("input", () => change({ [control.name]: control.value }));
  for (const heading of headings) {
    heading.querySelector("button").addEventListener("click", () => {
      const order = { ascending: "descending", descending: "ascending" }[heading.ariaSort] ?? heading.dataset.first;
      change({ sort: heading.dataset.sort, order });
    });
  }
  return { show };
}
