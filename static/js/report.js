// Sorts tables, and links the map's card to a dossier.
(() => {
  "use strict";

  const collator = new Intl.Collator("en", { numeric: true, sensitivity: "base" });
  const keyOf = (cell) => cell.dataset.sort ?? cell.textContent.trim();
  const isNumber = (key) => key !== "" && !Number.isNaN(Number(key));
  const compare = (a, b) => (isNumber(a) && isNumber(b) ? a - b : collator.compare(a, b));

  // Figures and ratings start with the greatest, words with A. Blanks always come last.
  function sortBy(heading) {
    const body = heading.closest("table").tBodies[0];
    const rows = [...body.rows].map((row) => [keyOf(row.cells[heading.cellIndex]), row]);
    const was = heading.getAttribute("aria-sort");
    const down = was ? was === "ascending" : rows.some(([key]) => isNumber(key));
    rows.sort(([a], [b]) => (a === "") - (b === "") || (down ? compare(b, a) : compare(a, b)));
    body.append(...rows.map(([, row]) => row));
    for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", down ? "descending" : "ascending");
  }

  for (const table of document.querySelectorAll("table[data-sortable]")) {
    if (table.tBodies[0].rows.length < 2) continue;
    for (const heading of table.tHead.rows[0].cells) {
      const button = Object.assign(document.createElement("button"), { type: "button", className: "sorter" });
      button.append(...heading.childNodes);
      button.addEventListener("click", () => sortBy(heading));
      heading.append(button);
    }
  }

  const atlas = document.querySelector("[data-dossiers]");
  const number = atlas?.querySelector('[data-part="number"]');
  if (number) {
    const link = Object.assign(document.createElement("a"), { className: "onward", textContent: "Open its dossier" });
    const follow = () => (link.href = atlas.dataset.dossiers.replace(/0\/$/, `${number.textContent}/`));
    number.closest("section").append(link);
    new MutationObserver(follow).observe(number, { childList: true });
    follow();
  }
})();
