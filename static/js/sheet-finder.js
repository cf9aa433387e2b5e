// Finding a target by name in a list of the legal ones, or picking a province on the map.
(() => {
  "use strict";

  const { root } = commandSheet;
  const picker = document.getElementById("picker");
  const hint = picker?.querySelector("[data-hint]");
  const plain = (text) => text.normalize("NFD").replace(/[\p{M}'’]/gu, "").toLowerCase();
  const isFinder = (element) => element.matches("[role=combobox]");
  const listOf = (input) => document.getElementById(input.getAttribute("aria-controls"));
  const loaded = new WeakMap();
  const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

  // Resolves to null if the list cannot be had; a typed name still works.
  async function load(input) {
    const query = new URLSearchParams(new FormData(input.form));
    query.set("field", input.name);
    try {
      const response = await commandSheet.fetch(`${root.dataset.choices}?${query}`);
      return (await response.json()).options;
    } catch {
      return null;
    }
  }

  async function open(input, filter) {
    if (!loaded.has(input)) loaded.set(input, load(input));
    input.dataset.opening = "";
    const options = await loaded.get(input);
    if (!options || !("opening" in input.dataset)) return;
    const wanted = filter ? plain(input.value.trim()) : "";
    const starts = (option) => plain(option.label).startsWith(wanted) || plain(option.value) === wanted;
    const found = options.filter((option) => plain(`${option.label} ${option.detail}`).includes(wanted));
    const rows = [...found.filter(starts), ...found.filter((each) => !starts(each))].map((option, n) => {
      const row = element("li", { id: `${input.id}-${n}`, role: "option", textContent: option.label });
      row.dataset.label = option.label;
      row.append(" ", element("small", { textContent: option.detail }));
      return row;
    });
    const none = "hearsay" in input.dataset ? "Nobody known. On hearsay, type a code such as ABCD-4." : "Nothing of that name will do here.";
    const list = listOf(input);
    list.replaceChildren(...(rows.length ? rows : [element("li", { role: "option", ariaDisabled: "true", textContent: none })]));
    list.hidden = false;
    input.ariaExpanded = "true";
    input.removeAttribute("aria-activedescendant");
    list.scrollIntoView({ block: "nearest" });
  }

  function close(input) {
    delete input.dataset.opening; // a list that is still on its way stays shut
    listOf(input).hidden = true;
    input.ariaExpanded = "false";
    input.removeAttribute("aria-activedescendant");
  }

  function choose(input, text) {
    input.value = text;
    close(input);
    input.dispatchEvent(new Event("change", { bubbles: true }));
  }

  function step(input, by) {
    const rows = [...listOf(input).querySelectorAll("[data-label]")];
    const at = rows.findIndex((row) => row.ariaSelected === "true");
    const next = rows.at(at < 0 && by < 0 ? -1 : (at + by) % rows.length);
    for (const row of rows) row.ariaSelected = String(row === next);
    if (next) input.setAttribute("aria-activedescendant", next.id);
    next?.scrollIntoView({ block: "nearest" });
  }

  root.addEventListener("focusin", ({ target }) => isFinder(target) && loaded.delete(target));
  root.addEventListener("focusout", ({ target }) => isFinder(target) && close(target));
  root.addEventListener("input", ({ target }) => isFinder(target) && open(target, true));
  root.addEventListener("keydown", (event) => {
    const input = event.target;
    if (!isFinder(input)) return;
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const active = document.getElementById(input.getAttribute("aria-activedescendant"));
    if (by || event.key === "Enter") event.preventDefault();
    if (by && listOf(input).hidden) open(input, false).then(() => step(input, by));
    else if (by) step(input, by);
    else if (event.key === "Enter" || (event.key === "Tab" && active)) {
      choose(input, active?.dataset.label ?? input.value);
    } else if (event.key === "Escape") close(input);
  });
  // Pressing on the list must not take the focus, which would shut it.
  root.addEventListener("mousedown", (event) => event.target.closest("[role=listbox]") && event.preventDefault());
  root.addEventListener("click", ({ target }) => {
    const row = target.closest("[role=option][data-label]");
    if (row) choose(row.closest(".finder").querySelector("input"), row.dataset.label);
    if (isFinder(target)) {
      target.select();
      open(target, false);
    }
    if (target.matches("[data-pick]")) pickOnMap(document.getElementById(target.dataset.pick));
    if (target === picker || target.matches("[data-close]")) picker.close();
  });

  let picking = null;

  async function pickOnMap(input) {
    // The war table has a map already, and no dialog.
    if (!picker) return root.dispatchEvent(new CustomEvent("sheet:pick", { detail: { input, options: load(input), choose } }));
    const holder = picker.querySelector("[data-map]");
    picking = { input, options: null };
    hint.textContent = "Unrolling the map…";
    picker.showModal();
    const options = load(input);
    if (!holder.firstElementChild) {
      const response = await commandSheet.fetch(root.dataset.map).catch(() => null);
      if (!response?.ok || response.redirected) {
        hint.textContent = "The map cannot be loaded. Close this, and type the province’s name.";
        return;
      }
      holder.innerHTML = await response.text();
      document.dispatchEvent(new CustomEvent("atlas:added"));
    }
    picking.options = await options;
    const detail = { provinces: picking.options?.map((option) => option.value) };
    holder.querySelector("[data-atlas]").dispatchEvent(new CustomEvent("atlas:allow", { detail }));
    hint.textContent = "Tap a province. Those that will not do for this order are faded.";
    holder.querySelector(".atlas-window").focus();
  }

  picker?.addEventListener("atlas:pick", (event) => {
    const { province, name } = event.detail;
    if (picking.options && !picking.options.some((option) => option.value === String(province))) {
      hint.textContent = `${name} will not do for this order. Pick one that is not faded.`;
      return;
    }
    event.preventDefault();
    picker.close();
    choose(picking.input, `${name} (${province})`);
  });
})();
