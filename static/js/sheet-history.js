// Undo and Redo. A press names the step that its button showed, so it can never take another.
(() => {
  "use strict";

  const { root } = commandSheet;
  const { trouble } = commandSheet.status;
  const DOUBLE_CLICK = 500; // milliseconds
  const NO_STEP = ["undo", "redo", "ready", "unready"];
  const buttons = [...root.querySelectorAll("[data-history]")];
  const [undo, redo] = buttons;
  let resting = false;

  function name(button, step, label) {
    if (step) button.dataset.step = step;
    else delete button.dataset.step;
    button.title = step ? `${button.firstChild.textContent}${label}` : "";
    button.lastElementChild.textContent = label;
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
    // Only the server knows which step comes next.
    for (const each of buttons) name(each, "", "");
    commandSheet.edit(new URLSearchParams({ do: history }), words, { step });
  });

  // A change can be undone from the moment that it is made, whether or not it is saved yet.
  root.addEventListener("sheet:edited", ({ detail: { edit } }) => {
    if (!NO_STEP.includes(new URLSearchParams(edit.body).get("do"))) {
      name(undo, edit.step, edit.words);
      name(redo, "", "");
    }
    enable();
  });
  root.addEventListener("sheet:redrawn", enable);
  root.addEventListener("sheet:unsaved", enable);
})();
