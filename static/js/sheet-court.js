// Sorts the court by an ability, and opens the help of all its lines.
(() => {
  "use strict";

  const { root, withStorage } = commandSheet;
  const court = root.querySelector(".court");
  const section = court.querySelector("[data-section]");
  const buttons = [...court.querySelectorAll("[data-sort]")];
  const shelf = `sort:${root.dataset.store}`;
  let ability = "";

  // A line that is no character's has no rank, and stays at the foot.
  const rankOf = (line) => Number(line.querySelector("[data-rank]")?.dataset.rank ?? Number.MAX_SAFE_INTEGER);
  const ratingOf = (line) => Number(line.querySelector(`[data-ability="${ability}"]`)?.dataset.rating ?? -1);
  const sorted = (lines) => lines.sort((one, other) => ratingOf(other) - ratingOf(one) || rankOf(one) - rankOf(other));

  function sortBy(chosen) {
    ability = chosen;
    for (const button of buttons) button.ariaPressed = String(button.dataset.sort === ability);
    section.append(...sorted([...section.children]));
  }

  function explain(button) {
    const open = button.ariaExpanded !== "true";
    button.ariaExpanded = String(open);
    for (const help of section.querySelectorAll(".help")) help.open = open;
  }

  court.addEventListener("click", ({ target }) => {
    if (target.matches("[data-explain]")) explain(target);
    if (!target.matches("[data-sort]")) return;
    sortBy(target.dataset.sort === ability ? "" : target.dataset.sort);
    withStorage((storage) => storage.setItem(shelf, ability));
  });
  section.addEventListener("sheet:arranging", ({ detail: { lines } }) => sorted(lines));
  // The head sticks under the sheet's tabs, which may take two rows.
  const tabs = root.querySelector(".sheet-body > .tabs");
  if (tabs) new ResizeObserver(() => court.style.setProperty("--court-top", `${tabs.offsetHeight}px`)).observe(tabs);
  withStorage((storage) => {
    const kept = storage.getItem(shelf);
    if (!kept || !buttons.some((button) => button.dataset.sort === kept)) return;
    // A link may have led to a line already, and moving a line takes the focus from it.
    const linked = section.contains(document.activeElement) && document.activeElement;
    sortBy(kept);
    if (linked) linked.focus();
  });
})();
