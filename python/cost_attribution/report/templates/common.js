"use strict";
// What the other scripts share. Users' text enters the page only as text nodes.

const all = (selector, within = document) => [...within.querySelectorAll(selector)];

// Undoes packing.py.
function unpacked(script) {
  const { data, values } = JSON.parse(script.textContent);
  const valueAt = (place) => (Array.isArray(values[place]) ? values[place].map(valueAt).join("") : values[place]);
  const unpack = (item) =>
    typeof item === "number" ? valueAt(item)
    : Array.isArray(item) ? item.map(unpack)
    : Object.fromEntries(Object.entries(item).map(([key, part]) => [key, unpack(part)]));
  return unpack(data);
}

function element(tag, content, properties) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...[content].flat());
  return made;
}

// A cell is a text, a link as [text, address], or `pieces` that are words and code in turn.
function content(cell) {
  if (Array.isArray(cell)) return element("a", cell[0], { href: cell[1] });
  return cell.pieces ? element("span", cell.pieces.map((piece, place) => (place % 2 ? element("code", piece) : piece))) : cell;
}

const fromTemplate = (template) => template.content.firstElementChild.cloneNode(true);

// An address is #view, #view/id or #view?name=value.
function parsed(address) {
  const [, view, id, query] = address.match(/^#?([a-z]*)\/?([^?]*)\??(.*)/);
  // Unlike decodeURIComponent, this accepts a stray percent sign.
  return { view, id: new URLSearchParams(`id=${id}`).get("id"), options: new URLSearchParams(query) };
}
