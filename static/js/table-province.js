// The buttons of a province's panel. Each is one edit of the sheet, drawn on the map at once.
(() => {
  "use strict";

  const { root } = commandSheet;
  const pane = document.getElementById("province");
  const touched = new Map(); // by an act's id: what the player has chosen there, and not yet given
  let asked = 0;

  function give(button) {
    const body = new URLSearchParams(button.dataset.give);
    const { words, mark, at = warTable.province } = button.dataset;
    const who = button.querySelector("[data-who]")?.textContent;
    const subject = body.get("character") ?? body.get("army");
    const label = [words, who].filter(Boolean).join(": ");
    for (const [name, value] of button.form ? new FormData(button.form) : []) body.set(name, value);
    body.set("do", "give-here");
    const origin = Number(button.dataset.from) || null;
    const key = button.matches("[data-command]") ? `c-${subject}` : "";
    warTable.expect([{ kind: mark, province: Number(at), origin, label, key }]);
    commandSheet.edit(body, label);
    for (const other of button.parentElement.querySelectorAll("[aria-pressed]")) other.ariaPressed = String(other === button);
    button.hidden = button.matches(".province-march");
    settle(button.closest(".act"));
  }

  // Until the panel is drawn afresh it may offer a character who now has a command.
  function settle(act) {
    act?.classList.add("given");
    touched.delete(act?.id);
    const subject = new URLSearchParams(act?.querySelector("[data-give]")?.dataset.give).get("character");
    for (const menu of subject && act.querySelector("[data-command]") ? pane.querySelectorAll("[data-command] + select") : []) {
      const same = (option) => new URLSearchParams(option.value).get("character") === subject;
      if (menu.closest(".given") || !same(menu.selectedOptions[0]) || touched.has(menu.closest(".act").id)) continue;
      menu.selectedIndex = Math.max(0, [...menu.options].findIndex((option) => !same(option)));
      choose(menu);
    }
  }

  function choose(menu) {
    const [option] = menu.selectedOptions;
    const button = menu.previousElementSibling;
    delete button.dataset.line;
    menu.closest(".act").classList.remove("given");
    Object.assign(button.dataset, { give: option.value, from: option.dataset.from });
    button.querySelector("[data-who]").textContent = option.dataset.who ?? option.text;
    button.querySelector("em").textContent = option.dataset.caution ?? "";
  }

  function campaign({ form, dataset }) {
    const body = new URLSearchParams(new FormData(form));
    const fold = form.closest("details");
    const going = dataset.campaign === "campaign";
    const marches = [...form.querySelectorAll("[data-to]:checked")].map(({ value, dataset: { from, to } }) => (
      { kind: "march", province: Number(to), origin: Number(from), key: `c-${value}`, label: `${value} marches` }
    ));
    const first = form.querySelector("[name=armies]:checked")?.dataset;
    const origin = Number(first?.to ?? first?.from) || null;
    body.set("do", dataset.campaign);
    if (going) warTable.expect([...marches, { kind: "intent", province: warTable.province, origin, key: form.dataset.key, label: form.dataset.words }]);
    else warTable.expect([], [form.dataset.key, ...marches.map((march) => march.key)]);
    commandSheet.edit(body, going ? form.dataset.words : `Calling off: ${form.dataset.words}`);
    touched.delete(fold.id);
    fold.classList.toggle("given", going);
    fold.open = false;
    fold.firstElementChild.focus({ preventScroll: true });
    pane.parentElement.scrollTop = 0;
  }

  async function estimate(form) {
    const request = ++asked;
    const query = new URLSearchParams(new FormData(form));
    const response = await commandSheet.fetch(`${root.dataset.provinces}${query.get("province")}/?${query}`).catch(() => null);
    const html = response?.ok && !response.redirected ? await response.text().catch(() => "") : "";
    if (request !== asked) return;
    const shown = form.querySelector(".campaign-estimate");
    const general = form.elements.general?.value;
    if (!html) return shown.replaceChildren("The estimate for these armies cannot be fetched.");
    commandSheet.mend(shown, commandSheet.parse(html));
    for (const part of ["brief", "cost"]) form.previousElementSibling.querySelector(`[data-${part}]`).textContent = shown.dataset[part];
    pick(form.elements.general, general);
  }

  function pick(menu, value) {
    const found = [...(menu?.options ?? [])].some((option) => option.value === value);
    if (found) menu.value = value;
    return found;
  }

  async function compose({ dataset: { offer, court } }) {
    await warTable.open(offer);
    const menu = document.getElementById(offer)?.elements.kingdom;
    if (menu?.value !== court && pick(menu, court)) menu.dispatchEvent(new Event("change", { bubbles: true }));
  }

  function strike(button) {
    warTable.expect([], [button.dataset.key]);
    commandSheet.edit(new URLSearchParams(button.dataset.strike), button.ariaLabel);
    button.closest("li").hidden = true;
    pane.parentElement.focus({ preventScroll: true });
  }

  pane.addEventListener("click", ({ target, detail }) => {
    const button = target.closest("button");
    // The second click of a double click would send the next best character as well.
    if (!button || detail > 1 && button.matches(".act > *, [data-strike]")) return;
    if (button.closest(".act-form")) return;
    if (button.matches("[data-give]")) give(button);
    if (button.matches("[data-line]")) warTable.open(button.dataset.line);
    if (button.matches("[data-campaign]")) campaign(button);
    if (button.matches("[data-offer]")) compose(button);
    if (button.matches("[data-strike]")) strike(button);
  });

  // An act with a number to type, or a question to answer, is a form, which the browser checks.
  pane.addEventListener("submit", (event) => {
    if (!event.target.matches(".act-form")) return;
    event.preventDefault();
    event.stopPropagation();
    const fold = event.target.closest("details");
    give(event.target.querySelector("[data-give]"));
    touched.delete(fold.id);
    fold.open = false;
    fold.firstElementChild.focus({ preventScroll: true });
  });

  pane.addEventListener("input", ({ target }) => target.closest(".act-form") && touched.set(target.closest("details").id, new FormData(target.form)));

  pane.addEventListener("change", ({ target }) => {
    const act = target.closest(".act, .act-fold");
    touched.set(act.id, target.form ? new FormData(target.form) : target.value);
    if (!target.form) choose(target);
    else if (target.name === "armies") estimate(target.form);
  });

  // On a phone's short panel, what is unfolded is brought to the top.
  pane.addEventListener("toggle", ({ target }) => {
    const panes = pane.parentElement;
    if (!target.open || target.getBoundingClientRect().bottom <= panes.getBoundingClientRect().bottom) return;
    panes.scrollTop += target.getBoundingClientRect().top - panes.getBoundingClientRect().top;
  }, true);

  // An earlier edit's redraw must not take back what has been chosen since.
  let shown = null;
  root.addEventListener("table:province", ({ detail: { province } }) => {
    if (province !== shown) touched.clear();
    shown = province;
    for (const [id, chosen] of touched) {
      const act = document.getElementById(id);
      const [form, menu] = [act?.querySelector("form"), act?.querySelector("select")];
      if (form?.matches(".act-form")) {
        for (const [name, value] of chosen) form.elements[name].value = value;
      } else if (form) {
        for (const box of form.querySelectorAll("[name=armies]")) box.checked = chosen.getAll("armies").includes(box.value);
        pick(form.elements.general, chosen.get("general"));
        estimate(form);
      } else if (pick(menu, chosen)) choose(menu);
    }
  });
})();
