"use strict";
// The page reads without scripts. This one shows what the address names, as in #teams/2026-11,
// #jobs/<run> or #queries?env=prod, so that Back, reload and links work.

const months = document.querySelector("#month");
const [runDialog] = all("#run").map(setUpRuns);
const queryList = setUpQueries(document.querySelector("#query-list"));

function showAddress(event) {
  const { view: asked, id, options } = parsed(location.hash);
  const isDetail = Object.hasOwn(detailKinds, asked);
  const name = isDetail ? "detail" : all("nav a").some((link) => link.hash === `#${asked}`) ? asked : "overview";
  const wasShown = document.getElementById(name).classList.contains("shown");
  for (const view of all(".view")) view.classList.toggle("shown", view.id === name);
  for (const link of all("nav a")) link.ariaCurrent = link.hash === `#${name}` ? "page" : null;

  if (isDetail) showDetail(asked, id);
  if (name === "queries") queryList.show(options);
  if (months) showMonth(name === "teams" ? id : "");
  runDialog?.show(name === "jobs" ? id : "", Boolean(event) && wasShown);
  if (!wasShown || isDetail) scrollTo(0, 0);

  // ?at=<name> points at a card of the view.
  for (const card of all("[data-at]")) card.classList.toggle("pointed", card.dataset.at === options.get("at"));
  document.querySelector(".shown .pointed")?.scrollIntoView();
}

function showMonth(month) {
  const options = [...months.options];
  months.value = (options.find((option) => option.value === month) ?? options.find((option) => option.defaultSelected)).value;
  for (const statement of all(".statement")) statement.hidden = statement.dataset.month !== months.value;
}

months?.addEventListener("change", () => (location.hash = `#teams/${months.value}`));
addEventListener("hashchange", showAddress);
showAddress();
