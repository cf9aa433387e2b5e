// Keeps each line's look, as HTML, so that Undo and Redo can be shown before the server answers.
(() => {
  "use strict";

  const { root, parse, mend } = commandSheet;
  const keyOf = (form) => form.getAttribute("id");
  const looks = new Map([...root.querySelectorAll("form[data-signature]")].map((form) => [keyOf(form), form.outerHTML]));

  function lookOf(form) {
    const copy = form.cloneNode(true);
    const originals = form.querySelectorAll("input, option");
    copy.querySelectorAll("input, option").forEach((each, n) => {
      const { selected, checked, value } = originals[n];
      if (each.matches("option")) each.defaultSelected = selected;
      else if (each.type === "checkbox") each.defaultChecked = checked;
      else each.defaultValue = value;
      delete each.dataset.typing;
      if (each.ariaExpanded) each.ariaExpanded = "false";
    });
    for (const list of copy.querySelectorAll("[role=listbox]")) list.hidden = true;
    return copy.outerHTML;
  }

  // Notes that the player has changed a line, and returns the look that it had.
  function change(form) {
    const before = looks.get(keyOf(form));
    form.dataset.signature = ""; // it is no longer as the server drew it
    looks.set(keyOf(form), lookOf(form));
    return before;
  }

  // Gives a line an earlier look, which a new line lacks. Returns the one that it had, and the edit
  // that it now `shows`.
  function restore(key, look) {
    const before = looks.get(key);
    const fresh = parse(look ?? `<form id="${key}" hidden></form>`);
    const body = new URLSearchParams(new FormData(fresh));
    const blank = fresh.matches("[hidden], .prompt:not([data-signature=''])");
    const form = document.getElementById(key);
    fresh.dataset.signature = "";
    if (form) mend(form, fresh);
    else root.querySelector("[data-section=declarations]").append(fresh);
    looks.set(key, look);
    body.set("line", key);
    root.dispatchEvent(new CustomEvent("sheet:restored"));
    return { before, body, shows: blank ? "remove" : "write" };
  }

  root.addEventListener("sheet:redrawn", ({ detail: { lines } }) => {
    for (const [key, html] of Object.entries(lines)) looks.set(key, html);
  });
  commandSheet.looks = { change, restore };
})();
