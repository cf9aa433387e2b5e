// Undo and Redo. A press names the step that its button showed, so it can never take another.
(() => {
  "use strict";

  const { root, looks } = commandSheet;
  const { trouble } = commandSheet.status;
  const DOUBLE_CLICK = 500; // milliseconds
  const NO_STEP = ["undo", "redo", "ready", "unready"];
  const buttons = [...root.querySelectorAll("[data-history]")];
  const [undo, redo] = buttons;
  // For each step that this page has put on a button: what lay under it there and, if the step
  // changed one line, that line's other look. With these the buttons need not wait for the server.
  const steps = new Map();
  let resting = false;

  function name(button, step, label) {
    if (step) button.dataset.step = step;
    else delete button.dataset.step;
    button.title = step ? `${button.firstChild.textContent}${label}` : "";
    button.lastElementChild.textContent = label;
  }

  function stack(button, step, label) {
    if (!steps.has(step)) steps.set(step, {});
    if (button.dataset.step !== step) steps.get(step)[button.id] = [button.dataset.step, button.lastElementChild.textContent];
    name(button, step, label);
  }

  function enable() {
    const asking = !trouble.hidden && trouble.dataset.why === "clash";
    for (const button of buttons) button.ariaDisabled = String(resting || asking || !button.dataset.step);
  }

  root.addEventListener("click", ({ target, detail }) => {
    const button = target.closest("[data-history]");
    if (!button || button.ariaDisabled === "true") return;
    const { history, step } = button.dataset;
    const words = button.textContent;
    if (detail) {
      resting = true;
      setTimeout(() => ((resting = false), enable()), DOUBLE_CLICK);
    }
    const known = steps.get(step) ?? {};
    const { body = new URLSearchParams(), shows, before } = known.line ? looks.restore(known.line, known.look) : {};
    known.look = before;
    stack(button === undo ? redo : undo, step, button.lastElementChild.textContent);
    name(button, ...(known[button.id] ?? ["", ""]));
    body.set("do", history);
    commandSheet.edit(body, words, { step, shows });
  });

  // A change can be undone from the moment that it is made, whether or not it is saved yet.
  root.addEventListener("sheet:edited", ({ detail: { edit, before } }) => {
    if (!NO_STEP.includes(new URLSearchParams(edit.body).get("do"))) {
      if (!steps.has(edit.step)) steps.set(edit.step, edit.shows ? { line: edit.line, look: before } : {});
      stack(undo, edit.step, edit.words);
      name(redo, "", "");
    }
    enable();
  });
  root.addEventListener("sheet:overtaken", () => steps.clear());
  root.addEventListener("sheet:redrawn", enable);
  root.addEventListener("sheet:unsaved", enable);
})();
