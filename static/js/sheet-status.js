// What the foot of the sheet says: whether all is saved, what was done, and what is wrong.
(() => {
  "use strict";

  const { root } = commandSheet;
  const SAID_FOR = 6000; // milliseconds, and more for each letter
  const A_LETTER = 50;
  const status = document.getElementById("saving");
  const said = document.getElementById("said");
  const trouble = document.getElementById("trouble");
  const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
  let fading = 0;
  let worked = {}; // the control that last had the focus outside the foot, and its line
  let beckoning = false; // a question waits, and Tab has not yet led to it
  let returning = false; // the focus is on its way back from an answer

  function show(state, text) {
    status.dataset.state = state;
    if (status.textContent !== text) status.textContent = text;
  }

  function say(text) {
    said.textContent = text;
    clearTimeout(fading);
    fading = setTimeout(() => (said.textContent = ""), SAID_FOR + A_LETTER * text.length);
  }

  function rowOf({ about, theirs, mine }) {
    const side = (whose, text) => {
      const value = element("dd");
      value.append(element("i", { textContent: whose }), " ", element("span", { textContent: text }));
      return value;
    };
    const row = element("div");
    row.append(element("dt", { textContent: about }), side("Saved now:", theirs), side("Your change:", mine));
    return row;
  }

  // `unsaved` are the edits to list. A refusal that lists none has lost nothing.
  function complain({ unsaved: why, message, clashes = [] }, unsaved) {
    const harmless = why === "refused" && !unsaved.length;
    if (harmless) show("saved", "Saved");
    else show("unsaved", "Not saved");
    trouble.classList.toggle("error", !harmless);
    trouble.classList.toggle("warning", harmless);
    beckoning = why === "clash";
    say("");
    trouble.hidden = false;
    trouble.dataset.why = why;
    trouble.querySelector("[data-message]").textContent = message;
    trouble.querySelector("[data-clashes]").replaceChildren(...clashes.map(rowOf));
    const words = new Map(unsaved.map((edit) => [edit.about ?? edit.line ?? edit.id, edit.words]));
    trouble.querySelector("[data-unsaved]").replaceChildren(...[...words.values()].map((textContent) => element("li", { textContent })));
    for (const choice of trouble.querySelectorAll("[data-for]")) choice.hidden = !choice.dataset.for.includes(why);
    trouble.querySelector("[data-settle=both]").hidden ||= !clashes.every((clash) => clash.both);
    root.dispatchEvent(new CustomEvent("sheet:unsaved"));
  }

  // The control may be gone, or out of use until its line is redrawn.
  function giveFocusBack() {
    for (const place of [worked.control, worked.line?.querySelector("select, input:not([type=hidden]), button"), status]) {
      place?.focus({ preventScroll: true });
      if (document.activeElement === place) return;
    }
  }

  function dismiss() {
    returning ||= trouble.contains(document.activeElement);
    if (trouble.contains(document.activeElement)) giveFocusBack();
    [trouble.hidden, beckoning] = [true, false];
  }

  root.addEventListener("focusin", ({ target }) => {
    if (target !== status && !trouble.contains(target)) worked = { control: target, line: target.form };
  });
  root.addEventListener("sheet:redrawn", () => {
    if (returning && [status, document.body].includes(document.activeElement)) giveFocusBack();
    returning = false;
  });
  // A question comes unbidden, perhaps in the middle of a word, so it waits for Tab to take the focus.
  addEventListener("keydown", (event) => {
    if (!beckoning || event.key !== "Tab" || event.shiftKey || event.target.closest("#trouble, dialog")) return;
    event.preventDefault();
    trouble.querySelector("[data-settle=theirs]").focus();
    beckoning = false;
  });

  commandSheet.status = { show, say, complain, dismiss, trouble };
})();
