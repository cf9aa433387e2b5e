// The report beside the sheet has none of its own scripts. This readies a link in it just before
// the sheet follows it: a fold opens, and a decision leads to its line here.
document.addEventListener(
  "click",
  (event) => {
    const link = event.composedPath().find((each) => each.matches?.("a[href*='#']"));
    const report = link?.getRootNode();
    if (!report?.host?.matches("[data-report]")) return;
    const [path, part] = link.getAttribute("href").split("#");
    if ("orders" in link.dataset && document.getElementById(part)) link.setAttribute("href", `${location.pathname}#${part}`);
    if (path) return;
    for (let fold = report.getElementById(part)?.closest("details"); fold; fold = fold.parentElement?.closest("details")) fold.open = true;
  },
  true,
);
