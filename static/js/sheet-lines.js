// Writing on a line: each change becomes an edit, and so does text that is still being typed.
(() => {
  "use strict";

  const { root, token, looks } = commandSheet;
  const KEYSTROKES = 1000; // milliseconds, within which keys pressed on a menu are one choice
  const isText = (control) => control.matches("input:not([type])");
  const lineOf = (control) => (control.closest("[data-quiet]") ? null : control.closest("form[data-signature]"));
  let keyed = {}; // the menu that is being worked by keyboard

  // A line in words, for the list of what is not saved.
  function wordsOf(form) {
    const filled = [...form.elements].filter((each) => each.name && each.value && each.type !== "hidden" && !each.closest("[data-quiet]"));
    const words = filled.map((control) => {
      if (control.type === "checkbox") return control.checked ? control.labels[0].textContent.trim() : "";
      return control.selectedOptions?.[0].text ?? control.value;
    });
    return `${form.dataset.name}: ${words.filter(Boolean).join(", ") || "blank"}`;
  }

  // A war form is long and mostly as it was, so a change to it is named by its control.
  function changeInWords(form, control) {
    const label = control.labels?.[0].textContent.trim() ?? "battle lines";
    const group = control.type === "checkbox" && control.closest("fieldset")?.querySelector("legend").textContent;
    const value = control.type === "checkbox" ? (control.checked ? "yes" : "no") : (control.selectedOptions?.[0].text ?? control.value);
    const about = [form.dataset.name, group, label].filter(Boolean).join(": ");
    return { about, words: value ? `${about}: ${value}` : about };
  }

  function write(form, { control, ...options } = {}) {
    const body = new URLSearchParams(new FormData(form));
    const { about, words } = control && form.matches(".war-form, .defence") ? changeInWords(form, control) : { words: wordsOf(form) };
    if (options.typing) body.set("typing", "yes");
    commandSheet.edit(body, words, { ...options, about, shows: "write", before: looks.change(form) });
  }

  // What the page holds ready for any line, so that it needs no server to show it.
  function blank(id, key) {
    const copy = document.createElement("template");
    copy.innerHTML = document.getElementById(id)?.innerHTML.replace(/(?<==")LINE/g, key) ?? "";
    return copy.content;
  }

  // A field's `data-typing` names the step that all its letters make.
  function finishTyping(input) {
    const step = input.dataset.typing;
    delete input.dataset.typing;
    input.dataset.sent = input.value;
    write(input.form, { step, control: input });
  }

  function choose(control, form) {
    const step = keyed.menu === control && performance.now() - keyed.at < KEYSTROKES ? keyed.step : token();
    if (control.name !== "kind") return write(form, { step, control });
    // One command's target must not become another's.
    const boxes = control.closest(".blanks");
    for (const box of [...boxes.children]) if (!box.contains(control)) box.remove();
    write(form, { step });
    boxes.append(blank(`blank-${control.value}`, form.getAttribute("id")));
    looks.change(form);
  }

  root.addEventListener("input", ({ target }) => {
    if (!isText(target) || !lineOf(target)) return;
    target.dataset.typing ??= token();
    write(target.form, { step: target.dataset.typing, control: target, typing: target.name });
  });
  root.addEventListener("change", ({ target }) => {
    const form = lineOf(target);
    if (form && !isText(target)) choose(target, form);
    else if (form && (target.dataset.typing || target.dataset.sent !== target.value)) finishTyping(target);
  });
  root.addEventListener("focusout", ({ target }) => target.dataset.typing && target.form && finishTyping(target));
  root.addEventListener("pointerdown", () => (keyed = {}));
  root.addEventListener("keydown", ({ target }) => {
    const [at, same] = [performance.now(), keyed.menu === target];
    keyed = target.matches("select") ? { menu: target, at, step: same && at - keyed.at < KEYSTROKES ? keyed.step : token() } : {};
  });

  // Adds a line for a declaration, with some `values` filled in, and returns its key.
  function declare(kind, values) {
    const key = `d-${token()}`;
    const form = blank("new-declaration", key).firstElementChild;
    const { title } = document.getElementById(`blank-${kind}`).dataset;
    form.dataset.name = form.querySelector("[role=group]").ariaLabel = form.querySelector("h3").textContent = title;
    form.elements.kind.value = kind;
    form.elements.kind.after(blank(`blank-${kind}`, key));
    const body = new URLSearchParams(values);
    for (const [name, value] of body) form.elements[name].value = value;
    root.querySelector("[data-section=declarations]").append(form);
    body.set("line", key);
    body.set("kind", kind);
    commandSheet.edit(body, title, { shows: "write", before: looks.change(form) });
    return key;
  }

  // A name for a battle plan is no part of the sheet until the plan is saved, so the browser keeps it.
  const shelfOf = (input) => `name:${root.dataset.store}${input.id}`;
  for (const input of root.querySelectorAll("[name=plan_name]")) {
    commandSheet.withStorage((storage) => (input.value = storage.getItem(shelfOf(input)) ?? ""));
    for (const fold of [input.closest("details"), input.closest(".fold")]) fold.open ||= Boolean(input.value);
    input.addEventListener("input", () => commandSheet.withStorage((storage) => storage.setItem(shelfOf(input), input.value)));
  }
  root.addEventListener("sheet:saved", ({ detail: { edit } }) => {
    const input = document.getElementById(`${edit.line}-plan-name`);
    if (input && new URLSearchParams(edit.body).get("do") === "keep-plan") commandSheet.withStorage((storage) => storage.removeItem(shelfOf(input)));
  });

  // A long message makes the bar at the foot grow, and the control in use must stay above it.
  const foot = root.querySelector(".sheet-foot");
  const keepClear = () => {
    const control = document.activeElement;
    if (!control.closest(".sheet-body form")) return;
    const [{ bottom }, { top }] = [control, foot].map((each) => each.getBoundingClientRect());
    if (bottom > top && bottom < innerHeight) scrollBy(0, bottom - top);
  };
  if (foot) new ResizeObserver(keepClear).observe(foot);

  // On a phone the newcomer's guide would fill the first screen, so there it waits to be opened.
  const guide = root.querySelector(".guide-fold");
  const narrow = matchMedia("(max-width: 40rem)");
  const foldGuide = () => guide?.toggleAttribute("open", !narrow.matches);
  narrow.addEventListener("change", foldGuide);
  foldGuide();

  // Paper cannot be unfolded, so it gets the orders that are folded away on the screen.
  addEventListener("beforeprint", () => {
    const folded = [...root.querySelectorAll("details.fold:not([open])")];
    for (const fold of folded) fold.open = true;
    addEventListener("afterprint", () => folded.forEach((fold) => (fold.open = false)), { once: true });
  });

  Object.assign(commandSheet, { write, declare });
})();
