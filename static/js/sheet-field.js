// Drawing up battle lines by dragging, tapping or keyboard; the commander's proposal; "Try it".
(() => {
  "use strict";

  const { root } = commandSheet;
  const DRAG_SLACK = 6; // pixels that a pointer may wander and still be clicking
  const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
  const fieldOf = (element) => element.closest("[data-field]");
  const rowsOf = (field) => [...field.querySelectorAll("tbody tr")].map((row) => [...row.querySelectorAll(".spot")]);
  const inLines = (spot) => Boolean(spot.closest("tbody"));
  const pieceOf = (field, troop) => field.querySelector(`.reserve .spot[data-troop="${troop}"]`);
  const nameOf = (spot) => spot.textContent.trim();
  let held = null; // the spot whose troop has been picked up
  let drag = null;

  // One place in the lines is in the tab order, and the arrow keys reach the rest.
  function label(field) {
    const spots = rowsOf(field).flat();
    const entry = spots.includes(document.activeElement) ? document.activeElement : spots[0];
    for (const spot of spots) spot.tabIndex = spot === entry ? 0 : -1;
    for (const spot of field.querySelectorAll(".spot")) {
      spot.ariaLabel = `${spot.dataset.where}: ${nameOf(spot) || "empty"}${spot.title ? `. ${spot.title}` : ""}`;
      spot.ariaPressed = String(spot === held);
    }
    field.classList.toggle("holding", field.contains(held));
  }

  function hold(field, spot) {
    held = spot;
    label(field);
    field.querySelector("[data-told]").textContent = spot ? `Holding ${nameOf(spot)}. ${spot.title || "Choose its place."}` : "";
  }

  function stand(field, spot, troop) {
    spot.dataset.troop = troop;
    spot.replaceChildren(...(troop ? [pieceOf(field, troop).firstElementChild.cloneNode(true)] : []));
  }

  // Faults and closing up are the server's to work out, and it has not yet seen the new lines.
  function clearMarks(field) {
    for (const shadow of field.querySelectorAll(".coming")) shadow.remove();
    for (const spot of field.querySelectorAll(".spot[title]")) {
      for (const name of ["title", "data-fault", "data-advances"]) spot.removeAttribute(name);
    }
  }

  // The troops at the two spots change places. With no `to`, or one in the reserve, `from` retires.
  function move(from, to) {
    const field = fieldOf(from);
    const [coming, going, name] = [from.dataset.troop, to?.dataset.troop ?? "", nameOf(from)];
    if (inLines(from)) stand(field, from, going);
    if (to && inLines(to)) stand(field, to, coming);
    const lines = rowsOf(field).map((row) => row.map((spot) => spot.dataset.troop));
    for (const spot of field.querySelectorAll(".reserve .spot")) spot.hidden = lines.flat().includes(spot.dataset.troop);
    while (lines.length && !lines.at(-1).some(Boolean)) lines.pop();
    const inputs = lines.map((line) => {
      const value = line.map((troop) => troop || "-").join(" ");
      return Object.assign(document.createElement("input"), { type: "hidden", name: "lines", value });
    });
    field.querySelector("[data-lines]").replaceChildren(...inputs);
    clearMarks(field);
    hold(field, null);
    field.querySelector("[data-told]").textContent = `${name}: ${to?.dataset.where ?? "Reserve"}.`;
    field.dispatchEvent(new Event("change", { bubbles: true }));
  }

  function tap(spot, byKeyboard) {
    const field = fieldOf(spot);
    if (spot === held) return hold(field, null);
    if (field.contains(held) && (inLines(held) || inLines(spot))) return move(held, spot);
    if (!spot.dataset.troop) return void (field.querySelector("[data-told]").textContent = spot.title);
    hold(field, spot);
    if (byKeyboard && !inLines(spot)) {
      const spots = rowsOf(field).flat();
      (spots.find((each) => !each.dataset.troop) ?? spots[0]).focus();
    }
  }

  root.addEventListener("click", ({ target, detail }) => {
    const button = target.closest("button");
    if (button?.matches(".spot") && !drag?.ghost) tap(button, detail === 0);
    if (button?.matches("[data-to-reserve]") && held && inLines(held)) move(held, null);
    if (button?.matches("[data-propose]")) propose(button);
    if (button?.matches("[data-try]")) tryIt(button);
    if (button?.matches("[data-watch]")) watch(button);
  });

  root.addEventListener("keydown", (event) => {
    const spot = event.target;
    if (!spot.matches(".spot")) return;
    if (event.key === "Escape") hold(fieldOf(spot), null);
    if (!inLines(spot)) return;
    if (["Delete", "Backspace"].includes(event.key) && spot.dataset.troop) move(spot, null);
    if (!ARROWS[event.key]) return;
    event.preventDefault();
    const [rows, [down, across]] = [rowsOf(fieldOf(spot)), ARROWS[event.key]];
    const depth = rows.findIndex((row) => row.includes(spot));
    rows[depth + down]?.[rows[depth].indexOf(spot) + across]?.focus();
    label(fieldOf(spot));
  });

  // A finger scrolls the page, so it taps instead of dragging.
  root.addEventListener("pointerdown", ({ target, pointerType, clientX, clientY, button }) => {
    const spot = target.closest(".spot");
    drag = spot?.dataset.troop && pointerType !== "touch" && !button ? { spot, clientX, clientY } : null;
  });
  addEventListener("pointermove", ({ clientX, clientY }) => {
    if (!drag || drag.over) return;
    if (!drag.ghost && Math.hypot(clientX - drag.clientX, clientY - drag.clientY) > DRAG_SLACK) {
      drag.ghost = root.appendChild(drag.spot.firstElementChild.cloneNode(true));
      drag.ghost.classList.add("ghost");
      hold(fieldOf(drag.spot), drag.spot);
    }
    if (drag.ghost) drag.ghost.style.translate = `${clientX}px ${clientY}px`;
  });
  addEventListener("pointerup", ({ clientX, clientY }) => {
    if (!drag?.ghost) return (drag = null);
    const [from, under] = [drag.spot, document.elementFromPoint(clientX, clientY)];
    const [field, to] = [fieldOf(from), under?.closest("tbody .spot")];
    drag.ghost.remove();
    drag.over = true;
    setTimeout(() => (drag = null)); // after the click that ends the drag
    if (to && to !== from && field.contains(to)) move(from, to);
    else if (under?.closest(".reserve") && inLines(from)) move(from, null);
    else hold(field, null);
  });

  async function ask(button, address, options) {
    const result = button.form.querySelector("[data-trial]");
    button.ariaBusy = "true";
    const response = await commandSheet.fetch(address, options).catch(() => null);
    button.ariaBusy = "false";
    if (response?.ok && !response.redirected) return response;
    result.textContent = "That did not go through. Check your connection, or reload the page, and try again.";
    return null;
  }

  async function propose(button) {
    const response = await ask(button, button.dataset.propose);
    if (!response) return;
    const body = new URLSearchParams({ do: "propose", line: button.form.getAttribute("id") });
    for (const [name, values] of Object.entries(await response.json())) {
      for (const value of values) body.append(name, value);
    }
    commandSheet.edit(body, `${button.form.dataset.name}: the commander’s proposal`);
  }

  async function tryIt(button) {
    const result = button.form.querySelector("[data-trial]");
    result.textContent = "Fighting…";
    await commandSheet.settled();
    const body = new URLSearchParams(new FormData(button.form));
    const response = await ask(button, button.dataset.try, { method: "POST", body });
    if (response) result.innerHTML = await response.text();
  }

  // The replay stands outside the sheet, which would take its controls for orders.
  async function watch(button) {
    const dialog = document.importNode(button.nextElementSibling.content, true).firstElementChild;
    const styled = [...dialog.querySelectorAll("link")].map((link) => new Promise((done) => (link.onload = link.onerror = done)));
    for (const script of dialog.querySelectorAll("script")) script.remove();
    document.querySelector(".trial-replay")?.remove();
    document.body.append(dialog);
    dialog.addEventListener("close", () => dialog.remove());
    await Promise.all(styled);
    if (!dialog.isConnected) return;
    dialog.showModal();
    requestAnimationFrame(() => dialog.querySelector(".battle-body")?.scrollIntoView({ block: "nearest" }));
  }

  root.addEventListener("sheet:saved", ({ detail }) => {
    const trial = document.getElementById(detail.edit.line)?.querySelector("[data-trial] .stats");
    if (!trial || !(detail.edit.plain || /do=(propose|use-plan|remove)/.test(detail.edit.body))) return;
    trial.classList.add("muted");
    trial.nextElementSibling.textContent = "That was the plan before your last change. Try it again.";
    trial.parentElement.querySelector("[data-watch]")?.remove();
  });

  const labelAll = () => root.querySelectorAll("[data-field]").forEach(label);
  root.addEventListener("sheet:redrawn", labelAll);
  root.addEventListener("sheet:restored", labelAll);
  labelAll();
})();
