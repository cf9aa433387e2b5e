// Opens and shuts a report's folds: for a link, all at once, and for print.
(() => {
  "use strict";

  const page = document.querySelector("main.report-page");

  // A heavy report comes with its battles in brief. The rest is fetched once their chapter opens.
  let fetching = false;
  function fetchBattles({ wait }) {
    const link = page.querySelector("[data-rest] a");
    if (!link || (fetching && !wait)) return;
    fetching = true;
    const request = new XMLHttpRequest();
    request.addEventListener("load", () => fillBattles(new DOMParser().parseFromString(request.responseText, "text/html")));
    request.addEventListener("loadend", () => (fetching = false));
    request.open("GET", link.href, !wait);
    try {
      request.send();
    } catch {
      fetching = false; // offline: each battle keeps its link
    }
  }

  function fillBattles(whole) {
    for (const rest of page.querySelectorAll("[data-rest]")) {
      const fold = rest.parentElement;
      const told = whole.getElementById(rest.closest(".scene").id)?.querySelector("details");
      if (!told) continue;
      rest.replaceWith(...told.querySelectorAll(":scope > :not(summary)"));
      if (fold.open) fold.dispatchEvent(new Event("toggle"));
    }
  }
  page.addEventListener("toggle", ({ target }) => target.open && target.querySelector("[data-rest]") && fetchBattles({ wait: false }), true);

  function reveal(hash) {
    const target = document.getElementById(hash.slice(1));
    if (!target) return;
    for (let fold = target.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
    target.scrollIntoView();
  }
  // A second press of the same link changes no address, and so is caught as a click.
  page.addEventListener("click", (event) => {
    const link = event.target.closest('a[href^="#"]');
    if (link) reveal(link.getAttribute("href"));
  });
  addEventListener("hashchange", () => reveal(location.hash));
  reveal(location.hash);

  const folds = [...page.querySelectorAll(".fold")];
  const unfold = page.querySelector("[data-unfold]");
  const allOpen = () => folds.every((fold) => fold.open);
  unfold.hidden = false;
  unfold.addEventListener("click", () => {
    const open = !allOpen();
    for (const fold of folds) fold.open = open;
  });
  page.addEventListener("toggle", () => (unfold.textContent = allOpen() ? "Fold all" : "Open all"), true);

  let openedForPrint = [];
  // Printing cannot be put off, so this request must block. It goes before other scripts' handlers.
  addEventListener("beforeprint", () => {
    fetchBattles({ wait: true });
    openedForPrint = [...page.querySelectorAll("details:not([open], .screen-only)")];
    for (const fold of openedForPrint) fold.open = true;
  }, true);
  addEventListener("afterprint", () => {
    for (const fold of openedForPrint) fold.open = false;
  });
})();
