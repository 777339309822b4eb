"use strict";
// The dialog of one run.

function setUpRuns(dialog) {
  let runs, opened, cameFromJobs;
  const buttons = all("[data-run]");
  const address = (button) => `#jobs/${encodeURIComponent(button.dataset.run)}`;

  function neighbor(step) {
    const strip = all("[data-run]", opened.parentElement);
    return strip[strip.indexOf(opened) + Number(step.dataset.step)];
  }

  function line(className, names, cells) {
    const row = fromTemplate(dialog.querySelector("template"));
    row.className = className;
    row.cells[0].append(...names);
    cells.forEach((text, place) => (row.cells[place + 1].textContent = text));
    return row;
  }

  function nodeLine([node, failure, ...cells]) {
    const names = [content(node)];
    if (failure) {
      names.push(" ", element("span", failure, { className: "badge" }));
      names.at(-1).dataset.status = "failed";
    }
    return line("", names, cells);
  }

  function open(button) {
    runs ??= unpacked(dialog.querySelector("script"));
    opened = button;
    const [url, facts, nodes, rest, total] = runs[button.dataset.run];
    all("[data-fact]", dialog).forEach((field, place) => field.replaceChildren(content(facts[place])));
    dialog.querySelector("h3 .badge").dataset.status = button.dataset.status;
    const logs = dialog.querySelector("#run-logs");
    logs.hidden = !url;
    if (url) logs.querySelector("a").href = url;

    dialog.querySelector("tbody").replaceChildren(...nodes.map(nodeLine));
    dialog.querySelector("tfoot").replaceChildren(
      ...(rest ? [line("rest", ["Other nodes, and statements with no node"], ["", ...rest])] : []),
      line("total", ["The whole run"], ["", ...total]),
    );
    for (const step of all("[data-step]", dialog)) step.disabled = !neighbor(step);
    if (!dialog.open) {
      dialog.showModal();
      dialog.querySelector("#close-run").focus();
    }
  }

  for (const button of buttons) button.addEventListener("click", () => (location.hash = address(button)));
  for (const step of all("[data-step]", dialog)) step.addEventListener("click", () => location.replace(address(neighbor(step))));
  dialog.addEventListener("close", () => {
    if (!dialog.open && location.hash.startsWith("#jobs/")) cameFromJobs ? history.back() : location.replace("#jobs");
  });

  return {
    show(id, fromJobs) {
      const button = buttons.find((other) => other.dataset.run === id);
      if (!dialog.open) cameFromJobs = fromJobs;
      document.querySelector("#missing-run").hidden = !id || Boolean(button);
      button ? open(button) : dialog.close();
    },
  };
}
