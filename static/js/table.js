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
  let pending = [];
  let asked = 0; // counts requests for a province, so that a slow answer never replaces a later one

  function draw() {
    const replaced = new Set(pending.map((mark) => mark.key).filter(Boolean));
    const saved = warTable.state.marks.filter((mark) => !replaced.has(mark.key));
    tell("marks", { layer: "orders", marks: [...saved, ...pending] });
  }

  // Draws marks until the next redraw, in place of any others with their keys.
  function expect(marks) {
    const keys = new Set(marks.map((mark) => mark.key).filter(Boolean));
    pending = [...pending.filter((mark) => !keys.has(mark.key)), ...marks.map((mark) => ({ ...mark, tone: "pending" }))];
    draw();
  }

  function resize(tall) {
    root.dataset.size = tall ? "tall" : "short";
    sizer.ariaExpanded = String(tall);
  }

  function showPane(pane) {
    if (pane.hidden) panes.scrollTop = 0;
    for (const each of panes.children) each.hidden = each !== pane;
    for (const tab of root.querySelectorAll(".table-tabs a")) tab.ariaCurrent = tab.hash === `#${pane.id}` ? "true" : null;
    panes.querySelector(".opened")?.classList.remove("opened");
    if (pane !== provincePane) warTable.province = null;
    root.dataset.pane = pane.id;
  }

  // Shows a line or a section. Returns whether the page has it.
  function open(key) {
    const province = key.match(/^province-(\d+)$/)?.[1];
    if (province) {
      tell("frame", { provinces: [Number(province)] });
      openProvince(Number(province));
      return true;
    }
    const part = document.getElementById(key);
    const pane = part?.closest("#panes > *");
    if (!pane) return false;
    showPane(pane);
    for (let fold = part.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
    if (part.matches("form")) part.classList.add("opened");
    panes.scrollTop += part === pane ? -panes.scrollTop : part.getBoundingClientRect().top - panes.getBoundingClientRect().top;
    tell("select", { key });
    announce("opened", { key });
    return true;
  }

  async function fetchProvince(province) {
    const request = ++asked;
    const response = await commandSheet.fetch(`${root.dataset.provinces}${province}/`).catch(() => null);
    const html = response?.ok && !response.redirected ? await response.text().catch(() => "") : "";
    if (request !== asked || warTable.province !== province) return;
    provincePane.ariaBusy = null;
    const fresh = provincePane.cloneNode();
    if (html) fresh.innerHTML = html;
    else fresh.textContent = "This province cannot be loaded. Touch it to try again.";
    // Mending in place keeps the focus, and whatever is unfolded.
    if (provincePane.dataset.shown === String(province)) commandSheet.mend(provincePane, fresh);
    else provincePane.replaceChildren(...fresh.childNodes);
    provincePane.dataset.shown = province;
    announce("province", { province });
  }

  function openProvince(province, name = "") {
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
  root.addEventListener("sheet:go", (event) => open(event.detail.key) && event.preventDefault());
  root.addEventListener("sheet:redrawn", ({ detail }) => {
    [warTable.state, pending] = [detail.table, []];
    draw();
    if (warTable.province) fetchProvince(warTable.province);
  });
  sizer.addEventListener("click", () => resize(root.dataset.size !== "tall"));
  document.getElementById("site-menu").addEventListener("click", ({ currentTarget }) => {
    currentTarget.ariaExpanded = String(document.body.classList.toggle("with-menu"));
  });
  addEventListener("hashchange", () => open(location.hash.slice(1)));
  addEventListener("DOMContentLoaded", () => {
    draw();
    if (!open(location.hash.slice(1))) open("turn");
  });
})();
