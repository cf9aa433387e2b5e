// The command sheet's buttons: turns a press into an edit, hands the sheet in, and opens the report.
(() => {
  "use strict";

  const { root } = commandSheet;
  const beside = document.getElementById("beside");
  const bodyOf = (form) => new URLSearchParams(form ? new FormData(form) : "");
  let opener = null;

  root.addEventListener("submit", async (event) => {
    const form = event.target;
    event.preventDefault();
    if (form.matches("[data-when-saved]") && (await commandSheet.settled())) form.submit();
  });

  function act({ form, dataset, textContent }) {
    const body = bodyOf(form);
    const gone = dataset.do === "remove" && form.matches(".declaration, .stray");
    const shown = gone || ["write", "confirm"].includes(dataset.do);
    body.set("do", dataset.do);
    if (gone) {
      form.toggleAttribute("hidden", true);
      document.querySelector("#menu summary").focus({ preventScroll: true });
    }
    const words = [form?.dataset.name, textContent.trim()].filter(Boolean).join(": ");
    commandSheet.edit(body, words, shown ? { shows: dataset.do, before: commandSheet.looks.change(form) } : {});
  }

  function declare(button) {
    document.getElementById("menu").open = false;
    goTo(commandSheet.declare(button.dataset.add, button.dataset.values));
  }

  function tick(button) {
    for (const box of button.form.querySelectorAll("[name=to]")) box.checked = document.getElementById(box.value).matches(button.dataset.tick);
    commandSheet.write(button.form);
  }

  async function handIn(button) {
    const { merges } = commandSheet;
    if (button.ariaBusy === "true" || !(await commandSheet.settled())) return;
    if (commandSheet.merges !== merges) return commandSheet.status.say("The sheet was changed elsewhere. Look it over, and press the button again.");
    const { doubt } = document.getElementById("hand-in").dataset;
    const running = button.dataset.handIn === "run";
    if (doubt && !confirm(doubt)) return;
    button.ariaBusy = "true";
    commandSheet.edit(new URLSearchParams({ do: "ready" }), "Handing the sheet in", { fleeting: true, leaving: true });
    const saved = await commandSheet.settled();
    button.ariaBusy = String(saved);
    if (!saved) return;
    if (!running) return location.assign(root.dataset.receipt);
    button.textContent = "Running…";
    const form = document.getElementById("run");
    form.elements.csrfmiddlewaretoken.value = commandSheet.csrf();
    form.submit();
  }

  // The war table has its own way to show a line, and cancels the event.
  function goTo(key) {
    if (!root.dispatchEvent(new CustomEvent("sheet:go", { detail: { key }, cancelable: true }))) return true;
    const line = document.getElementById(key);
    if (!line?.matches("form")) return false;
    for (const fold of [line.closest("details"), line.querySelector(".fold")]) fold?.setAttribute("open", "");
    const controls = [...line.querySelectorAll("select, input:not([type=hidden]), button")];
    (controls.find((each) => each.name && !each.value) ?? controls[0])?.focus({ preventScroll: true });
    line.scrollIntoView({ block: line.matches(".war-form") ? "start" : "center" });
    return true;
  }

  async function showReport(shown) {
    const holder = beside.querySelector("[data-report]");
    beside.hidden = !shown;
    for (const button of root.querySelectorAll("[data-beside]")) button.ariaExpanded = String(shown);
    (shown ? beside : opener).focus({ preventScroll: true });
    if (!shown || holder.shadowRoot) return;
    holder.textContent = "Fetching your report…";
    const page = await fetchPage(opener.dataset.beside);
    const whole = page?.querySelector("[data-rest] a"); // a heavy report has its battles in brief
    const report = (whole && (await fetchPage(whole.getAttribute("href")))) ?? page;
    if (report && !holder.shadowRoot) borrow(report, holder);
    else holder.textContent = "The report cannot be loaded. Close it and try again.";
  }

  async function fetchPage(address) {
    const response = await commandSheet.fetch(address).catch(() => null);
    if (!response?.ok || response.redirected) return null;
    return new DOMParser().parseFromString(await response.text(), "text/html");
  }

  // The report is a page of its own. A shadow root keeps its styles and ids apart from the sheet's.
  function borrow(page, holder) {
    const main = page.querySelector("main");
    for (const part of main.querySelectorAll("#messages, #connection-lost, #guide, .page-head, form, button:not(.battle-controls *), script")) part.remove();
    const shadow = holder.attachShadow({ mode: "open" });
    const narrow = Object.assign(document.createElement("link"), { rel: "stylesheet", href: holder.dataset.report });
    shadow.append(...page.head.querySelectorAll("link[rel=stylesheet]"), narrow, ...main.children);
    battleReplays.watch(shadow);
    // The replay's controls are not the sheet's.
    for (const kind of ["input", "change"]) shadow.addEventListener(kind, (event) => event.stopPropagation());
    shadow.addEventListener("click", (event) => {
      const link = event.target.closest("a[href]");
      if (!link) return;
      link.target = "_blank";
      const [path, part = "sheet"] = link.getAttribute("href").split("#");
      // A link to a line is followed here, whether it was written for the sheet or the war table.
      const toLine = /\/(map|sheet)\/$/.test(path) && (document.getElementById(part) ?? commandSheet.sectionFor(part));
      if (path && path !== location.pathname && !toLine) return;
      event.preventDefault();
      if (path && getComputedStyle(beside).position === "fixed") showReport(false);
      if (!path) shadow.getElementById(part)?.scrollIntoView();
      else if (!goTo(part)) (document.getElementById(part) ?? root).scrollIntoView();
    });
  }

  root.addEventListener("click", async (event) => {
    const target = event.target.closest("button, a[href]");
    // The second click of a double click may land on whatever the first has moved under it.
    if (!target || (event.detail > 1 && target.matches("[data-do], [data-add], [data-hand-in]"))) return;
    if (target.matches("[data-do]")) act(target);
    if (target.matches("[data-add]")) declare(target);
    if (target.matches("[data-tick]")) tick(target);
    if (target.matches("[data-hand-in]")) handIn(target);
    if (target.matches("[data-beside]")) opener = target;
    if (target.matches("[data-beside], [data-beside-close]")) showReport(beside.hidden);
    if (target.matches("a[href^='#']") && goTo(target.hash.slice(1))) event.preventDefault();
    if (target.matches("a[data-when-saved]") && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      if (await commandSheet.settled()) location.assign(target.href);
    }
  });

  // Coming back through the history would show the sheet of a turn that has since been run.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  goTo(location.hash.slice(1));
})();
