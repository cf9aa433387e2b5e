// The war table's panel and marks: shows a line, a section or a province beside the map, and keeps
// the map in step with the sheet. Other scripts use `warTable`; docs/architecture.md describes it.
(() => {
  "use strict";

  const { root } = commandSheet;
  const atlas = root.querySelector("[data-atlas]");
  const panes = document.getElementById("panes");
  const provincePane = document.getElementById("province");
  const sizer = document.getElementById("panel-size");
  const tell = (name, detail) => atlas.dispatchEvent(new CustomEvent(`atlas:${name}`, { detail }));
  const announce = (name, detail) => root.dispatchEvent(new CustomEvent(`table:${name}`, { detail, cancelable: true }));
  const outdated = new Set(); // the keys of saved marks that an unsaved edit has changed
  let pending = [];
  let grown = null; // the pane for which the panel has made itself larger
  const fetching = new Map(); // by pane, the request for the sections that it lacks
  let wanted = ""; // the key that was last opened
  let opened = ""; // that of the line which is outlined
  let asked = 0; // counts requests for a province, so that a slow answer never replaces a later one

  function draw() {
    const { marks, armies } = warTable.state;
    const saved = marks.filter((mark) => !outdated.has(mark.key));
    tell("marks", { layer: "orders", marks: [...saved, ...pending, ...armies.map((army) => army.mark)] });
  }

  // Draws marks until the next redraw, in place of any others with their keys or with those `gone`.
  function expect(marks, gone = []) {
    const keys = [...marks.map((mark) => mark.key).filter(Boolean), ...gone];
    for (const key of keys) outdated.add(key);
    pending = [...pending.filter((mark) => !keys.includes(mark.key)), ...marks.map((mark) => ({ ...mark, tone: "pending" }))];
    draw();
  }

  const lackedBy = (pane) => commandSheet.later().filter((section) => section.dataset.later && pane.contains(section));

  // The heaviest sections come when their pane is first shown.
  async function fetchLines(pane) {
    delete pane.dataset.failed;
    if (!fetching.has(pane)) fetching.set(pane, commandSheet.fetchSections(root.dataset.lines, lackedBy(pane)).finally(() => fetching.delete(pane)));
    if (await fetching.get(pane)) return;
    pane.dataset.failed = "";
    commandSheet.status.say("Part of the sheet cannot be loaded. Check your connection, and try again.");
  }

  function completeShownPane() {
    const pane = document.getElementById(root.dataset.pane);
    if (pane && lackedBy(pane).length) fetchLines(pane);
  }

  function resize(tall) {
    grown = null;
    root.dataset.size = tall ? "tall" : "short";
    sizer.ariaExpanded = String(tall);
  }

  // The court's table and a battlefield need room, which is given back when they are left.
  function growFor(pane) {
    if (root.dataset.size === "tall") return;
    resize(true);
    grown = pane;
  }

  function showPane(pane) {
    if (grown && grown !== pane) resize(false);
    if (pane.hidden) panes.scrollTop = 0;
    for (const each of panes.children) each.hidden = each !== pane;
    for (const tab of root.querySelectorAll(".table-tabs a")) tab.ariaCurrent = tab.hash === `#${pane.id}` ? "true" : null;
    panes.querySelector(".opened")?.classList.remove("opened");
    opened = "";
    if (pane !== provincePane) warTable.province = null;
    root.dataset.pane = pane.id;
  }

  const outline = () => document.getElementById(opened)?.classList.add("opened");

  function reveal(key) {
    const part = document.getElementById(key);
    const pane = part?.closest("#panes > *");
    if (!pane) return null;
    showPane(pane);
    for (let fold = part.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
    if (part.matches("form")) opened = key;
    outline();
    const battle = part.matches("form") && part.querySelector(".fold");
    if (battle) battle.open = true;
    if (battle || key === "characters") growFor(pane);
    const heading = pane.querySelector(".court-head")?.offsetHeight ?? 0; // it sticks to the top
    panes.scrollTop += part === pane ? -panes.scrollTop : part.getBoundingClientRect().top - panes.getBoundingClientRect().top - heading;
    return pane;
  }

  // Shows a line, a section or a province.
  function open(key) {
    const province = Number(key.match(/^province-(\d+)$/)?.[1]);
    if (province) {
      tell("frame", { provinces: [province] });
      return openProvince(province);
    }
    announce("opening");
    wanted = key;
    tell("light", { provinces: [] });
    tell("select", { key });
    const pane = reveal(key) ?? commandSheet.sectionFor(key)?.closest("#panes > *");
    if (!pane || !lackedBy(pane).length) return;
    if (pane.hidden) showPane(pane);
    return fetchLines(pane).then(() => wanted === key && reveal(key));
  }

  async function fetchProvince(province) {
    const request = ++asked;
    const response = await commandSheet.fetch(`${root.dataset.provinces}${province}/`).catch(() => null);
    const html = response?.ok && !response.redirected ? await response.text().catch(() => "") : "";
    if (request !== asked || warTable.province !== province) return;
    provincePane.ariaBusy = null;
    const fresh = provincePane.cloneNode();
    if (html) fresh.innerHTML = html;
    else if (response?.status === 404) fresh.textContent = "No orders can be given there. Touch a province on the map.";
    else fresh.textContent = "This province cannot be loaded. Check your connection, and touch it to try again.";
    // Mending in place keeps the focus, and whatever is unfolded.
    if (provincePane.dataset.shown === String(province)) commandSheet.mend(provincePane, fresh);
    else provincePane.replaceChildren(...fresh.childNodes);
    provincePane.dataset.shown = province;
    announce("province", { province });
  }

  function openProvince(province, name = "") {
    announce("opening");
    wanted = "";
    if (warTable.province !== province) {
      delete provincePane.dataset.shown;
      provincePane.replaceChildren(name && Object.assign(document.createElement("h2"), { textContent: name }));
      provincePane.ariaBusy = "true";
      panes.scrollTop = 0;
    }
    showPane(provincePane);
    warTable.province = province;
    tell("select", { key: "" });
    tell("light", { provinces: [province] });
    return fetchProvince(province);
  }

  function close() {
    open("turn");
    resize(false);
  }

  window.warTable = { state: JSON.parse(document.getElementById("table-state").textContent), province: null, atlas, tell, expect, open, openProvince, close, resize };

  atlas.addEventListener("atlas:pick", (event) => {
    event.preventDefault();
    if (announce("pick", event.detail)) openProvince(event.detail.province, event.detail.name);
  });
  root.addEventListener("sheet:go", async (event) => {
    const { key } = event.detail;
    event.preventDefault();
    if (!key) return;
    await open(key);
    const places = warTable.state.marks.filter((mark) => mark.key === key).map((mark) => mark.province);
    if (places.length) tell("frame", { provinces: places });
    // What was pressed may now be hidden. A text field is not focused, as a phone's keyboard would cover the map.
    if (!document.activeElement.closest(".table-tabs, .table-top, .beside")) (panes.querySelector(".opened :is(select, button)") ?? panes.querySelector(":scope > :not([hidden])")).focus({ preventScroll: true });
  });
  root.addEventListener("sheet:redrawn", ({ detail }) => {
    outline(); // a redrawn line has only the server's classes
    if (!detail.table) return;
    [warTable.state, pending] = [detail.table, []];
    outdated.clear();
    draw();
    completeShownPane();
    if (warTable.province) fetchProvince(warTable.province);
  });
  // The menu of declarations is long, and needs the room only until one is chosen.
  panes.addEventListener("toggle", ({ target }) => {
    if (target.id !== "menu") return;
    if (target.open) growFor(target.closest("#panes > *"));
    else if (grown?.contains(target)) {
      resize(false);
      if (opened) reveal(opened);
    }
  }, true);
  // A refusal that left nothing unsaved covers much of a phone's panel, and is done with once the player moves on.
  root.addEventListener("table:opening", () => commandSheet.status.trouble.matches(".warning") && commandSheet.status.dismiss());
  sizer.addEventListener("click", () => resize(root.dataset.size !== "tall"));
  document.getElementById("site-menu").addEventListener("click", ({ currentTarget }) => {
    currentTarget.ariaExpanded = String(document.body.classList.toggle("with-menu"));
  });
  addEventListener("online", completeShownPane);
  addEventListener("online", () => warTable.province && fetchProvince(warTable.province));
  addEventListener("hashchange", () => open(location.hash.slice(1) || "turn"));
  addEventListener("DOMContentLoaded", () => {
    draw();
    document.getElementById("turn").prepend(document.getElementById("messages"));
    reveal("turn");
    if (location.hash) root.dispatchEvent(new CustomEvent("sheet:go", { detail: { key: location.hash.slice(1) } }));
  });
})();
