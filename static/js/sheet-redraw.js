// Brings the page into line with what the server has drawn, in place, so that focus, open menus
// and half-typed words survive. An element marked data-keep belongs to a script, and is left alone.
window.commandSheet = { root: document.getElementById("sheet") };

(() => {
  "use strict";

  function parse(html) {
    const template = document.createElement("template");
    template.innerHTML = html;
    return template.content.firstElementChild;
  }

  const alike = (one, other) => one.nodeName === other.nodeName && one.id === other.id;

  function mend(old, fresh) {
    if (old.nodeType !== Node.ELEMENT_NODE) {
      if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
      return;
    }
    if (old.matches("[data-keep]")) return;
    if (old.matches("input:not([type]):focus")) {
      if (!old.dataset.typing && old.value !== fresh.value) old.value = old.dataset.sent = fresh.value;
      return;
    }
    const { value, checked } = fresh;
    mendAttributes(old, fresh);
    mendChildren(old, fresh);
    if (old.matches("input[type=checkbox]")) old.checked = checked;
    else if (old.matches("input, select") && old.value !== value) old.value = value;
  }

  function mendAttributes(old, fresh) {
    for (const name of old.getAttributeNames()) {
      if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
    }
    for (const { name, value } of fresh.attributes) {
      if (name !== "open" && old.getAttribute(name) !== value) old.setAttribute(name, value);
    }
  }

  // What stays is never moved, since moving an element takes the focus from it.
  function mendChildren(old, fresh) {
    const solid = (parent) =>
      [...parent.childNodes].filter((node) => node.nodeType === Node.ELEMENT_NODE);
    const spare = solid(old);
    const wanted = [...fresh.childNodes].map((node) => {
      const found = spare.findIndex((each) => alike(each, node));
      if (found < 0) return node;
      const kept = spare.splice(0, found + 1).pop();
      mend(kept, node);
      return kept;
    });
    if (!solid(old).length && old.textContent === fresh.textContent && !solid(fresh).length) return;
    arrange(old, wanted);
  }

  function arrange(parent, wanted) {
    const staying = new Set(wanted);
    for (const node of [...parent.childNodes]) if (!staying.has(node)) node.remove();
    wanted.forEach((node, place) => {
      if (parent.childNodes[place] !== node) parent.insertBefore(node, parent.childNodes[place] ?? null);
    });
  }

  // A section marked data-later, which lists its lines' keys, is empty until it is first wanted.
  const sections = [...commandSheet.root.querySelectorAll("[data-section]")];
  const later = () => sections.filter((section) => section.matches("[data-later]:empty"));
  const sectionFor = (key) => later().find((section) => section.dataset.later.split(" ").includes(key));

  function fill(section, answer) {
    const line = (key) => {
      const old = document.getElementById(key);
      if (!answer.lines[key]) return old;
      const fresh = parse(answer.lines[key]);
      if (old) mend(old, fresh);
      return old ?? fresh;
    };
    const lines = (answer.sections[section.dataset.section] ?? []).map(line).filter(Boolean);
    section.dispatchEvent(new CustomEvent("sheet:arranging", { detail: { lines } })); // a listener may sort them
    arrange(section, lines);
  }

  function drawLater(answer) {
    for (const section of later()) fill(section, answer);
    commandSheet.root.dispatchEvent(new CustomEvent("sheet:redrawn", { detail: { lines: answer.lines } }));
  }

  // A section that came while the edit was on its way is not in the answer. It may be out of date,
  // so it is emptied, and fetched again.
  function redraw(answer) {
    for (const section of sections) fill(section, answer);
    for (const panel of answer.panels.map(parse)) mend(document.getElementById(panel.id), panel);
    commandSheet.root.dispatchEvent(new CustomEvent("sheet:redrawn", { detail: { lines: answer.lines, table: answer.table } }));
  }
  Object.assign(commandSheet, { parse, mend, later, sectionFor, drawLater, redraw });
})();
