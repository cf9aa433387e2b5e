// Draws the team-mates' draft orders on the war table, in a layer that can be switched off.
(() => {
  "use strict";

  const { atlas, tell } = warTable;
  const address = document.currentScript.dataset.marks;
  const RETRY = 10000; // milliseconds
  const shown = Object.assign(document.createElement("input"), { type: "checkbox", checked: true });
  let marks = [];
  let asked = 0; // counts requests, so that a slow answer never replaces a later one

  const draw = () => tell("marks", { layer: "team", marks: shown.checked ? marks : [] });

  async function refresh() {
    const request = ++asked;
    try {
      const response = await commandSheet.fetch(address);
      if (response.status >= 500) throw new Error("The server is in trouble.");
      const fresh = response.ok && !response.redirected ? await response.json() : [];
      if (request !== asked) return;
      marks = fresh;
      draw();
    } catch {
      setTimeout(() => request === asked && refresh(), RETRY);
    }
  }

  const label = document.createElement("label");
  label.append(shown, " Team-mates’ drafts");
  atlas.querySelector(".atlas-layers").append(label);
  shown.addEventListener("change", draw);
  document.addEventListener("live:changed", ({ detail }) => {
    if (detail.changed.some((topic) => ["team", "turn", "players"].includes(topic))) refresh();
  });
  addEventListener("DOMContentLoaded", refresh);
})();
